import type { Cell } from '../../../shared/cells.ts';
import type { ResultRows } from './rows.ts';

const NEEDS_CARE = /^[\s=+\-@]|[",;\t\r\n]/;
const FORMULA = /^(?:[\t\r]|\s*[=+\-@])/;
const NEGATIVE_NUMBER = /^-\d+(\.\d+)?$/;

/** A spreadsheet runs text that starts like a formula, unless an apostrophe comes first. */
function field(cell: Cell): string {
  if (typeof cell !== 'string') return cell === null ? '' : `${cell}`;
  if (!NEEDS_CARE.test(cell) || NEGATIVE_NUMBER.test(cell)) return cell;
  return `"${FORMULA.test(cell) ? "'" : ''}${cell.replaceAll('"', '""')}"`;
}

function lines(rows: Cell[][], lineEnd: string): string {
  let text = '';
  for (const row of rows) {
    let line = field(row[0] ?? null);
    for (let index = 1; index < row.length; index++) line += `,${field(row[index] ?? null)}`;
    text += (line || '""') + lineEnd;
  }
  return text;
}

/** Excel needs a byte-order mark to read UTF-8; a pipe is better without one. */
export async function* csvChunks({ columns, batches }: ResultRows, forExcel: boolean): AsyncGenerator<string> {
  const lineEnd = forExcel ? '\r\n' : '\n';
  yield (forExcel ? '\uFEFF' : '') + lines([columns.map(({ name }) => name)], lineEnd);
  for await (const rows of batches) yield lines(rows, lineEnd);
}
