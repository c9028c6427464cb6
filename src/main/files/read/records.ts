import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { errorInfo, ShoptalkError } from '../../../shared/errors.ts';
import { id, literal, type Workbench } from '../workbench.ts';
import { exactPath, writeGrid, type Cells, type Grid } from './grid.ts';
import { checkColumns, checkSize, MAX_JSON_ARRAY_BYTES } from './limits.ts';
import type { TextFile } from './text.ts';

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** An ID of 16 digits or more keeps the digits that a double would lose. */
function parseExactly(text: string, where: string): unknown {
  const keepDigits = (_key: string, value: unknown, context?: { source?: string }) =>
    Number.isInteger(value) && !Number.isSafeInteger(value) ? context?.source : value;
  try {
    return JSON.parse(text.trim(), /[^.\d]\d{16}/.test(text) ? keepDigits : undefined);
  } catch (error) {
    throw new ShoptalkError('bad-file', `${where} is not valid JSON: ${errorInfo(error).message}`);
  }
}

/** An array, or an object whose one list of objects is the data, as web services answer. */
function recordsOf(value: unknown): unknown[] {
  const lists = isRecord(value) ? Object.values(value).filter((part) => Array.isArray(part) && isRecord(part[0])) : [];
  return Array.isArray(value) ? value : lists.length === 1 ? (lists[0] as unknown[]) : [value];
}

async function* jsonRecords({ name, path }: TextFile): AsyncGenerator<unknown> {
  const { size } = await stat(path);
  let lineNumber = 0;
  let recordEachLine = false;
  for await (const line of createInterface({ input: createReadStream(path), crlfDelay: Infinity })) {
    lineNumber++;
    if (!line.trim()) continue;
    const wholeDocument = !recordEachLine && /\.json$/i.test(name) && Buffer.byteLength(line) + 2 >= size;
    if (wholeDocument || (!recordEachLine && /^\s*(\[|\{(?!.*\}))/.test(line))) break;
    recordEachLine = true;
    yield parseExactly(line, `Line ${lineNumber} of ${name}`);
  }
  if (recordEachLine) return;
  checkSize(`${name} is one JSON value of`, size, MAX_JSON_ARRAY_BYTES);
  yield* recordsOf(parseExactly(await readFile(path, 'utf8'), name));
}

/** JSON Lines or a JSON array. A nested object gives a column for each of its keys. */
export async function readJson(bench: Workbench, file: TextFile): Promise<Grid> {
  const places = new Map<string, number>();
  function flatten(record: Record<string, unknown>, prefix: string, cells: Cells): Cells {
    for (const [key, value] of Object.entries(record)) {
      if (isRecord(value)) {
        flatten(value, `${prefix}${key}_`, cells);
      } else {
        if (!places.has(prefix + key)) places.set(prefix + key, places.size);
        if (value === null) continue;
        const simpleList = Array.isArray(value) && value.every((item) => typeof item !== 'object');
        cells[places.get(prefix + key) ?? 0] = simpleList
          ? value.join(', ')
          : typeof value === 'object'
            ? JSON.stringify(value)
            : `${value}`;
      }
    }
    return cells;
  }
  async function* rows() {
    for await (const record of jsonRecords(file)) {
      if (!isRecord(record))
        throw new ShoptalkError('bad-file', `${file.name} must hold JSON objects, one for each row.`);
      yield flatten(record, '', []);
    }
  }
  const cells = await writeGrid(bench, file.name, rows());
  return { ...cells, names: [...places.keys()].slice(0, cells.width) };
}

export async function readParquet(bench: Workbench, path: string, name: string): Promise<Grid> {
  const from = `read_parquet(${literal(exactPath(path))}, hive_partitioning = false)`;
  const described = await bench.rows<[string]>(`DESCRIBE FROM ${from}`).catch(() => {
    throw new ShoptalkError('bad-file', `${name} is not a whole Parquet file. Export it again.`);
  });
  const names = described.map(([column]) => column);
  checkColumns(name, names.length);
  const texts = names.map((column, index) => `${id(column)}::VARCHAR AS c${index}`);
  return { table: await bench.create('TABLE', `SELECT ${texts} FROM ${from}`), width: names.length, names };
}
