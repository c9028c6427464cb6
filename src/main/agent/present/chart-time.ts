import type { Answer } from '../../../shared/answer.ts';
import type { Cell } from '../../../shared/cells.ts';
import type { Chart } from '../../../shared/chart.ts';

const DAY_MS = 86_400_000;
const WEEK_MS = 7 * DAY_MS;
const YEAR = /^(19|20)\d\d$/;
const MONTH = /^\d{4}-(0[1-9]|1[0-2])$/;
const ISO_WEEK = /^\d{4}-W(0[1-9]|[1-4]\d|5[0-3])$/;
const MIDNIGHT = /^\d{4}-\d\d-\d\d([T ]00:00(:00(\.0+)?)?(Z|[+-]\d\d(:?\d\d)?)?)?$/;

/** The period that each value of a column stands for, or null where they are not ISO 8601 periods. */
export function timeUnitOf({ label, type }: Answer['columnInfo'][number], cells: Cell[]): Chart['timeUnit'] {
  const values = cells.filter((cell) => cell !== null).map(String);
  const allMatch = (pattern: RegExp) => values.length > 0 && values.every((value) => pattern.test(value));
  // An order number can look like a year, and a week numbered as 2026-07 like a month.
  if (allMatch(YEAR)) return /year|\byr\b|%Y/i.test(label) || type === 'date' ? 'year' : null;
  if (allMatch(MONTH)) return /week|quarter|%W/i.test(label) ? null : 'month';
  if (allMatch(ISO_WEEK)) return 'week';
  if (!allMatch(MIDNIGHT)) return null;
  if (allMatch(/^\d{4}-01-01/)) return 'year';
  if (allMatch(/^\d{4}-(01|04|07|10)-01/)) return 'quarter';
  if (allMatch(/^\d{4}-\d\d-01/)) return 'month';
  const days = values.map((value) => Date.parse(value.slice(0, 10)));
  return new Set(days.map((day) => day % WEEK_MS)).size === 1 && new Set(days).size > 2 ? 'week' : 'day';
}

/** Whether most days between the first and the last have no row, so that a line would be all gaps. */
export function isPatchy(unit: Chart['timeUnit'], cells: Cell[]): boolean {
  if (unit !== 'day') return false;
  const days = cells.flatMap((cell) => (cell === null ? [] : Date.parse(String(cell).slice(0, 10)) / DAY_MS));
  return days.length < (Math.max(...days) - Math.min(...days)) / 2;
}
