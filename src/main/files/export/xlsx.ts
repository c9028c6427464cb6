import { writeXlsxStream } from 'hucre/xlsx';
import type { Cell, ResultColumn } from '../../../shared/cells.ts';
import { ShoptalkError } from '../../../shared/errors.ts';
import type { ResultRows } from './rows.ts';

const MAX_CELL_CHARACTERS = 32_767;
const EXACT_INTEGERS_BELOW = 1e15;
const DATE_FORMATS: Record<string, string> = { date: 'yyyy-mm-dd', timestamp: 'yyyy-mm-dd hh:mm:ss' };
const LOCAL_MOMENT = /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d(?::\d\d(?:\.\d{1,3})?)?))?$/;

/** What Excel would round or cannot hold as a date stays text. */
function sheetValue(cell: Cell, column: ResultColumn | undefined): Cell | Date {
  if (typeof cell === 'number')
    return Number.isInteger(cell) && Math.abs(cell) >= EXACT_INTEGERS_BELOW ? `${cell}` : cell;
  if (typeof cell !== 'string' || !column) return cell;
  if (cell.length > MAX_CELL_CHARACTERS) {
    throw new ShoptalkError('too-large', `A value of ${column.name} is longer than Excel allows. Export CSV instead.`);
  }
  const [, day, time = '00:00'] = (column.type in DATE_FORMATS && LOCAL_MOMENT.exec(cell)) || [];
  if (!day || day < '1900-03-01') return cell;
  const moment = new Date(`${day}T${time}Z`);
  return moment.toJSON()?.startsWith(day) ? moment : cell;
}

/** Rows past a sheet's limit go on to further sheets. */
export function xlsxChunks({ columns, batches }: ResultRows): AsyncIterable<Uint8Array> {
  async function* sheetRows() {
    for await (const rows of batches)
      for (const row of rows) yield row.map((cell, at) => sheetValue(cell, columns[at]));
  }
  return writeXlsxStream(sheetRows(), {
    name: 'Result',
    freezePane: { rows: 1 },
    columns: columns.map(({ name, type }) => ({
      header: name,
      width: Math.max(name.length + 2, type === 'text' || type === 'timestamp' ? 22 : 13),
      numFmt: DATE_FORMATS[type],
    })),
  });
}
