import type { Column, DateFormat } from '../../../shared/catalog.ts';
import { MONTHS } from '../../sql/stored-dates.ts';
import { nameWords } from '../../sql/words.ts';

export interface DateReading {
  type: 'date' | 'timestamp';
  dateFormat: DateFormat;
  /** Turns a stored value into one that sorts by time. */
  order?(value: string): string | number;
}

const ISO = /^\d{4}-(?:0\d|1[0-2])-[0-3]\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)?\s?(?:Z|UTC|[+-]\d\d(?::?\d\d)?)?)?$/;
const THREE_PARTS = /^(\d{1,4})([/. -])(\d\d?|[a-z]{3})\2(\d{1,4})( \d\d?:\d\d.*)?$/i;
const COMPACT = /^(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])$/;
/** What programs and people put where there is no date. */
const NO_DATE = /^(?:[0\s:/.-]*|n\/?a|null|none|unknown|never|tb[acd]|\?+|\\n)$/i;
const DAY_NAME = /(?<!to )date(?:$| )|^date|datum|fecha|dt$|^dt\b|^(?:day|dob)$| on$/;
const MOMENT_NAME = /time(?:$| )|stamp|epoch|edat$|\b(?:ts|at|when|created|updated|modified)\b/;
const EVENT_NAME = /^(?:last \w+|\w+ since|paid|sold|sent|made|due|expires|\w{3,}ed)$/;

/** Each count of time, from 1980 to 2100. */
const COUNTS: [format: DateFormat, from: number, to: number][] = [
  ['unix-seconds', 315_532_800, 4_102_444_800],
  ['unix-milliseconds', 315_532_800e3, 4_102_444_800e3],
  ['dotnet-ticks', 6.245e17, 6.624e17],
  ['julian-days', 2_444_239, 2_488_070],
  ['excel-days', 29_221, 73_051],
];

export const isNoDate = (value: unknown): boolean => NO_DATE.test(String(value));

export function isoType(texts: string[]): DateReading['type'] | undefined {
  const filled = texts.filter(Boolean);
  if (filled.length === 0 || !filled.every((text) => ISO.test(text))) return undefined;
  return filled.some((text) => text.length > 'YYYY-MM-DD'.length) ? 'timestamp' : 'date';
}

/** Where the year, the month and the day stand. */
const ORDERS: [DateFormat, year: number, month: number, day: number][] = [
  ['year-first', 1, 3, 4],
  ['day-first', 4, 3, 1],
  ['month-first', 4, 1, 3],
];

function monthNumber(text = ''): number {
  return /^\d/.test(text) ? Number(text) : MONTHS.match(/.../g)!.indexOf(text.toLowerCase()) + 1;
}

/** Every order of the parts that all of the texts allow. */
function readThreeParts(texts: string[]): DateReading[] {
  if (!texts.every((text) => THREE_PARTS.test(text))) return [];
  const partsOf = (text: string) => THREE_PARTS.exec(text) as string[];
  const all = texts.map(partsOf);
  const [, , mark, middle = ''] = all[0]!;
  if (all.some((parts) => parts[2] !== mark || /\d/.test(parts[3]!) !== /\d/.test(middle))) return [];
  const kinds = (place: number) => new Set(all.map((parts) => parts[place])).size;

  return ORDERS.flatMap(([dateFormat, year, month, day]) => {
    const years = (pattern: RegExp) => all.every((parts) => pattern.test(parts[year]!));
    // Two digits could be a day, or part of a version number, so they have to repeat as years do.
    const hasYears = years(/^[12]\d{3}$/) || (year > day && years(/^[0-4]\d$/) && kinds(year) * 2 <= kinds(day));
    const within = (number: number, most: number) => number >= 1 && number <= most;
    const fits = all.every((parts) => within(monthNumber(parts[month]), 12) && within(Number(parts[day]), 31));
    // Nobody writes the month first with dots, and 2025-Jan-31 has no conversion.
    const isUsed = dateFormat === 'month-first' ? mark !== '.' : dateFormat === 'day-first' || /\d/.test(middle);
    if (!hasYears || !fits || !isUsed) return [];
    return {
      type: all.some((parts) => parts[5]) ? 'timestamp' : 'date',
      dateFormat,
      order(text: string) {
        const parts = partsOf(text);
        return Number(parts[year]) * 10_000 + monthNumber(parts[month]) * 100 + Number(parts[day]);
      },
    };
  });
}

/** Only the column's name or declared type tells a count of time from any other large number. */
function readCounts(numbers: number[], { name, nativeType }: Column): DateReading[] {
  const words = nameWords(name).join(' ');
  const namesDay = DAY_NAME.test(words) || /date/i.test(nativeType);
  const namesMoment = MOMENT_NAME.test(words) || EVENT_NAME.test(words) || /time/i.test(nativeType);
  if (!namesDay && !namesMoment) return [];
  // Core Data, behind many iPad tills, counts from 2001.
  if (/^Z[A-Z]/.test(name) && nativeType === 'TIMESTAMP')
    return [{ type: 'timestamp', dateFormat: 'apple-seconds', order: Number }];
  if (numbers.every((number) => COMPACT.test(String(number))))
    return [{ type: 'date', dateFormat: 'compact', order: Number }];
  const [dateFormat] = COUNTS.find(([, from, to]) => numbers.every((number) => number >= from && number <= to)) ?? [];
  // Numbers as small as a count of days are also amounts paid and units sold.
  if (!dateFormat || (dateFormat.endsWith('days') && !namesDay)) return [];
  return [{ type: 'timestamp', dateFormat, order: Number }];
}

/** The ways in which all of these values are dates. There are two where day and month could be either way round. */
export function readDates(texts: string[], column: Column): DateReading[] {
  if (texts.length === 0) return [];
  const type = isoType(texts);
  if (type) return [{ type, dateFormat: 'iso' }];
  return texts.every((text) => /^-?\d+(?:\.\d+)?$/.test(text))
    ? readCounts(texts.map(Number), column)
    : readThreeParts(texts);
}
