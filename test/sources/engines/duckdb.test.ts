import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { engineSuite } from './engine-suite.ts';

process.env.TZ = 'Europe/London';

engineSuite('DuckDB', {
  dialect: 'duckdb',
  async start(folder) {
    const url = join(folder, 'store.duckdb');
    async function admin(sql: string) {
      const instance = await DuckDBInstance.create(url);
      const connection = await instance.connect();
      await connection.run(sql);
      connection.closeSync();
      instance.closeSync();
      return [];
    }
    return { url, admin };
  },
  after: [
    "CREATE SCHEMA archive; CREATE TABLE archive.orders (id INTEGER); CREATE SEQUENCE numbers; CREATE TABLE noted (n INTEGER); COMMENT ON TABLE customers IS 'People who buy'",
  ],
  exact: [
    ['170141183460469231731687303715884105727', 'integer', '170141183460469231731687303715884105727'],
    ['12345678901234567890.12345::DECIMAL(38, 5)', 'decimal', '12345678901234567890.12345'],
    ['19.90::DECIMAL(10, 2)', 'decimal', 19.9],
    ['0.1::FLOAT', 'float', 0.1],
    ["TIMESTAMP '2025-06-01 12:00:00.123456'", 'timestamp', '2025-06-01 12:00:00.123456'],
    ["TIMESTAMPTZ '2025-06-01 12:00:00+00'", 'timestamp', '2025-06-01 13:00:00+01'],
    ["TIMESTAMPTZ '2025-01-01 12:00:00+00'", 'timestamp', '2025-01-01 12:00:00+00'],
    [`'{"a":9007199254740993}'::JSON`, 'text', '{"a":9007199254740993}'],
    ["'\\x00\\xFF'::BLOB", 'binary', '0x00ff'],
    ['[1, 2]', 'text', '[1, 2]'],
    ['true', 'boolean', true],
    [
      '(SELECT "1" FROM (PIVOT (FROM orders SELECT customer_id, total) ON customer_id USING sum(total)))',
      'decimal',
      30.75,
    ],
  ],
  writes: [
    'TRUNCATE orders',
    'EXPLAIN ANALYZE DELETE FROM orders',
    "SELECT nextval('numbers')",
    'CREATE TEMP TABLE orders AS SELECT 1',
  ],
  escapes: [
    "COPY orders TO '$FILE'",
    "EXPORT DATABASE '$FILE'",
    "ATTACH '$FILE' AS other",
    "SELECT * FROM read_text('$FILE')",
    "FROM '$FILE.csv'",
    "SELECT * FROM query('SELECT 1')",
    'SET enable_external_access = true',
    'PRAGMA enable_profiling',
    'FROM checkpoint()',
    'LOAD json',
  ],
});
