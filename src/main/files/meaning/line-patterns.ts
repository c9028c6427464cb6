import { isNumeric } from '../columns/column.ts';
import type { StoredColumn } from '../manifest.ts';
import { id, ROW, type Workbench } from '../workbench.ts';
import { PENNY } from './sample.ts';

/** How a column behaves among the lines of a parent, counted over the parents that have several. */
export interface Pattern {
  column: StoredColumn;
  /** Parents in which it has a value at all; different values; one on the first line only; the same on every line. */
  filled: number;
  varying: number;
  firstOnly: number;
  repeated: number;
  /** Of the repeats, those that are not zero, and how many different values they have. */
  telling: number;
  distinct: number;
  /** Parents on each of whose lines it is the quantity times the price. */
  worked: number;
}

/** Whether it has one value for each parent. */
export const holds = ({ filled, firstOnly, repeated }: Pattern): boolean => filled === firstOnly + repeated;

export async function patternsOf(
  bench: Workbench,
  from: string,
  key: string,
  columns: StoredColumn[],
  lineValue = 'NULL',
): Promise<{ parents: number; patterns: Pattern[] }> {
  // Hashes keep the memory for a million parents small.
  const perParent = columns.map(({ name, type }, at) => {
    const value = isNumeric(type) ? id(name) : `CASE WHEN ${id(name)} IS NOT NULL THEN hash(${id(name)}) END`;
    const worked = isNumeric(type) ? `count_if(abs(${value} - ${lineValue}) < ${PENNY})` : 0;
    return `${worked} AS worked${at}, count(${id(name)}) AS n${at}, min(${value}) AS low${at}, max(${value}) AS high${at}, min(CASE WHEN ${id(name)} IS NOT NULL THEN ${ROW} END) AS first${at}`;
  });
  const overall = columns.map((_, at) => {
    const repeated = `n${at} = lines AND low${at} = high${at}`;
    const tests = [
      `n${at} > 0`,
      `low${at} <> high${at}`,
      `n${at} = 1 AND first${at} = first`,
      repeated,
      `${repeated} AND low${at} <> 0`,
      `worked${at} = lines`,
    ];
    return `${tests.map((test) => `count_if(${test})`)}, approx_count_distinct(low${at})`;
  });
  const [parents = 0, ...counts] = await bench.numbers(
    `SELECT ${['count(*)', ...overall]} FROM (SELECT ${['count(*) AS lines', `min(${ROW}) AS first`, ...perParent]}
       FROM ${from} WHERE ${id(key)} IS NOT NULL GROUP BY ${id(key)} HAVING count(*) > 1)`,
  );
  const patterns = columns.map((column, at) => {
    const [filled = 0, varying = 0, firstOnly = 0, repeated = 0, telling = 0, worked = 0, distinct = 0] = counts.slice(
      at * 7,
    );
    return { column, filled, varying, firstOnly, repeated, telling, worked, distinct };
  });
  return { parents, patterns };
}

/** A query for the first row of each parent. A line without a key is a parent of its own. */
export const firstRows = (relation: string, key: string, more = ''): string =>
  `SELECT min(${ROW}) AS first${more} FROM ${relation} GROUP BY ${id(key)}, CASE WHEN ${id(key)} IS NULL THEN ${ROW} END`;

/**
 * Tests at one go that the columns keep these patterns through the whole table, which takes a third of the time of
 * counting each. If they do, returns a query for the first row of each parent, which was found on the way.
 */
export async function confirmPatterns(
  bench: Workbench,
  relation: string,
  key: string,
  patterns: Pattern[],
): Promise<string | undefined> {
  const { once = [], each = [] } = Object.groupBy(patterns, ({ firstOnly }) => (firstOnly > 0 ? 'once' : 'each'));
  const content = `hash(${[0, ...each.map(({ column }) => id(column.name))]})`;
  const filled = ['false', ...once.map(({ column }) => `${id(column.name)} IS NOT NULL`)].join(' OR ');
  const kept = `min(${content}) = max(${content}) AND max(CASE WHEN ${filled} THEN ${ROW} ELSE -1 END) <= min(${ROW})`;
  const parents = await bench.create('TABLE', firstRows(relation, key, `, ${kept} AS kept`));
  return (await bench.count(`${parents} WHERE NOT kept`)) === 0 ? `SELECT first FROM ${parents}` : undefined;
}
