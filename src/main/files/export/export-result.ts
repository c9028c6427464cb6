import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { ShoptalkError } from '../../../shared/errors.ts';
import type { ExportFormat } from '../../../shared/files.ts';
import { explainFullDisk } from '../disk-errors.ts';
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

/** Returns the number of rows. The file appears only when it is whole, so a failure leaves an older one as it was. */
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
  const partial = `${path}.${randomUUID().slice(0, 8)}.partial`;
  try {
    const file = createWriteStream(partial, { highWaterMark: 1 << 20 });
    await pipeline(await chunksOf({ columns, batches: counted() }, format), file, { signal });
    await rename(partial, path);
    return rowCount;
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    const { code = '' } = error as NodeJS.ErrnoException;
    if (!/^E(BUSY|PERM|ACCES|NOENT|ROFS|ISDIR|NOTDIR)$/.test(code)) throw explainFullDisk(error);
    throw new ShoptalkError(
      'cannot-write',
      `${path} cannot be written (${code}). Close it if it is open in another program, or choose another folder.`,
    );
  }
}
