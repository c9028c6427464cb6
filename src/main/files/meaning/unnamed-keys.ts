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
  shareDay,
  sumOf,
  varies,
  type SampleRow,
} from './sample.ts';

/** Amounts with fewer different values than this, that recur from group to group, are a price list. */
const PRICE_LIST = 12;

/** Whether a total could be these lines with tax, postage or a discount. */
const isNear = (total: number, lines: number) => total / lines >= 0.75 && total / lines <= 1.35;

/** A key that no header announces. One that the file lacks is `made`, and is a column of `relation` only. */
export interface UnnamedKey extends Typed {
  key: string;
  made: boolean;
  /** Whether the lines add up to their total, but for tax or a discount. */
  addsUp: boolean;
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
  const [best] = keys
    .flatMap((parts) => totals.slice(0, 4).flatMap((total) => evidence(rows, columns, parts, total)))
    .sort((a, b) => b.rows - a.rows || b.share - a.share);
  if (!best) return undefined;

  const { parts, total, addsUp, share } = best;
  const [first] = parts as [StoredColumn];
  if (first !== date && share === 1) return { ...typed, key: first.name, made: false, addsUp };
  // With the total in it, the key also tells apart one customer's two orders of a day.
  const from = [...parts, total].map(({ name }) => name);
  const taken = columns.map(({ name }) => name);
  const key = freeName('Order', taken);
  const cells = from.map((name) => `${id(name)}::VARCHAR`).join(" || ' ' || ");
  return {
    key,
    made: true,
    addsUp,
    relation: await bench.create('VIEW', `SELECT *, ${cells} AS ${id(key)} FROM ${typed.relation}`),
    columns: [{ name: key, type: 'VARCHAR', empty: false, comment: from.slice(0, -1).join(' and ') }, ...columns],
  };
}
