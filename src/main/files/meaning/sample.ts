import { isNumeric, isTemporal } from '../columns/column.ts';
import type { Typed } from '../columns/typed-table.ts';
import type { StoredColumn } from '../manifest.ts';
import { id, type Workbench } from '../workbench.ts';
import {
  namesBalance,
  namesPosition,
  namesIdentifier,
  namesMoney,
  namesPrice,
  namesQuantity,
  namesRate,
} from './names.ts';

/** How much of a long table is searched for what its rows mean. What is found is then applied to all of them. */
export const SCREENED_ROWS = 20_000;
const SAMPLE_ROWS = 1000;
/** The share of groups that have to show a pattern. */
export const MOST = 0.8;
/** Sums of amounts that were each rounded to a penny agree within this. */
export const PENNY = 0.011;

export const screened = (relation: string): string => `(FROM ${relation} LIMIT ${SCREENED_ROWS})`;

export const isAmount = ({ name, type, currency, percent }: StoredColumn): boolean =>
  isNumeric(type) && !percent && !namesIdentifier(name) && !namesRate(name) && (Boolean(currency) || namesMoney(name));

export const isMeasure = (column: StoredColumn): boolean =>
  isAmount(column) || (isNumeric(column.type) && (namesPrice(column.name) || namesQuantity(column.name)));

export const addsUp = ({ name, type, percent }: StoredColumn): boolean =>
  isNumeric(type) && !percent && ![namesIdentifier, namesPosition, namesRate, namesBalance].some((test) => test(name));

/** Text or an ID: what says which thing a row is about. */
export const isLabel = (column: StoredColumn): boolean =>
  !column.empty && !column.misfitsOf && (column.type === 'VARCHAR' || (column.type === 'BIGINT' && !isMeasure(column)));

export const numberNamed = (columns: StoredColumn[], test: (name: string) => boolean): StoredColumn | undefined =>
  columns.find(({ name, type }) => isNumeric(type) && test(name));

export type SampleRow = Map<StoredColumn, string | null>;

export async function sampleRows(bench: Workbench, { relation, columns }: Typed): Promise<SampleRow[]> {
  const filled = columns.filter(({ empty }) => !empty);
  if (filled.length === 0) return [];
  const rows = await bench.rows(
    `SELECT ${filled.map(({ name }) => `left(${id(name)}::VARCHAR, 100)`)} FROM (FROM ${relation} LIMIT ${SAMPLE_ROWS})`,
  );
  return rows.map((cells) => new Map(filled.map((column, at) => [column, cells[at] ?? null])));
}

export const figure = (row: SampleRow | undefined, column: StoredColumn): number => Number(row?.get(column) ?? 0);

/** The sum of a column, or of its products with `times`. */
export const sumOf = (rows: SampleRow[], column: StoredColumn, times?: StoredColumn): number =>
  rows.reduce((sum, row) => sum + figure(row, column) * (times ? figure(row, times) : 1), 0);

export const varies = (rows: SampleRow[], column: StoredColumn): boolean =>
  new Set(rows.flatMap((row) => row.get(column) ?? [])).size > 1;

/** Whether the rows are of one day, going by the table's first date. */
export function shareDay(rows: SampleRow[], columns: StoredColumn[]): boolean {
  const date = columns.find(({ type }) => isTemporal(type));
  return !date || new Set(rows.flatMap((row) => row.get(date)?.slice(0, 10) ?? [])).size < 2;
}

/** The sets of several rows that agree in these columns. */
export function groupsBy(rows: SampleRow[], key: StoredColumn[]): SampleRow[][] {
  const keyed = rows.filter((row) => key.every((column) => row.get(column)));
  const groups = Map.groupBy(keyed, (row) => key.map((column) => row.get(column)).join('\0'));
  return [...groups.values()].filter(({ length }) => length > 1);
}
