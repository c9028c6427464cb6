import { plural } from '../../sql/words.ts';
import { isNumeric } from '../columns/column.ts';
import type { Typed } from '../columns/typed-table.ts';
import type { StoredColumn } from '../manifest.ts';
import { id, ROW, type Workbench } from '../workbench.ts';
import { recognise } from './known-exports.ts';
import { namesIdentifier, namesMoney, namesPrice, namesQuantity, namesRate, headerWords } from './names.ts';
import { keyByTotal, keyCandidates, OF_A_LINE } from './parent-keys.ts';

const SCREENED_ROWS = 20_000;
const SCATTERED_KEYS = 2000;
const OF_THE_WHOLE = /\b(order|invoice|receipt|transaction|basket|cart|grand|shipping|postage|freight|delivery)\b/;

/** How the rows of a flat table group into orders or the like. */
export interface Parent {
  key: string;
  /** "order", "invoice"… */
  noun: string;
  /** Those that describe the parent, the key first. */
  columns: string[];
  /** Whether the table, left flat, would count the parent's amounts twice or leave lines without its fields. */
  misleadsFlat: boolean;
  /** Amounts that repeat on every line of nearly all parents, but not all. */
  nearlyParent: string[];
}

/** Counted over the parents that have several lines. */
interface Pattern {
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

async function patternsOf(
  bench: Workbench,
  from: string,
  key: string,
  columns: StoredColumn[],
  lineValue = 'NULL',
): Promise<{ parents: number; patterns: Pattern[] }> {
  // Hashes keep the memory for a million parents small.
  const perParent = columns.map(({ name, type }, at) => {
    const value = isNumeric(type) ? id(name) : `CASE WHEN ${id(name)} IS NOT NULL THEN hash(${id(name)}) END`;
    const worked = isNumeric(type) ? `count_if(abs(${value} - ${lineValue}) < 0.011)` : 0;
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

const isAmount = ({ name, type, currency, percent }: StoredColumn) =>
  isNumeric(type) && !percent && !namesIdentifier(name) && !namesRate(name) && (Boolean(currency) || namesMoney(name));

const isMeasure = (column: StoredColumn) =>
  isAmount(column) || (isNumeric(column.type) && (namesPrice(column.name) || namesQuantity(column.name)));

const holds = ({ filled, firstOnly, repeated }: Pattern) => filled === firstOnly + repeated;

/** Two lines can cost the same by chance. An amount is the parent's only with more to show for it. */
function isParentAmount(pattern: Pattern, linesDiffer: boolean): boolean {
  const { column, firstOnly, telling, distinct } = pattern;
  const words = headerWords(column.name);
  if (!isAmount(column) || pattern.worked === pattern.filled) return false;
  if (firstOnly > 0 && firstOnly === pattern.filled) return !OF_A_LINE.test(words) || /total/.test(words);
  if (telling === 0) return false;
  const often = telling >= 3 && distinct > 1;
  if (OF_A_LINE.test(words) && !/^total price$/.test(words))
    return /total/.test(words) && linesDiffer && telling >= 10 && distinct > 2;
  return OF_THE_WHOLE.test(words) || (/total|gesamt|summe/.test(words) ? linesDiffer || often : linesDiffer && often);
}

async function parentByKey(
  bench: Workbench,
  typed: Typed,
  key: string,
  noun: string,
  wanted?: boolean,
): Promise<Parent | undefined> {
  const { relation, columns } = typed;
  const lineColumns = recognise(columns)?.parent?.lineColumns;
  const others = columns.filter(({ name, misfitsOf }) => name !== key && !misfitsOf);
  const factors = [namesQuantity, namesPrice].flatMap(
    (test) => others.find(({ name, type }) => isNumeric(type) && test(name)) ?? [],
  );
  const lineValue = factors.length === 2 ? factors.map(({ name }) => `${id(name)}::DOUBLE`).join(' * ') : undefined;
  const head = `(FROM ${relation} LIMIT ${SCREENED_ROWS})`;
  const whole = (await bench.count(relation)) <= SCREENED_ROWS;
  let { parents, patterns } = await patternsOf(bench, head, key, others, lineValue);
  // In a file that is not sorted by order, lines of one order may lie far apart.
  if (!whole && parents < 20) {
    const some = `${relation} WHERE ${id(key)} IN (SELECT ${id(key)} FROM ${relation} LIMIT ${SCATTERED_KEYS})`;
    if ((await bench.count(some)) > SCATTERED_KEYS)
      ({ parents, patterns } = await patternsOf(bench, `(FROM ${some})`, key, others, lineValue));
  }
  if (parents === 0 && !lineColumns) return undefined;

  const linesDiffer = patterns.some(({ column, varying }) => varying > 0 && isMeasure(column));
  const ofLine = ({ name }: StoredColumn) =>
    lineColumns ? new RegExp(lineColumns, 'i').test(name) : OF_A_LINE.test(headerWords(name));
  const decide = (among: Pattern[]) => {
    const amounts = among.filter((pattern) => holds(pattern) && isParentAmount(pattern, linesDiffer));
    const settled = amounts.length > 0 || lineColumns !== undefined;
    const own = among.filter(
      (pattern) =>
        (!lineColumns && amounts.includes(pattern)) ||
        (holds(pattern) && !ofLine(pattern.column) && (settled || !isMeasure(pattern.column))),
    );
    return { own, misleadsFlat: settled || own.filter(({ firstOnly }) => firstOnly === parents).length > 1 };
  };
  let { own, misleadsFlat } = decide(patterns);
  if (!whole && (wanted ?? misleadsFlat)) {
    const checked = await patternsOf(
      bench,
      relation,
      key,
      own.map(({ column }) => column),
      lineValue,
    );
    parents = checked.parents;
    patterns = [...checked.patterns, ...patterns.filter((pattern) => !own.includes(pattern))];
    ({ own, misleadsFlat } = decide(checked.patterns));
  }
  // With nothing left for the lines, the repeats are duplicates and not lines.
  if (own.length === others.length) return undefined;
  const names = new Set(own.map(({ column }) => column.name));
  return {
    key,
    noun,
    misleadsFlat,
    columns: [key, ...columns.filter(({ name, misfitsOf }) => names.has(misfitsOf ?? name)).map(({ name }) => name)],
    nearlyParent: patterns
      .filter((one) => !holds(one) && one.telling >= Math.max(5, one.filled * 0.9) && isParentAmount(one, linesDiffer))
      .map(({ column }) => column.name),
  };
}

export async function findParent(bench: Workbench, typed: Typed, splitWanted?: boolean): Promise<Parent | undefined> {
  for (const { key, noun } of keyCandidates(typed)) {
    const parent = await parentByKey(bench, typed, key, noun, splitWanted);
    if (parent) return parent;
  }
  const key = await keyByTotal(bench, typed, `(FROM ${typed.relation} LIMIT ${SCREENED_ROWS})`);
  return key ? parentByKey(bench, typed, key, 'order', splitWanted) : undefined;
}

export const parentTableNames = (noun: string): [parent: string, lines: string] => [
  plural(noun),
  noun === 'product' ? 'variants' : `${noun}_items`,
];
