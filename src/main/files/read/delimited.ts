import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { text as readText } from 'node:stream/consumers';
import { CsvError, parse as parseStream, type Options } from 'csv-parse';
import { parse } from 'csv-parse/sync';
import { ShoptalkError } from '../../../shared/errors.ts';
import { literal, type Workbench } from '../workbench.ts';
import { exactPath, gridColumns, writeGrid, type Cells, type Grid } from './grid.ts';
import { checkColumns } from './limits.ts';
import type { TextFile } from './text.ts';

const HEAD_BYTES = 128_000;
const HEAD_ROWS = 200;
const LARGE_BYTES = 1_000_000;
/** Where two fit equally well, the comma is the one that also turns up inside values. */
const SEPARATORS = ['\t', ';', '|', ','];

const forgiving = (delimiter: string): Options => ({
  delimiter,
  bom: true,
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  ltrim: delimiter !== '\t',
});

function firstRows(head: string, separator: string): string[][] {
  return parse(head, { ...forgiving(separator), skip_records_with_error: true, to: HEAD_ROWS });
}

/** The separator that splits the most rows, and the most of them into the same number of fields. */
function findSeparator(head: string): string {
  const declared = /^"?sep=([^\w\\^\]])"?[\r\n]/i.exec(head)?.[1];
  const scores = SEPARATORS.map((separator) => {
    const rows = head.includes(separator) ? firstRows(head, separator).filter((row) => row.some(Boolean)) : [];
    const split = rows.filter((row) => row.length > 1);
    const sameWidth = Math.max(
      0,
      ...Map.groupBy(split, (row) => row.length)
        .values()
        .map(({ length }) => length),
    );
    return split.length * 4 > rows.length ? split.length + sameWidth : 0;
  });
  return declared ?? SEPARATORS[scores.indexOf(Math.max(1, ...scores))] ?? ',';
}

/** DuckDB is many times faster than the forgiving parser, and gives up on whatever is irregular. */
async function loadRegular(
  bench: Workbench,
  path: string,
  separator: string,
  width: number,
): Promise<string | undefined> {
  const columns = gridColumns(width).map((column) => `${column}: 'VARCHAR'`);
  // In parallel, it cannot both pad short rows and read line breaks inside quotes.
  for (const parallel of [true, false]) {
    try {
      return await bench.create(
        'TABLE',
        `FROM read_csv(${literal(exactPath(path))}, auto_detect = false, header = false, delim = ${literal(separator)},
          quote = '"', escape = '"', null_padding = true, parallel = ${parallel}, hive_partitioning = false, columns = {${columns}})`,
      );
    } catch (error) {
      if (!/^(Invalid Input|Not implemented|Conversion)|CSV/i.test((error as Error).message)) throw error;
    }
  }
  return undefined;
}

async function* forgivingRows({ name, path }: TextFile, separator: string): AsyncGenerator<Cells> {
  const unclosed = (row: number) =>
    new ShoptalkError('bad-file', `In ${name}, a quotation mark in row ${row} is never closed. Close or remove it.`);
  // A stray quote swallows the lines after it, up to the opening quote of some other field.
  const swallowed = new RegExp(`^"[^"]*[\\r\\n]([^"]*[${separator}])?"[^"]`);
  const rows: AsyncIterable<string[]> = pipeline(createReadStream(path), parseStream(forgiving(separator)), () => {});
  let rowNumber = 0;
  try {
    for await (const cells of rows) {
      rowNumber++;
      if (cells.some((cell) => swallowed.test(cell))) throw unclosed(rowNumber);
      yield cells;
    }
  } catch (error) {
    throw error instanceof CsvError ? unclosed(Number(error.records) + 1) : error;
  }
}

export async function readDelimited(bench: Workbench, file: TextFile): Promise<Grid> {
  const head = await readText(createReadStream(file.path, { end: HEAD_BYTES }));
  if (head.split('\0').length > head.length / 20 + 2) {
    throw new ShoptalkError(
      'bad-file',
      `${file.name} is not text that can be read as a table. Save it as CSV UTF-8 or XLSX.`,
    );
  }
  const separator = findSeparator(head);
  const rows = firstRows(head, separator);
  const width = Math.max(1, ...rows.map((row) => row.length));
  checkColumns(file.name, Math.max(0, ...rows.map((row) => row.findLastIndex(Boolean) + 1)));

  const regular = (await stat(file.path)).size > LARGE_BYTES && !head.includes(`${separator} "`);
  const table = regular ? await loadRegular(bench, file.path, separator, width) : undefined;
  // DuckDB leaves out empty lines.
  const kept = table ? rows.filter((row) => row.length > 1 || row[0]) : rows;
  const cells = table ? { table, width } : await writeGrid(bench, file.name, forgivingRows(file, separator));
  return { ...cells, separator, fieldCounts: kept.map((row) => row.length) };
}
