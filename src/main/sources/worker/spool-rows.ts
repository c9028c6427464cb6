import { closeSync, openSync, writeFileSync } from 'node:fs';
import type { Cell, ResultColumn } from '../../../shared/cells.ts';
import { ShoptalkError } from '../../../shared/errors.ts';
import type { Block } from '../results/spool-file.ts';
import type { CallContext } from '../rpc/messages.ts';
import { execute, type Job } from './execute.ts';

export const FIRST_ROWS = 1000;
/** Rows that hold pictures or documents fill a message long before there are a thousand. */
const FIRST_BYTES = 16_000_000;
/** Small, because a page of sorted rows parses a block for each row. */
const BLOCK_ROWS = 128;
const MAX_BYTES = 4e9;
const REPORT_MS = 50;

export interface SpoolReport {
  /** Only in the first report. */
  first?: { columns: ResultColumn[]; rows: Cell[][] };
  /** Those written since the last report. */
  blocks: Block[];
}

function writing<Value>(work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error;
    throw new ShoptalkError(
      'disk-full',
      'The disk is too full to hold this result. Free some space, or ask for fewer rows.',
    );
  }
}

/** Copies a query's rows to a file, so that the source is released as soon as they have been read. */
export async function spoolRows(
  { sql, path, ...job }: Job & { sql: string; path: string },
  { signal, progress }: CallContext<SpoolReport>,
): Promise<SpoolReport> {
  const file = writing(() => openSync(path, 'w', 0o600));
  let report: SpoolReport = { first: { columns: [], rows: [] }, blocks: [] };
  let [firstRow, offset, reportedAt] = [0, 0, 0];
  try {
    for await (const { columns, rows } of execute(sql, job, signal)) {
      const { first } = report;
      if (first) first.columns = columns;
      for (let start = 0; start < rows.length; start += BLOCK_ROWS) {
        const part = rows.slice(start, start + BLOCK_ROWS);
        const bytes = Buffer.from(JSON.stringify(part));
        if (offset < FIRST_BYTES) first?.rows.push(...part.slice(0, FIRST_ROWS - first.rows.length));
        writing(() => writeFileSync(file, bytes));
        report.blocks.push({ firstRow, rows: part.length, offset, bytes: bytes.length });
        firstRow += part.length;
        offset += bytes.length;
      }
      if (offset > MAX_BYTES) {
        throw new ShoptalkError('result-too-large', 'This result is larger than 4 GB. Ask for fewer rows or columns.');
      }
      if (first ? firstRow > first.rows.length : performance.now() - reportedAt > REPORT_MS) {
        await progress(report);
        report = { blocks: [] };
        reportedAt = performance.now();
      }
    }
    return report;
  } finally {
    closeSync(file);
  }
}
