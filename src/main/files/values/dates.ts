import type { DateOrder } from '../../../shared/files.ts';
import { plainSpelling } from './markers.ts';

/** A cell's day as YYYY-MM-DD, under each order with which it can be read. */
export interface DateReading extends Partial<Record<DateOrder, string>> {
  time?: string;
  /** Minutes ahead of UTC, where the cell says. */
  offset?: number;
}

const DAY_MS = 86_400_000;
const SERIAL_OF_1970 = 25_569;
const TIME =
  /(?:T|,? +(?:at +)?)(\d{1,2}):(\d\d)(?::(\d\d)(\.\d+)?)? *(?:([ap])\.?m\.?)? *(?:(Z|UTC|GMT)?(?:([+-])(\d\d):?(\d\d)?)?|[A-Z]{1,3}T)$/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +|,? \(?(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\)?$/i;

let monthsByName: Map<string, number> | undefined;

/** 1 to 12, from a month's name or its first letters in a common Western language. */
export function monthNumber(word: string): number | undefined {
  monthsByName ??= new Map(
    ['nl', 'pt', 'it', 'es', 'fr', 'de', 'en'].flatMap((language) => {
      const format = new Intl.DateTimeFormat(language, { month: 'long', timeZone: 'UTC' });
      return Array.from({ length: 12 }, (_, month) => format.format(Date.UTC(2000, month)).toLowerCase()).flatMap(
        (name, month) => [name, name.slice(0, 3), name.slice(0, 4)].map((form) => [form, month + 1] as const),
      );
    }),
  );
  return monthsByName.get(word.toLowerCase());
}

const two = (value: number | string) => `${value}`.padStart(2, '0');

function calendarDay(yearText: string, month: number | undefined, day: number): string | undefined {
  if (!month || month > 12 || day < 1 || !/^(\d\d|[12]\d{3}|9999)$/.test(yearText)) return undefined;
  const written = Number(yearText);
  const year = yearText.length === 4 ? written : written + (written < 50 ? 2000 : 1900);
  return day <= new Date(Date.UTC(year, month, 0)).getUTCDate() ? `${year}-${two(month)}-${two(day)}` : undefined;
}

const eitherOrder = (day: string | undefined): DateReading => ({ 'day-first': day, 'month-first': day });

function readDay(text: string): DateReading {
  const [, first = '', , second, third = ''] =
    /^(\d{1,4})([-/.]) ?(\d{1,2})\2 ?(\d{1,4})\.?$/.exec(text) ?? /^(\d{4})(年)(\d+)月(\d+)日$/.exec(text) ?? [];
  if (first.length === 4) return eitherOrder(calendarDay(first, Number(second), Number(third)));
  if (first) {
    return {
      'day-first': calendarDay(third, Number(second), Number(first)),
      'month-first': calendarDay(third, Number(first), Number(second)),
    };
  }
  const parts = text
    .replace(/(?<=\d)(st|nd|rd|th)\b| (of|de)\b/gi, '')
    .split(/[-/., ]+|(?<=\d)(?=\p{L})|(?<=\p{L})(?=\d)/u);
  const words = parts.filter((part) => !/^\d+$/.test(part));
  const [one = '', other, ...rest] = parts.filter((part) => /^\d+$/.test(part));
  if (words.length !== 1 || rest.length > 0 || !one || words[0] === parts.at(-1)) return {};
  const month = monthNumber(words[0] ?? '');
  if (other === undefined) return eitherOrder(one.length === 4 ? calendarDay(one, month, 1) : undefined);
  return eitherOrder(
    one.length === 4 ? calendarDay(one, month, Number(other)) : calendarDay(other, month, Number(one)),
  );
}

export function readDate(cell: string): DateReading | undefined {
  if (cell.length > 60 || !/\p{Nd}/u.test(cell)) return undefined;
  const text = plainSpelling(cell);
  const clock = TIME.exec(text);
  const reading = readDay(text.slice(0, clock?.index).replace(WEEKDAY, ''));
  if (!reading['day-first'] && !reading['month-first']) return undefined;
  if (!clock) return reading;
  const [, hours, minutes, seconds = '00', fraction = '', half, utc, sign, zoneHours, zoneMinutes = 0] = clock;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hours);
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59 || Number(seconds) > 59) return undefined;
  reading.time = `${two(hour)}:${minutes}:${seconds}${fraction}`;
  if (sign) reading.offset = (sign === '-' ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  else if (utc) reading.offset = 0;
  return reading;
}

/** 2026-03, 03/2026 or Mar-26 in a column that is known to hold months, as the month's first day. */
export function readMonth(cell: string): DateReading | undefined {
  const day = plainSpelling(cell)
    .replace(/^(\d{4})[-/](\d\d?)$/, '$1-$2-01')
    .replace(/^(\d\d?)[-/.](\d{4})$/, '$2-$1-01')
    .replace(/^(\p{L}+)[-. ']+(\d\d)$/u, '1 $1 $2');
  return readDate(day);
}

function fromEpoch(milliseconds: number, offset?: number): DateReading {
  const moment = new Date(Math.round(milliseconds / 1000) * 1000).toISOString();
  return { ...eitherOrder(moment.slice(0, 10)), time: moment.slice(11, 19), offset };
}

/** A bare number in a column that is known to hold dates: a spreadsheet serial, YYYYMMDD or Unix time. */
export function readDateNumber(cell: string): DateReading | undefined {
  const text = cell.trim().replace(',', '.');
  if (/^[1-7]\d{4}(\.\d+)?$/.test(text)) return fromEpoch((Number(text) - SERIAL_OF_1970) * DAY_MS);
  if (/^1\d{9}(\.\d+)?$/.test(text)) return fromEpoch(Number(text) * 1000, 0);
  if (/^1\d{12}$/.test(text)) return fromEpoch(Number(text), 0);
  return /^(19|20)\d{6}$/.test(text) ? readDate(text.replace(/(....)(..)/, '$1-$2-')) : undefined;
}
