import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import type { z } from 'zod';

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
  /** Removes everything that was derived from a source. */
  forgetSource(sourceId: string): void;
  close(): void;
}

export function openStore(home: string): Store {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const db = new Database(join(home, 'shoptalk.db'));
  db.pragma('journal_mode = WAL');
  db.exec(
    'CREATE TABLE IF NOT EXISTS documents (kind TEXT, id TEXT, source_id TEXT, body TEXT NOT NULL, PRIMARY KEY (kind, id))',
  );
  return {
    collection(kind, schema) {
      const read = (body: unknown) => schema.parse(JSON.parse(body as string));
      return {
        get(id) {
          const body = db.prepare('SELECT body FROM documents WHERE kind = ? AND id = ?').pluck().get(kind, id);
          return body === undefined ? undefined : read(body);
        },
        list: (sourceId) =>
          db
            .prepare(
              'SELECT body FROM documents WHERE kind = @kind AND (@source IS NULL OR source_id = @source) ORDER BY rowid',
            )
            .pluck()
            .all({ kind, source: sourceId ?? null })
            .map(read),
        put: (id, value, sourceId) =>
          void db
            .prepare('INSERT INTO documents VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET body = excluded.body')
            .run(kind, id, sourceId ?? null, JSON.stringify(value)),
        delete: (id) => void db.prepare('DELETE FROM documents WHERE kind = ? AND id = ?').run(kind, id),
      };
    },
    forgetSource: (sourceId) => void db.prepare('DELETE FROM documents WHERE source_id = ?').run(sourceId),
    close: () => void db.close(),
  };
}
