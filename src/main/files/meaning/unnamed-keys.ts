import { isTemporal } from '../columns/column.ts';
import type { Typed } from '../columns/typed-table.ts';
import type { StoredColumn } from '../manifest.ts';
import { freeName } from '../unique-names.ts';
import { id, type Workbench } from '../workbench.ts';
import { namesIdentifier, namesItem, namesPrice, namesQuantity, namesTotal, plainWords } from './names.ts';
import {
  figure,
  groupsBy,
  isAmount,
  isLabel,
  isMeasure,
  MOST,
  numberNamed,
  sampleRows,
  screened,
  shareDay,
  sumOf,
  varies,
  type SampleRow,
} from './sample.ts';

/** Amounts with fewer different values than this, that recur from group to group, are a price list. */
const PRICE_LIST = 12;
const OF_A_VISIT = /\b(customer|client|buyer|kunde|e ?mail|last ?name|surname|time|till|register|table|store)\b/;

/** Whether a total could be these lines with tax, postage or a discount. */
const isNear = (total: number, lines: number) => total / lines >= 0.75 && total / lines <= 1.35;

/** What groups the rows. A key that the file lacks is a column of this `relation` only. */
export interface Keyed extends Typed {
  key: string;
  /** The file's own columns that it stands for. */
  parts: string[];
}

/** With whether the lines add up to their total, but for tax or a discount. */
export type UnnamedKey = Keyed & { addsUp: boolean };

async function withMadeKey(
  bench: Workbench,
  typed: Typed,
  name: string,
  parts: string[],
  cells: string[],
): Promise<Keyed> {
  const key = freeName(
    name,
    typed.columns.map((column) => column.name),
  );
  return {
    key,
    parts,
    relation: await bench.create('VIEW', `SELECT *, concat_ws(' ', ${cells}) AS ${id(key)} FROM ${typed.relation}`),
    columns: [{ name: key, type: 'VARCHAR', empty: false }, ...typed.columns],
  };
}

/** Many tills number their receipts from 1 each day, so that only the day and the number together are a key. */
export async function withDayInKey(bench: Workbench, typed: Typed, key: string): Promise<Keyed> {
  const date = typed.columns.find(({ type }) => isTemporal(type))?.name;
  if (date) {
    const day = `${id(date)}::DATE`;
    const [days = 0, restarts = 0] = await bench.numbers(
      `SELECT sum(days), max(days) FROM (SELECT count(*) AS days FROM
         (SELECT min(${id(key)}) AS lowest FROM ${screened(typed.relation)} GROUP BY ${day} HAVING count(DISTINCT ${id(key)}) > 1)
       WHERE TRY_CAST(lowest AS BIGINT) IS NOT NULL GROUP BY lowest)`,
    );
    if (restarts >= Math.max(2, days * MOST))
      return withMadeKey(bench, typed, `Day and ${key}`, [date, key], [day, id(key)]);
  }
  return { ...typed, key, parts: [key] };
}

/** How well these columns group the rows into orders that each repeat a total of their own. */
function evidence(rows: SampleRow[], columns: StoredColumn[], parts: StoredColumn[], total: StoredColumn) {
  const groups = groupsBy(rows, parts);
  const repeating = groups.filter((group) => group.every((row) => figure(row, total) === figure(group[0], total)));
  const telling = repeating.filter(([first]) => figure(first, total) !== 0);
  if (telling.length < 2 || repeating.length < groups.length * MOST) return [];
  const most = (test: (group: SampleRow[]) => boolean) => telling.filter(test).length >= telling.length * MOST;

  const quantity = numberNamed(columns, namesQuantity);
  const addsUp = columns.some(
    (column) =>
      column !== total &&
      column !== quantity &&
      isMeasure(column) &&
      most((group) =>
        isNear(figure(group[0], total), sumOf(group, column, namesPrice(column.name) ? quantity : undefined)),
      ),
  );
  const different = new Set(telling.map(([first]) => figure(first, total))).size;
  const looksLikeOrders =
    different >= Math.max(2, Math.min(PRICE_LIST, telling.length / 2)) &&
    (/total/.test(plainWords(total.name)) || columns.some(({ type }) => isTemporal(type))) &&
    most((group) => shareDay(group, columns)) &&
    columns.some((column) => isLabel(column) && most((group) => varies(group, column)));
  if (!addsUp && !looksLikeOrders) return [];
  return [{ parts, total, addsUp, share: repeating.length / groups.length, rows: telling.flat().length }];
}

/** Finds what groups lines into orders by the total that they repeat: some column, or else the date and perhaps one more. */
export async function findUnnamedKey(bench: Workbench, typed: Typed): Promise<UnnamedKey | undefined> {
  const { columns } = typed;
  const totals = columns.filter((one) => isAmount(one) && !namesPrice(one.name) && namesTotal(one.name));
  if (totals.length === 0) return undefined;
  const rows = await sampleRows(bench, typed);
  const labels = columns
    .filter((column) => isLabel(column) && !namesItem(column.name) && !column.tellsOrigin)
    .sort((a, b) => Number(namesIdentifier(b.name)) - Number(namesIdentifier(a.name)));
  const date = columns.find(({ type }) => isTemporal(type));
  const keys = [...labels.map((label) => [label]), ...(date ? [[date], ...labels.map((label) => [date, label])] : [])];
  const fitting = keys
    .flatMap((parts) => totals.slice(0, 4).flatMap((total) => evidence(rows, columns, parts, total)))
    .sort((a, b) => b.rows - a.rows || b.share - a.share);
  const [best] = fitting;
  if (!best) return undefined;
  const own = fitting.find(
    ({ parts, share, rows: covered }) => parts[0] !== date && share === 1 && covered >= best.rows * MOST,
  );
  if (own?.parts[0]) return { ...typed, key: own.parts[0].name, parts: [own.parts[0].name], addsUp: own.addsUp };

  // The buyer, the time and the total tell apart the orders of one day, even where the first rows do not need them to.
  const { parts, total, addsUp } = best;
  const telling = labels.filter(
    (label) => OF_A_VISIT.test(plainWords(label.name)) && rows.every((row) => row.get(label)),
  );
  const from = [...new Set([...parts, ...telling])].map(({ name }) => name);
  return { ...(await withMadeKey(bench, typed, 'Order', from, [...from, total.name].map(id))), addsUp };
}
