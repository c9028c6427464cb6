import { statSync } from 'node:fs';
import { ShoptalkError } from '../../shared/errors.ts';

/** Changes whenever the file is written or replaced. Empty where there is no such file. */
export function fileStamp(path: string): string {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return stats ? `${stats.ino}:${stats.size}:${stats.mtimeNs}:${stats.ctimeNs}` : '';
}

/** The stamp of a database together with its write-ahead log, by SQLite's name for that or DuckDB's. */
export function databaseStamp(path: string): string {
  const stamp = fileStamp(path);
  if (!stamp) {
    throw new ShoptalkError(
      'source-missing',
      `${path} is not there. If it was moved or renamed, open it from its new place.`,
    );
  }
  return `${stamp} ${fileStamp(`${path}-wal`)} ${fileStamp(`${path}.wal`)}`;
}
