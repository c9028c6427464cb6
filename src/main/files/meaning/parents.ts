import { plural } from '../../sql/words.ts';
import type { Typed } from '../columns/typed-table.ts';
import type { StoredColumn } from '../manifest.ts';
import { id, type Workbench } from '../workbench.ts';
import { recognise } from './known-exports.ts';
import { confirmPatterns, firstRows, holds, patternsOf, type Pattern } from './line-patterns.ts';
import { namesItem, namesPrice, namesQuantity, namesTotal, headerWords } from './names.ts';
import { keyCandidates, OF_A_LINE } from './parent-keys.ts';
import { isAmount, isLabel, isMeasure, numberNamed, screened, SCREENED_ROWS } from './sample.ts';
import { findUnnamedKey, withDayInKey, type Keyed } from './unnamed-keys.ts';

const SCATTERED_KEYS = 2000;
const COUNT_OF_THE_WHOLE = /^total (order |item )?(quantity|qty)( ordered)?$|^item count$/;
const OF_THE_WHOLE = /\b(order|invoice|receipt|transaction|basket|cart|grand|shipping|postage|freight|delivery)\b/;

/** How the rows of a flat table group into orders or the like. */
export interface Parent {
  /** The flat table, with the key among its columns even where the file has none. */
  flat: Typed;
  key: string;
  /** The file's own columns that the key stands for. */
  parts: string[];
  /** Whether a header names the key. */
  named: boolean;
  /** "order", "invoice"… */
  noun: string;
  /** Those that describe the parent, the key first, and those of them that stand on every line. */
  columns: string[];
  repeated: string[];
  /** A query for the first row of each parent. */
  firsts: string;
  /** Whether the table, left flat, would count the parent's amounts twice or leave lines without its fields. */
  misleadsFlat: boolean;
  /** Amounts that repeat on every line of nearly all parents, but not all. */
  nearlyParent: string[];
  /** An amount that repeats on every line, where nothing shows whether it is the parent's or each line's. */
  unsure?: string;
}

type Candidate = Keyed & Pick<Parent, 'noun' | 'named'> & { addsUp?: boolean };

/** What the other columns show of a repeated amount. */
interface Evidence {
  named: boolean;
  addsUp: boolean;
  /** The columns in which the lines of a parent differ. */
  differing: StoredColumn[];
}

/** Two lines can cost the same by chance. An amount is the parent's only with more to show for it. */
function isParentAmount(pattern: Pattern, { named, addsUp, differing }: Evidence): boolean {
  const { column, firstOnly, telling, distinct } = pattern;
  const words = headerWords(column.name);
  if (!isAmount(column) || pattern.worked === pattern.filled) return false;
  if (firstOnly > 0 && firstOnly === pattern.filled) return !OF_A_LINE.test(words) || /total/.test(words);
  if (telling === 0) return false;
  const linesDiffer = differing.some((other) => other !== column && isMeasure(other));
  const itemsDiffer = differing.some((other) => isLabel(other) && namesItem(other.name));
  // Totals are many and various, and a few values that recur are a price list.
  const often = telling >= 3 && distinct >= Math.max(2, Math.min(telling / 2, 6));
  if (OF_A_LINE.test(words) && !/^total price$/.test(words))
    return /total/.test(words) && linesDiffer && telling >= 10 && distinct > 2;
  if (OF_THE_WHOLE.test(words) || (itemsDiffer && often && telling >= 5)) return true;
  if (/total|gesamt|summe/.test(words)) return linesDiffer || addsUp || ((named || itemsDiffer) && often);
  return linesDiffer && (addsUp || (telling >= 3 && distinct > 1));
}

/** Patterns in the first rows or, where the lines of a parent lie far apart, in all the lines of the first parents. */
async function screen(bench: Workbench, { relation, key }: Candidate, columns: StoredColumn[], lineValue?: string) {
  const whole = (await bench.count(relation)) <= SCREENED_ROWS;
  const head = await patternsOf(bench, screened(relation), key, columns, lineValue);
  if (whole || head.parents >= 20) return { ...head, whole };
  const some = `${relation} WHERE ${id(key)} IN (SELECT ${id(key)} FROM ${relation} LIMIT ${SCATTERED_KEYS})`;
  const scattered = (await bench.count(some)) > SCATTERED_KEYS;
  return { ...(scattered ? await patternsOf(bench, `(FROM ${some})`, key, columns, lineValue) : head), whole };
}

