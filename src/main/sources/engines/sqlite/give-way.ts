import Database from 'better-sqlite3';
import { ShoptalkError } from '../../../../shared/errors.ts';
import { usesWal } from '../../file-header.ts';

/** Two checks in a row end the query, well inside the five seconds that a writer usually waits. */
const CHECK_MS = 1000;

/** A writer that is waiting to commit keeps new readers out. */
function isWriterWaiting(path: string): boolean {
  try {
    if (usesWal(path)) return false;
    const db = new Database(path, { readonly: true, timeout: 0 });
    try {
      db.pragma('schema_version');
    } finally {
      db.close();
    }
    return false;
  } catch (error) {
    return error instanceof Database.SqliteError && error.code === 'SQLITE_BUSY';
  }
}

/** Outside WAL mode a reader blocks every commit. A failed question is better than a failed sale, so ours gives way. */
export function giveWayToWriters(path: string, query: AbortController): NodeJS.Timeout {
  let checks = 0;
  return setInterval(() => {
    checks = isWriterWaiting(path) ? checks + 1 : 0;
    if (checks < 2) return;
    const message = `The query gave way to another program that is writing to ${path}. Try again in a moment.`;
    query.abort(new ShoptalkError('source-locked', message));
  }, CHECK_MS);
}
