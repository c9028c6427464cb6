import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import type { z } from 'zod';
import { Conversations } from './conversations.ts';
import { copiesOf, copyDatabase, explained, openDatabase, withClosing, type Connection } from './database.ts';

/** Small JSON documents of one kind. Those put with a `sourceId` are removed with that source. */
export interface Collection<Value> {
  get(id: string): Value | undefined;
  /** Oldest first. */
  list(sourceId?: string): Value[];
  put(id: string, value: Value, sourceId?: string): void;
  delete(id: string): void;
}

export interface Store {
  collection<Schema extends z.ZodType>(kind: string, schema: Schema): Collection<z.output<Schema>>;
  conversations: Conversations;
  /** All or nothing, and no other process writes meanwhile: for reading a document, changing it and putting it back. */
  transaction<Value>(work: () => Value): Value;
  /** Removes everything that was derived from a source. */
  forgetSource(sourceId: string): void;
  /** Writes a copy that holds nothing deleted. */
  copyTo(path: string): void;
  /** Takes the contents of another store's file of the newest format. Other processes see them at once. */
  replaceWith(path: string): void;
  close(): void;
}

export function openStore(home: string): Store {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const path = join(home, 'shoptalk.db');
  const db = openDatabase(path);
  return {
    collection: (kind, schema) => collectionOf(db, kind, schema),
    conversations: new Conversations(db),
    transaction: (work) => explained(path, () => db.transaction(work).immediate()),
    forgetSource: (sourceId) =>
      explained(path, () => {
        eraseSource(db, sourceId);
        for (const copy of copiesOf(path)) withClosing(new Database(copy), (older) => eraseSource(older, sourceId));
      }),
    copyTo: (target) =>
      explained(target, () => {
        copyDatabase(path, target);
        withClosing(openDatabase(target), (copy) =>
          copy.exec('DELETE FROM conversations WHERE deleted_at IS NOT NULL'),
        );
      }),
    replaceWith: (other) => explained(path, () => replaceRows(db, other)),
    close: () => void db.close(),
  };
}

function collectionOf<Schema extends z.ZodType>(
  db: Connection,
  kind: string,
  schema: Schema,
): Collection<z.output<Schema>> {
  const read = (where: string, values: object) =>
    explained(db.name, () =>
      db
        .prepare<object, string>(`SELECT body FROM documents WHERE kind = @kind AND ${where} ORDER BY rowid`)
        .pluck()
        .all({ kind, ...values }),
    ).map((body) => schema.parse(JSON.parse(body)));
  const write = (sql: string, ...values: unknown[]) =>
    void explained(db.name, () => db.prepare(sql).run(kind, ...values));
  return {
    get: (id) => read('id = @id', { id })[0],
    list: (sourceId) => read('(@sourceId IS NULL OR source_id = @sourceId)', { sourceId: sourceId ?? null }),
    put: (id, value, sourceId) =>
      write(
        `INSERT INTO documents VALUES (?, ?, ?, ?)
         ON CONFLICT DO UPDATE SET body = excluded.body, source_id = coalesce(excluded.source_id, source_id)`,
        id,
        sourceId ?? null,
        JSON.stringify(value),
      ),
    delete: (id) => write('DELETE FROM documents WHERE kind = ? AND id = ?', id),
  };
}

/** Works on a store of any format, and leaves the rows neither in free pages nor in the log. */
function eraseSource(db: Connection, sourceId: string): void {
  const tables = db
    .prepare<[], string>(
      `SELECT tables.name FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
       WHERE tables.type = 'table' AND columns.name = 'source_id'`,
    )
    .pluck()
    .all();
  db.pragma('secure_delete = ON');
  db.transaction(() => {
    for (const table of tables) db.prepare(`DELETE FROM ${table} WHERE source_id = ?`).run(sourceId);
  }).immediate();
  if (!db.inTransaction) db.pragma('wal_checkpoint(TRUNCATE)');
}

function replaceRows(db: Connection, otherPath: string): void {
  const tables = db.prepare<[], string>("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
  db.prepare('ATTACH ? AS other').run(otherPath);
  try {
    db.transaction(() => {
      db.pragma('defer_foreign_keys = ON');
      for (const table of tables) db.exec(`DELETE FROM main.${table}`);
      for (const table of tables) db.exec(`INSERT INTO main.${table} SELECT * FROM other.${table} ORDER BY rowid`);
    }).immediate();
  } finally {
    db.exec('DETACH other');
  }
}