async function parentByKey(bench: Workbench, candidate: Candidate, wanted?: boolean): Promise<Parent | undefined> {
  const { relation, columns, key, parts, noun, named, addsUp } = candidate;
  const known = recognise(columns);
  const lineColumns = known?.parent?.lineColumns;
  const others = columns.filter(({ name, misfitsOf }) => name !== key && !misfitsOf);
  const factors = [namesQuantity, namesPrice].flatMap((test) => numberNamed(others, test) ?? []);
  const lineValue = factors.length === 2 ? factors.map(({ name }) => `${id(name)}::DOUBLE`).join(' * ') : undefined;
  const { whole, ...found } = await screen(bench, candidate, others, lineValue);
  let { parents, patterns } = found;
  if (parents === 0 && !lineColumns) return undefined;

  const differing = patterns.filter(({ varying }) => varying > 0).map(({ column }) => column);
  const evidence = { named, addsUp: Boolean(addsUp), differing };
  const ofLine = ({ column: { name }, worked, filled }: Pattern) =>
    lineColumns
      ? new RegExp(lineColumns, 'i').test(name)
      : (OF_A_LINE.test(headerWords(name)) && !COUNT_OF_THE_WHOLE.test(headerWords(name))) ||
        namesPrice(name) ||
        (filled > 0 && worked === filled);
  const decide = (among: Pattern[]) => {
    // A known export that names no parent has every figure on its own row.
    const holding = among.filter((one) => holds(one) && !(known && !known.parent && isMeasure(one.column)));
    const amounts = holding.filter((pattern) => isParentAmount(pattern, evidence));
    const settled = amounts.length > 0 || lineColumns !== undefined;
    const unsure =
      settled || !differing.some(isLabel)
        ? undefined
        : holding.find((one) => isAmount(one.column) && namesTotal(one.column.name) && one.telling > 0 && !ofLine(one));
    const keepsFigures = settled || (unsure && wanted);
    const own = holding.filter(
      (one) => (!lineColumns && amounts.includes(one)) || (!ofLine(one) && (keepsFigures || !isMeasure(one.column))),
    );
    const misleadsFlat = settled || (!known && own.filter(({ firstOnly }) => firstOnly === parents).length > 1);
    return { own, unsure, misleadsFlat };
  };
  let { own, unsure, misleadsFlat } = decide(patterns);
  let firsts: string | undefined;
  if (!whole && (wanted ?? misleadsFlat) && !(firsts = await confirmPatterns(bench, relation, key, own))) {
    const ownColumns = own.map(({ column }) => column);
    const checked = await patternsOf(bench, relation, key, ownColumns, lineValue);
    parents = checked.parents;
    patterns = [...checked.patterns, ...patterns.filter((pattern) => !own.includes(pattern))];
    ({ own, unsure, misleadsFlat } = decide(checked.patterns));
  }
  // With nothing left for the lines, the repeats are duplicates and not lines.
  if (own.length === others.length) return undefined;
  const namesOf = (some: Pattern[]) => some.map(({ column }) => column.name);
  const nearlyParent = namesOf(
    patterns.filter(
      (one) => !holds(one) && one.telling >= Math.max(5, one.filled * 0.9) && isParentAmount(one, evidence),
    ),
  );
  if (!named && !misleadsFlat && !unsure && nearlyParent.length === 0) return undefined;
  const names = new Set(namesOf(own));
  return {
    flat: { relation, columns },
    key,
    parts,
    named,
    noun,
    misleadsFlat,
    nearlyParent,
    unsure: unsure?.column.name,
    columns: [key, ...columns.filter(({ name, misfitsOf }) => names.has(misfitsOf ?? name)).map(({ name }) => name)],
    repeated: namesOf(own.filter(({ firstOnly }) => firstOnly === 0)),
    firsts: firsts ?? firstRows(relation, key),
  };
}

export async function findParent(bench: Workbench, typed: Typed, splitWanted?: boolean): Promise<Parent | undefined> {
  const { relation, columns } = typed;
  for (const { key, noun } of keyCandidates(typed)) {
    const keyed = await withDayInKey(bench, { relation, columns }, key);
    const parent = await parentByKey(bench, { ...keyed, noun, named: true }, splitWanted);
    if (parent) return parent;
  }
  const unnamed = recognise(columns) ? undefined : await findUnnamedKey(bench, { relation, columns });
  return unnamed && parentByKey(bench, { ...unnamed, noun: 'order', named: false }, splitWanted);
}

export const keyText = ({ parts }: Parent): string => parts.join(' and ');

export const parentTableNames = (noun: string): [parent: string, lines: string] => [
  plural(noun),
  noun === 'product' ? 'variants' : `${noun}_items`,
];
