import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import Database from 'better-sqlite3';
import { usesWal } from '../../file-header.ts';

const LOCK_WAIT_MS = 3000;

interface ReadOnlyFile {
  db: Database.Database;
  /**
   * `locked` is the usual case. A WAL database is `shared` while another program has it open, and otherwise
   * `unlocked`: locking it would create -wal and -shm files, which a read-only connection cannot remove again.
   */
  access: 'locked' | 'shared' | 'unlocked';
}

/** Needs SQLITE_USE_URI, which the worker sets. */
export function openReadOnly(path: string): ReadOnlyFile {
  const open = (parameters: string) => {
    const { host, pathname } = pathToFileURL(path);
    const uri = `file://${host && `//${host}`}${pathname}?${parameters}`;
    return new Database(uri, { readonly: true, fileMustExist: true, timeout: LOCK_WAIT_MS });
  };
  if (!usesWal(path)) return { db: open(''), access: 'locked' };
  if (!existsSync(`${path}-wal`)) return { db: open('immutable=1'), access: 'unlocked' };
  if (existsSync(`${path}-shm`)) return { db: open(''), access: 'shared' };
  const db = open(`vfs=${process.platform === 'win32' ? 'win32' : 'unix'}-none`);
  // Keeps the log's index in memory.
  db.pragma('locking_mode = EXCLUSIVE');
  return { db, access: 'unlocked' };
}
