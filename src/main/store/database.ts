import { readdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { ShoptalkError } from '../../shared/errors.ts';
import { MIGRATIONS } from './migrations.ts';

export type Connection = Database.Database;

/** Puts SQLite's failures on one of our own files in words that say what to do. */
export function explainedFailure(path: string, cause: unknown): unknown {
  const code = cause instanceof Database.SqliteError ? cause.code : '';
  const failure = (name: string, message: string) => new ShoptalkError(name, message, { cause });
  if (code === 'SQLITE_FULL')
    return failure('disk-full', 'The disk is full, so this was not saved. Free some space and try again.');
  if (code.startsWith('SQLITE_BUSY'))
    return failure('store-busy', 'Another copy of Shoptalk is busy with the workspace. Try again in a moment.');
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(code))
    return failure('store-damaged', `${path} is damaged. Move it aside, start again and restore a backup.`);
  if (/^SQLITE_(IOERR|READONLY|CANTOPEN)/.test(code))
    return failure('store-unwritable', `${path} cannot be written. Check that the disk has space and is writable.`);
  return cause;
}

export function explained<Value>(path: string, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    throw explainedFailure(path, error);
  }
}

/** Opens a store's file at the newest format. Several processes may do so at once. */
export function openDatabase(path: string, migrations = MIGRATIONS): Connection {
  return explained(path, () => {
    const db = new Database(path);
    try {
      const isCurrent = formatOf(db, migrations) === migrations.length;
      switchToWriteAheadLog(db);
      db.pragma('secure_delete = ON');
      if (!isCurrent) migrate(db, migrations);
      return db;
    } catch (error) {
      db.close();
      throw error;
    }
  });
}

/** Of two processes that switch a new file at once, SQLite fails one without waiting. That one waits here. */
function switchToWriteAheadLog(db: Connection): void {
  try {
    db.pragma('journal_mode = WAL');
  } catch {
    db.exec('BEGIN IMMEDIATE; ROLLBACK; PRAGMA journal_mode = WAL');
  }
}

function formatOf(db: Connection, migrations: readonly string[]): number {
  const format = db.pragma('user_version', { simple: true }) as number;
  if (format <= migrations.length) return format;
  throw new ShoptalkError(
    'store-newer',
    `This workspace was saved by a newer Shoptalk (format ${format}; this one reads up to ${migrations.length}). Update Shoptalk to open it. Nothing was changed.`,
  );
}

/** One transaction, so that a kill leaves the old format whole. The format is read again once the lock is held. */
function migrate(db: Connection, migrations: readonly string[]): void {
  db.transaction(() => {
    const format = formatOf(db, migrations);
    if (format > 0 && format < migrations.length) copyDatabase(db.name, `${db.name}.before-format-${format + 1}`);
    for (const migration of migrations.slice(format)) db.exec(migration);
    db.pragma(`user_version = ${migrations.length}`);
  }).immediate();
}

/** Copies what is committed. The copy appears whole or not at all. */
export function copyDatabase(path: string, target: string): void {
  const partial = `${target}.partial`;
  try {
    rmSync(partial, { force: true });
    withClosing(new Database(path, { readonly: true }), (reader) => reader.prepare('VACUUM INTO ?').run(partial));
    renameSync(partial, target);
  } finally {
    rmSync(partial, { force: true });
  }
}

export function withClosing(db: Connection, work: (db: Connection) => unknown): void {
  try {
    work(db);
  } finally {
    db.close();
  }
}

/** The copies that were made before migrations. */
export function copiesOf(path: string): string[] {
  return readdirSync(dirname(path))
    .filter((name) => name.startsWith(basename(path)) && /\.before-format-\d+$/.test(name))
    .map((name) => join(dirname(path), name));
}
