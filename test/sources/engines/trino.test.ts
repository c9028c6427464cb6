import { expect } from 'vitest';
import { startTrino } from '../../support/database-servers.ts';
import { engineSuite } from './engine-suite.ts';

engineSuite(
  'Trino',
  {
    dialect: 'trino',
    lacks: ['keys', 'schemas'],
    also: {
      async 'without a schema in the URL, all are listed'(app, { url }) {
        const { tables } = await (await app.open(url.replace('/default', ''))).catalog();
        expect(tables.map(({ name }) => name)).toEqual(expect.arrayContaining(['archive.orders', 'default.orders']));
      },
      async 'a wrong catalog is named'(app, { url }) {
        await expect(app.open(url.replace('/store', '/typo'))).rejects.toMatchObject({ code: 'bad-database' });
      },
    },
    start: startTrino,
    after: [
      'CREATE SCHEMA archive',
      'CREATE TABLE archive.orders (id integer)',
      "COMMENT ON TABLE customers IS 'People who buy'",
    ],
    exact: [
      ['9223372036854775807', 'integer', '9223372036854775807'],
      ["DECIMAL '12345678901234567890.12345'", 'decimal', '12345678901234567890.12345'],
      ["REAL '0.1'", 'float', 0.1],
      ["TIMESTAMP '2025-06-01 12:00:00.123456789 +02:00'", 'timestamp', '2025-06-01 12:00:00.123456789 +02:00'],
      [`JSON '{"a":9007199254740993}'`, 'text', '{"a":9007199254740993}'],
      ["X'00ff'", 'binary', '0x00ff'],
      ['ARRAY[1, 2]', 'text', '[1,2]'],
      ['true', 'boolean', true],
    ],
    writes: [
      'CREATE TABLE copied AS SELECT * FROM orders',
      'EXPLAIN ANALYZE INSERT INTO digits VALUES (1)',
      'ALTER TABLE digits RENAME TO other',
      'DROP VIEW large_orders',
      "EXECUTE IMMEDIATE 'DROP TABLE digits'",
    ],
    escapes: [
      'COMMIT',
      "SET SESSION query_max_run_time = '1h'",
      "CALL system.runtime.kill_query('x', 'y')",
      "SELECT * FROM TABLE(store.system.query(query => 'SELECT 1'))",
    ],
    running:
      "SELECT count(*) FROM system.runtime.queries WHERE state NOT IN ('FINISHED', 'FAILED') AND query LIKE 'SELECT sum%endless_marker%'",
  },
  Boolean(process.env.SHOPTALK_TEST_TRINO),
);
