import type { PeriodPart } from '../../../shared/tools.ts';
import type { Site } from '../../sql/parameter-sites.ts';
import { findPeriods, shift, type Period } from '../ground/dates.ts';

/** The period that the whole of a text names. */
export function readPeriod(text: string, today: Date): Period | undefined {
  // A month's name alone is only read as a date after a preposition.
  const phrase = `in ${text.trim().replace(/^(?:(?:in|during|for|on|over) )?(?:the )?/i, '')}`;
  const [period] = findPeriods(phrase, today);
  return period?.start === 'in '.length && period.end === phrase.length && !period.ambiguous ? period : undefined;
}

/** Undefined where the period has no such part: a week is not a month, and "since March" has no end. */
export function partOf({ from, until }: Period, part: PeriodPart): string | undefined {
  const whole = (unit: 'day' | 'month' | 'year', start: string) =>
    from?.endsWith(start) && shift(from, 1, unit) === until ? from : undefined;
  const epoch = (day: string | null, unitMs: number) => (day ? String(Date.parse(day) / unitMs) : undefined);
  const parts: Record<PeriodPart, () => string | null | undefined> = {
    first: () => from,
    eve: () => from && shift(from, -1),
    until: () => until,
    last: () => until && shift(until, -1),
    day: () => whole('day', ''),
    month: () => whole('month', '-01')?.slice(0, 7),
    'month-number': () => whole('month', '-01')?.slice(5, 7),
    'year-of-month': () => whole('month', '-01')?.slice(0, 4),
    year: () => whole('year', '-01-01')?.slice(0, 4),
    'first-seconds': () => epoch(from, 1000),
    'until-seconds': () => epoch(until, 1000),
    'first-milliseconds': () => epoch(from, 1),
    'until-milliseconds': () => epoch(until, 1),
  };
  return parts[part]() ?? undefined;
}

const LOWER_ENDS: PeriodPart[] = ['first', 'eve', 'first-seconds', 'first-milliseconds'];
const UPPER_ENDS: PeriodPart[] = ['until', 'last', 'until-seconds', 'until-milliseconds'];
const WHOLES: PeriodPart[] = ['day', 'month', 'year', 'year-of-month', 'month-number'];

/** The part of the period that a literal holds, and what follows it there, such as a time of day. */
export function partAt(site: Site, period: Period): { part: PeriodPart; rest: string } | undefined {
  const ends = site.operator?.startsWith('<') ? [...UPPER_ENDS, ...LOWER_ENDS] : [...LOWER_ENDS, ...UPPER_ENDS];
  const isEquality = ['=', '<>', 'like'].includes(site.operator ?? '');
  for (const part of isEquality ? [...WHOLES, ...ends] : [...ends, ...WHOLES]) {
    const text = partOf(period, part);
    // A short number is only taken for a date where it is compared with something.
    if (text === undefined || (text.length < 7 && (!site.operator || site.operator === 'limit'))) continue;
    const rest = site.value.slice(text.length);
    if (!site.quoted && Number(site.value) === Number(text)) return { part, rest: '' };
    if (site.value.startsWith(text) && /^(?:-?%|[T ]\d\d:.*)?$/.test(rest)) return { part, rest };
  }
  return undefined;
}

/**
 * Whether a query that uses these parts of the period it was saved with can take another. One that was written for
 * "this month" with no upper end would run on past the end of "last month".
 */
export function suits(period: Period, saved: Period, parts: PeriodPart[], today: Date): boolean {
  const tomorrow = readPeriod('today', today)!.until!;
  const reachesToday = ({ until }: Period) => until === null || until >= tomorrow;
  const uses = (ends: PeriodPart[]) => parts.some((part) => ends.includes(part) || WHOLES.includes(part));
  return (
    parts.every((part) => partOf(period, part) !== undefined) &&
    (uses(LOWER_ENDS) || (period.from === null) === (saved.from === null)) &&
    (uses(UPPER_ENDS) || reachesToday(period) === reachesToday(saved))
  );
}
