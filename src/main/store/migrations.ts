/**
 * Format N is what the first N of these make. A released migration is never edited: add the next one, and a populated
 * store of the new format to `formats/`. Every table has a `source_id`, or cascades from one that has.
 */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE documents (
    kind TEXT NOT NULL,
    id TEXT NOT NULL,
    source_id TEXT,
    body TEXT NOT NULL,
    PRIMARY KEY (kind, id)
  ) STRICT;

  CREATE TABLE conversations (
    id TEXT PRIMARY KEY,
    source_id TEXT NOT NULL,
    title TEXT NOT NULL,
    updated_at INTEGER NOT NULL,
    deleted_at INTEGER
  ) STRICT;

  CREATE TABLE turns (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    conversation_id TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
    mode TEXT NOT NULL,
    at INTEGER NOT NULL,
    text TEXT NOT NULL,
    sentence TEXT,
    sql TEXT,
    -- Last, so that a search reads none of its pages.
    answer TEXT
  ) STRICT;
  CREATE INDEX turns_by_conversation ON turns (conversation_id, position);
  `,
];
