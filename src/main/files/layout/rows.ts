import { isYear } from '../meaning/names.ts';
import { gridColumns, type Cells, type Grid } from '../read/grid.ts';
import { readDate } from '../values/dates.ts';
import { isMissing } from '../values/markers.ts';
import { readNumber } from '../values/numbers.ts';
import type { Workbench } from '../workbench.ts';

const HEAD_ROWS = 2000;
const TAIL_ROWS = 200;

/** `year` is a number that could also be a heading. */
export type Kind = 'blank' | 'text' | 'number' | 'year' | 'date';

/** A row that has something in it. */
export interface Row {
  /** Its `rowid` in the grid. */
  place: number;
  cells: Cells;
  filled: number;
  afterGap: boolean;
}

export function kindOf(cell: string | null | undefined): Kind {
  if (!cell || isMissing(cell)) return 'blank';
  if (isYear(cell)) return 'year';
  return readDate(cell) ? 'date' : readNumber(cell) ? 'number' : 'text';
}

export const isValue = (kind: Kind | undefined): boolean => kind === 'number' || kind === 'year' || kind === 'date';

/** The kind of most of the filled cells of each column. */
export function columnKinds(rows: Row[]): Kind[] {
  return (rows[0]?.cells ?? []).map((_, column) => {
    const kinds = rows.map(({ cells }) => kindOf(cells[column])).filter((kind) => kind !== 'blank');
    const most = (...wanted: Kind[]) => kinds.filter((kind) => wanted.includes(kind)).length * 2 > kinds.length;
    if (kinds.length === 0) return 'blank';
    return most('year') ? 'year' : most('number', 'year') ? 'number' : most('date') ? 'date' : 'text';
  });
}

export const usualFill = (rows: Row[]): number =>
  rows.map(({ filled }) => filled).sort((a, b) => a - b)[Math.floor(rows.length / 2)] ?? 0;

export const textOf = ({ cells }: Row): string => cells.filter(Boolean).join(' ');

export type PlacedCells = [place: number, ...Cells];

/** The rows that have something between two columns. Cells outside them are blanked. */
export function rowsWithin(placed: PlacedCells[], from = 0, to = Infinity): Row[] {
  const rows: Row[] = [];
  let afterGap = false;
  for (const [place, ...all] of placed) {
    const cells = all.map((cell, column) => (column >= from && column < to && cell?.trim()) || null);
    const filled = cells.filter(Boolean).length;
    if (filled > 0) rows.push({ place, cells, filled, afterGap });
    afterGap = filled === 0;
  }
  return rows;
}

export function fetchRows(bench: Workbench, { table, width }: Grid, where: string): Promise<PlacedCells[]> {
  return bench.rows<PlacedCells>(
    `SELECT rowid::INTEGER, ${gridColumns(width)} FROM ${table} WHERE ${where} ORDER BY rowid`,
  );
}

/** Titles, headers and footers are at the two ends, so a long grid's layout is found from those. */
export async function fetchEnds(bench: Workbench, grid: Grid): Promise<PlacedCells[]> {
  const [last = 0] = await bench.numbers(
    `SELECT max(rowid) FROM ${grid.table} WHERE coalesce(${gridColumns(grid.width)}) IS NOT NULL`,
  );
  const head = await fetchRows(bench, grid, `rowid <= ${Math.min(last, HEAD_ROWS)}`);
  const tailStart = Math.max(HEAD_ROWS, last - TAIL_ROWS);
  return last > HEAD_ROWS
    ? [...head, ...(await fetchRows(bench, grid, `rowid > ${tailStart} AND rowid <= ${last}`))]
    : head;
}

export const hasDates = (rows: Row[]): boolean => columnKinds(rows.slice(0, 20)).includes('date');
