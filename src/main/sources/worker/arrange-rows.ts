import Database from 'better-sqlite3';
import type { Cell, ResultColumn } from '../../../shared/cells.ts';
import type { PageRequest } from '../../../shared/sources.ts';
import { fold } from '../../sql/words.ts';
import { readBlocks, type Block } from '../results/spool-file.ts';

export interface Arrangement extends Pick<PageRequest, 'sort' | 'filters'> {
  path: string;
  blocks: Block[];
  columns: ResultColumn[];
}

type Key = null | number | bigint | string;

const isNumeric = (column?: ResultColumn) => ['integer', 'decimal', 'float'].includes(column?.type ?? '');

/** Numbers compare by value, even when they are too long for a double, and text regardless of case and accents. */
function keyOf(cell: Cell | undefined, numeric: boolean): Key {
  if (cell == null) return null;
  if (typeof cell !== 'string') return Number(cell);
  if (!numeric || cell.trim() === '' || Number.isNaN(Number(cell))) return fold(cell);
  return /^-?\d+$/.test(cell) && BigInt(cell) === BigInt.asIntN(64, BigInt(cell)) ? BigInt(cell) : Number(cell);
}

function testOf({ column, test, value }: PageRequest['filters'][number], numeric: boolean): (row: Cell[]) => boolean {
  const text = fold(value);
  const wanted = keyOf(value, numeric) ?? '';
  return (row) => {
    const cell = row[column] ?? null;
    if (cell === null) return false;
    if (test === 'contains') return fold(String(cell)).includes(text);
    const key = keyOf(numeric ? cell : String(cell), numeric) ?? '';
    if (test === 'at-least') return key >= wanted;
    if (test === 'equals') return String(key) === String(wanted);
    // "At most 14 June" includes every time on that day.
    return key <= wanted || (typeof key === 'string' && key.startsWith(text));
  };
}

/** The positions of the rows that pass the filters, in order. SQLite does the sorting, on disk where need be. */
export function arrangeRows({ path, blocks, columns, sort, filters }: Arrangement): Uint32Array {
  const tests = filters.map((filter) => testOf(filter, isNumeric(columns[filter.column])));
  const keys = sort.map(({ column }) => ({ column, numeric: isNumeric(columns[column]) }));

  function* passing(): Generator<Key[]> {
    for (const [{ firstRow }, rows] of readBlocks(path, blocks)) {
      for (let index = 0; index < rows.length; index++) {
        const row = rows[index] as Cell[];
        if (!tests.every((test) => test(row))) continue;
        const entry: Key[] = [firstRow + index];
        for (const { column, numeric } of keys) entry.push(keyOf(row[column], numeric));
        yield entry;
      }
    }
  }

  const positions = new Uint32Array(blocks.reduce((sum, block) => sum + block.rows, 0));
  let count = 0;
  if (sort.length === 0) {
    for (const [position] of passing()) positions[count++] = position as number;
    return positions.slice(0, count);
  }
  const db = new Database(':memory:');
  try {
    db.table('spool', { columns: ['position', ...sort.map((_, index) => `key${index}`)], rows: passing });
    const order = sort.map(({ descending }, index) => `key${index} ${descending ? 'DESC' : 'ASC'} NULLS LAST`);
    const sorted = db.prepare<[], number>(`SELECT position FROM spool ORDER BY ${order.join(', ')}, position`);
    for (const position of sorted.pluck().iterate()) positions[count++] = position;
    return positions.slice(0, count);
  } finally {
    db.close();
  }
}
