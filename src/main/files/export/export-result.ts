import { createWriteStream } from 'node:fs';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { ExportFormat } from '../../../shared/files.ts';
import { writeWhole } from '../write-whole.ts';
import { csvChunks } from './csv.ts';
import { jsonChunks } from './json.ts';
import type { ResultRows } from './rows.ts';

/** Plain CSV for a pipe. The stream is left open. */
export function writeCsv(rows: ResultRows, output: Writable): Promise<void> {
  return pipeline(csvChunks(rows, false), output, { end: false });
}

async function chunksOf(rows: ResultRows, format: ExportFormat): Promise<AsyncIterable<string | Uint8Array>> {
  if (format === 'xlsx') return (await import('./xlsx.ts')).xlsxChunks(rows);
  return format === 'csv' ? csvChunks(rows, true) : jsonChunks(rows);
}

/** Returns the number of rows.  */
export async function exportResult(
  { columns, batches }: ResultRows,
  format: ExportFormat,
  path: string,
  signal?: AbortSignal,
): Promise<number> {
  let rowCount = 0;
  async function* counted() {
    for await (const rows of batches) {
      rowCount += rows.length;
      yield rows;
    }
  }
  const chunks = await chunksOf({ columns, batches: counted() }, format);
  await writeWhole(path, (partial) =>
    pipeline(chunks, createWriteStream(partial, { highWaterMark: 1 << 20 }), { signal }),
  );
  return rowCount;
}
