import type { Cell } from '../../../shared/cells.ts';

const MOST_ARRANGEMENTS = 500;

function comparable(cell: Cell): string {
  const isFigure = typeof cell !== 'string' ? cell !== null : /^\s*-?\d{1,15}(?:\.\d+)?\s*$/.test(cell);
  return isFigure ? Number(cell).toFixed(2) : String(cell).trim();
}

/** Each way to pick `got`'s columns so that they could be `want`'s, as rows of text. */
export function* arrangements(got: Cell[][], want: Cell[][]): Generator<string[]> {
  const [ours, theirs] = [got, want].map((rows) => rows.map((row) => row.map(comparable))) as [string[][], string[][]];
  const valuesOf = (rows: string[][]) => rows[0]!.map((_, index) => new Set(rows.map((row) => row[index])));
  const ourValues = valuesOf(ours);
  let picks: number[][] = [[]];
  for (const values of valuesOf(theirs)) {
    const fitting = ourValues.flatMap((own, index) => (own.isSubsetOf(values) ? index : []));
    picks = picks.flatMap((pick) => fitting.map((index) => [...pick, index])).slice(0, MOST_ARRANGEMENTS);
  }
  for (const pick of picks) yield ours.map((row) => JSON.stringify(pick.map((index) => row[index])));
}

export const rowKeys = (rows: Cell[][]): string[] => rows.map((row) => JSON.stringify(row.map(comparable)));

/** Whether `got` holds the rows of `want`: in any order, to two decimals, with other columns beside, or without repeats. */
export function holdsRows(got: Cell[][], want: Cell[][]): boolean {
  if (!got.length || !want.length) return got.length === want.length;
  const wanted = [rowKeys(want), [...new Set(rowKeys(want))]].map((keys) => keys.sort().join());
  for (const rows of arrangements(got, want)) if (wanted.includes(rows.sort().join())) return true;
  return false;
}

export const agree = (a: Cell[][], b: Cell[][]): boolean => holdsRows(a, b) || holdsRows(b, a);
