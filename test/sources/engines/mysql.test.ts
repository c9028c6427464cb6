import { expect } from 'vitest';
import { startMysql } from '../../support/database-servers.ts';
import { engineSuite } from './engine-suite.ts';

engineSuite('MariaDB or MySQL', {
  dialect: 'mysql',
  lacks: ['schemas'],
  start: startMysql,
  also: {
    async 'without a database in the URL, all are listed'(app, { url }) {
      const source = await app.open(url.replace('/store', ''));
      expect((await source.catalog()).tables.map(({ name }) => name)).toContain('store.orders');
      expect(await source.probe('SELECT f FROM store.flags')).toEqual([[1]]);
    },
    async 'a wrong password and a wrong database are told apart'(app, { url }) {
      await expect(app.open(url.replace('@', 'x@'))).rejects.toMatchObject({ code: 'bad-password' });
      await expect(app.open(`${url}_typo`)).rejects.toMatchObject({ code: 'bad-database' });
    },
  },
  after: [
    `ALTER TABLE customers COMMENT 'People who buy'; ALTER TABLE digits ENGINE = MyISAM;
     CREATE TABLE flags (f BIT(1), t TIME); INSERT INTO flags VALUES (1, '838:59:59');
     SET GLOBAL sql_mode = 'ANSI_QUOTES,NO_BACKSLASH_ESCAPES'`,
  ],
  exact: [
    ['18446744073709551615', 'integer', '18446744073709551615'],
    ['12345678901234567890.12345', 'decimal', '12345678901234567890.12345'],
    ['19.90', 'decimal', 19.9],
    ["DATE '2025-03-04'", 'date', '2025-03-04'],
    ["TIMESTAMP '2025-06-01 12:00:00.123456'", 'timestamp', '2025-06-01 12:00:00.123456'],
    [`json_extract('[9007199254740993]', '$')`, 'text', '[9007199254740993]'],
    ["unhex('00ff')", 'binary', '0x00ff'],
    ['(SELECT f FROM flags)', 'integer', 1],
    ['(SELECT t FROM flags)', 'text', '838:59:59'],
    [`concat("it\\"s; ?", '🫖')`, 'text', 'it"s; ?🫖'],
  ],
  writes: [
    'DELETE FROM digits',
    'TRUNCATE digits',
    'RENAME TABLE digits TO other',
    "REPLACE INTO customers (id, name) VALUES (1, 'x')",
    '/*!50000 DELETE FROM orders */',
    'SET STATEMENT tx_read_only = 0 FOR DELETE FROM digits RETURNING d',
    'SET STATEMENT tx_read_only = 0 FOR DROP TABLE digits',
    'BEGIN NOT ATOMIC SET tx_read_only = 0; COMMIT; DELETE FROM orders; SELECT 1; END',
    "SELECT '\\''; DELETE FROM orders; -- '",
    'SELECT 1--1; DELETE FROM orders',
  ],
  escapes: [
    'SET SESSION TRANSACTION READ WRITE',
    "SELECT * FROM orders INTO OUTFILE '$FILE'",
    "SELECT 1 INTO/**/DUMPFILE '$FILE'",
    "SELECT 1e0INTO OUTFILE '$FILE'",
    "SELECT \\NINTO OUTFILE '$FILE'",
    "SELECT @a. INTO OUTFILE '$FILE'",
    "SELECT 1 /*!50000 INTO OUTFILE '$FILE' */",
    "SELECT 1 /*M! INTO OUTFILE '$FILE' */",
    "SELECT load_file('$FILE')",
    "SELECT get_lock('a', 1)",
    'SELECT * FROM orders LOCK IN SHARE MODE',
    'SELECT @a := 1',
    'LOCK TABLES orders WRITE',
    'KILL connection_id()',
  ],
  running:
    "SELECT count(*) FROM information_schema.processlist WHERE info LIKE '%endless_marker%' AND id <> connection_id()",
  async dropConnections({ admin }) {
    const others = await admin(
      "SELECT id FROM information_schema.processlist WHERE user = 'owner' AND id <> connection_id()",
    );
    await Promise.allSettled(others.map(([id]) => admin(`KILL ${id}`)));
  },
});
