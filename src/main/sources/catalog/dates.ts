import type { DateFormat } from '../../../shared/catalog.ts';
import { nameWords } from '../../sql/words.ts';

export interface DateReading {
  type: 'date' | 'timestamp';
  dateFormat: DateFormat;
  /** Turns a stored value into one that sorts by time. */
  order?(value: string): string;
}

const ISO = /^\d{4}-(?:0\d|1[0-2])-[0-3]\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)?\s?(?:Z|UTC|[+-]\d\d(?::?\d\d)?)?)?$/;
const YEAR_LAST = /^(\d\d?)([/.-])(\d\d?)\2(\d{4})( \d\d?:\d\d.*)?$/;
const TIME_WORD = /\b(?:date|time|timestamp|datetime|epoch|ts|dt|created|updated|modified)\b| (?:at|on)$/;
/** 1980 to 2100, in seconds. */
const EPOCH = { from: 315_532_800, to: 4_102_444_800 };

export function isoType(texts: string[]): DateReading['type'] | undefined {
  const filled = texts.filter(Boolean);
  if (filled.length === 0 || !filled.every((text) => ISO.test(text))) return undefined;
  return filled.some((text) => text.length > 'YYYY-MM-DD'.length) ? 'timestamp' : 'date';
}

/** Dates that could all be either day first or month first stay text: a guess would give wrong answers. */
export function readTextDates(texts: string[]): DateReading | undefined {
  const type = isoType(texts);
  if (type) return { type, dateFormat: 'iso' };
  if (texts.length === 0 || !texts.every((text) => YEAR_LAST.test(text))) return undefined;
  const partsOf = (text: string) => YEAR_LAST.exec(text) ?? [];
  const [firstIsDay, secondIsDay] = [1, 3].map((index) => texts.some((text) => Number(partsOf(text)[index]) > 12));
  if (firstIsDay === secondIsDay) return undefined;
  return {
    type: texts.some((text) => text.includes(':')) ? 'timestamp' : 'date',
    dateFormat: firstIsDay ? 'day-first' : 'month-first',
    order(text) {
      const [, first = '', , second = '', year, time = ''] = partsOf(text);
      const [month, day] = firstIsDay ? [second, first] : [first, second];
      return `${year}${month.padStart(2, '0')}${day.padStart(2, '0')}${time}`;
    },
  };
}

/** Only the column's name or declared type tells a Unix time from any other large number. */
export function readNumberDates(numbers: number[], name: string, nativeType: string): DateReading | undefined {
  const set = numbers.filter((number) => number !== 0);
  if (set.length === 0 || !(TIME_WORD.test(nameWords(name).join(' ')) || /date|time/i.test(nativeType)))
    return undefined;
  const within = (scale: number) => set.every((number) => number >= EPOCH.from * scale && number <= EPOCH.to * scale);
  if (within(1)) return { type: 'timestamp', dateFormat: 'unix-seconds' };
  return within(1000) ? { type: 'timestamp', dateFormat: 'unix-milliseconds' } : undefined;
}
