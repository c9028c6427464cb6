import type { Answer } from '../../shared/answer.ts';
import type { Cell } from '../../shared/cells.ts';
import type { Arrangement } from './grid-columns.ts';

export const ROW_HEIGHT = 30;

/** The rows that a grid shows, in its order: all of them, or how to ask for them. */
export type ShownRows = { rows: Cell[][] } | ({ resultId: string } & Arrangement);

export function allRows({ truncated, resultId, rows }: Answer): ShownRows {
  return truncated && resultId ? { resultId, sort: [], filters: [] } : { rows };
}

function pastedCell(cell: Cell): string {
  // A spreadsheet would run text that starts like a formula.
  const isFormula = typeof cell === 'string' && /^\s*[=+\-@]/.test(cell) && !/^-\d+(\.\d+)?$/.test(cell);
  const text = `${isFormula ? "'" : ''}${cell ?? ''}`;
  return /["\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Text that a spreadsheet pastes as these cells. */
export function clipboardText(rows: Cell[][]): string {
  return rows.map((row) => row.map(pastedCell).join('\t')).join('\n');
}
