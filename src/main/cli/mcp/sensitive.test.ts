import { expect, test } from 'vitest';
import { refuseSensitive } from './sensitive.ts';

const catalog = {
  dialect: 'duckdb',
  tables: [
    { path: ['logins'], columns: [{ name: 'name' }, { name: 'Password', sensitive: true }] },
    { path: ['sales'], columns: [{ name: 'net' }] },
  ],
};

test.each([
  'SELECT lower("PASSWORD") AS word FROM logins',
  'WITH t(a, b) AS (SELECT * FROM logins) SELECT b FROM t',
  'SELECT l FROM logins l',
  'SELECT to_json(logins) FROM main.logins',
  'SELECT b FROM logins l(a, b)',
  "SELECT lower(COLUMNS('^P')) AS word FROM logins",
  'SELECT #2 AS word FROM logins',
])('refuses %s', (sql) => {
  expect(() => refuseSensitive(sql, catalog)).toThrow('without Password');
});

test.each(['SELECT name, count(*), 2 * 3 FROM logins GROUP BY name', 'SELECT * FROM sales'])('allows %s', (sql) => {
  expect(() => refuseSensitive(sql, catalog)).not.toThrow();
});
