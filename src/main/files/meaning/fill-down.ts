import type { Typed } from '../columns/typed-table.ts';
import type { Report } from '../report.ts';
import { id, ROW, type Workbench } from '../workbench.ts';
import { plainWords } from './names.ts';
import { keyCandidates } from './parent-keys.ts';

const GROUP_NAME = /^(date|day|datum|fecha|week|month|year|category|department|group|region)$/;
/** Fewer blanks than this share of the rows are more likely to be missing values. */
const DITTO_SHARE = 0.2;

const filledDown = (bench: Workbench, relation: string, name: string) =>
  bench.create(
    'TABLE',
    `SELECT * REPLACE (last_value(${id(name)} IGNORE NULLS) OVER (ORDER BY ${ROW}) AS ${id(name)}) FROM ${relation} ORDER BY ${ROW}`,
  );

/** Some exports name an order on its first line only. Returns a relation in which every line has its order's key. */
export async function withKeyOnEveryLine(bench: Workbench, typed: Typed): Promise<string> {
  const { relation, columns } = typed;
  const key = keyCandidates(typed)[0]?.key;
  if (!key || (await bench.count(`${relation} WHERE ${id(key)} IS NULL`)) === 0) return relation;
  const blank = `${id(key)} IS NULL`;
  const [keyed = 0, distinct, leadingBlank, ...counts] = await bench.numbers(
    `SELECT count(${id(key)}), count(DISTINCT ${id(key)}), (min(${ROW}) FILTER (${blank}) = min(${ROW}))::INTEGER,
       ${columns.map(({ name }) => `CASE WHEN count(CASE WHEN ${blank} THEN ${id(name)} END) = 0 THEN count(${id(name)}) ELSE -1 END`)} FROM ${relation}`,
  );
  // Rows that merely lack a number still have their date and the rest.
  const alsoFirstOnly = counts.filter((count) => count === keyed).length - 1;
  if (leadingBlank || distinct !== keyed || alsoFirstOnly < 1) return relation;
  return filledDown(bench, relation, key);
}

/** Whether the column starts with a value, is often blank, and never gives the same value twice running. */
async function isWrittenOnce(bench: Workbench, relation: string, name: string): Promise<boolean> {
  const [rows = 0, blanks = 0] = await bench.numbers(`SELECT count(*), count(*) - count(${id(name)}) FROM ${relation}`);
  if (blanks < Math.max(2, rows * DITTO_SHARE)) return false;
  const above = `lag(${id(name)} IGNORE NULLS) OVER (ORDER BY ${ROW})`;
  const unlike = `(SELECT ${id(name)} AS label, ${above} AS above FROM ${relation}) WHERE label IS NOT DISTINCT FROM above`;
  return (await bench.count(unlike)) === 0;
}

/** A day book or a pivot table writes a date or a group once, at the left, and means it for the rows below too. */
export async function withLabelsOnEveryRow(
  bench: Workbench,
  typed: Typed,
  hasSubtotals: boolean,
  report: Report,
): Promise<string> {
  let { relation } = typed;
  for (const { name, type } of typed.columns.slice(0, -1)) {
    const mayGroup = GROUP_NAME.test(plainWords(name)) || (hasSubtotals && type === 'VARCHAR');
    if (!mayGroup || !(await isWrittenOnce(bench, relation, name))) break;
    relation = await filledDown(bench, relation, name);
    report.note(`${name} is written once for each group of rows, so its blank cells take the value above them.`);
  }
  return relation;
}
