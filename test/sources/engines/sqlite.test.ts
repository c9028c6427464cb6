import { join } from 'node:path';
import Database from 'better-sqlite3';
import { engineSuite } from './engine-suite.ts';

// The suite also connects from this process, where the worker's setting does not reach.
process.env.SQLITE_USE_URI = '1';

engineSuite('SQLite', {
  dialect: 'sqlite',
  lacks: ['comments', 'schemas'],
  async start(folder) {
    const url = join(folder, 'café 100% #1?.db');
    return { url, admin: async (sql) => (new Database(url).exec(sql).close(), []) };
  },
  exact: [
    ['9223372036854775807', 'integer', '9223372036854775807'],
    ['0.1 + 0.2', 'float', 0.30000000000000004],
    ['1e999', 'float', 'Infinity'],
    ["'2025-06-01 12:00:00.123+02:00'", 'timestamp', '2025-06-01 12:00:00.123+02:00'],
    ["json_object('a', 9007199254740993)", 'text', '{"a":9007199254740993}'],
    ["x'00ff'", 'binary', '0x00ff'],
    ['NULL', 'null', null],
  ],
  writes: [
    'DELETE FROM orders RETURNING id',
    "REPLACE INTO customers (id, name) VALUES (1, 'x')",
    "WITH x AS (SELECT 1) UPDATE 'orders' SET total = 0",
    'CREATE TEMP TABLE orders AS SELECT 1',
    'PRAGMA user_version = 7',
    "SELECT 1 AS [']; DELETE FROM orders; --']",
  ],
  escapes: [
    "ATTACH '$FILE' AS other",
    "VACUUM INTO '$FILE'",
    'PRAGMA query_only = OFF',
    'EXPLAIN PRAGMA writable_schema = ON',
    'BEGIN EXCLUSIVE',
    "SELECT load_extension('$FILE')",
    'SELECT * FROM pragma_optimize',
  ],
});
