import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { hasRowsBehind, queryBehind } from './drill.ts';

const db = new Database(':memory:');
db.exec(`
  CREATE TABLE people (id INTEGER, name TEXT, city TEXT);
  CREATE TABLE sales (id INTEGER, person_id INTEGER, day TEXT, amount REAL);
  INSERT INTO people VALUES (1, 'Ann', 'St John''s'), (2, 'Ann', NULL), (3, 'Bo \\ "B"', 'St John''s');
  INSERT INTO sales VALUES (1, 1, '2026-01-05', 1.5), (2, 1, '2026-02-01', 2), (3, 2, '2026-02-01', 4),
    (4, 3, '2026-02-09', 8), (5, 3, '2025-02-09', 16), (6, 3, '2026-01-05', 1.5);
`);
const table = (name, columns) => ({ name, path: [name], columns: columns.split(' ').map((one) => ({ name: one })) });
const catalog = {
  dialect: 'sqlite',
  tables: [table('people', 'id name city'), table('sales', 'id person_id day amount')],
};
const rowsOf = (sql) => db.prepare(sql).raw().all();
const behind = (sql, row, dialect = 'sqlite') => queryBehind(sql, row, { ...catalog, dialect }, async (q) => rowsOf(q));
const JOINED = 'FROM sales s JOIN people p ON p.id = s.person_id';

test.each([
  'SELECT sum(amount) FROM sales WHERE id > 2 OR id = 1',
  'SELECT total(amount) FROM sales',
  `SELECT city, sum(amount) ${JOINED} WHERE s.id > 2 OR s.id = 1 GROUP BY city`,
  `SELECT p.city, sum(amount) ${JOINED} GROUP BY city`,
  `SELECT name, sum(amount) AS spent ${JOINED} GROUP BY p.id HAVING spent > 1 ORDER BY spent DESC LIMIT 3`,
  `SELECT upper(name), max(day), sum(amount) ${JOINED} GROUP BY name`,
  "SELECT strftime('%Y-%m', day) AS month, sum(amount) FROM sales WHERE month > '2026' GROUP BY month",
  'SELECT substr(day, 1, 4) AS day, sum(amount) FROM sales GROUP BY day',
  'SELECT amount > 3, person_id, sum(amount) FROM sales GROUP BY 1, 2',
  'SELECT amount, sum(amount) FROM sales GROUP BY amount',
  'SELECT day, rank() OVER (ORDER BY sum(amount)), sum(amount) FROM sales GROUP BY day',
  'WITH big AS (SELECT * FROM sales WHERE amount > 1.5) SELECT day, sum(amount) FROM big GROUP BY day',
])('the rows behind each row add up to it: %s', async (sql) => {
  expect(hasRowsBehind(sql, catalog)).toBe(true);
  const rows = rowsOf(sql);
  expect(rows.length).toBeGreaterThan(0);
  for (const row of rows) {
    const found = db.prepare(await behind(sql, row)).all();
    expect(found.reduce((sum, { amount }) => sum + amount, 0)).toBe(row.at(-1));
  }
});

test.each([
  'SELECT * FROM sales',
  'SELECT id, sum(amount) OVER () FROM sales',
  'SELECT id, (SELECT count(*) FROM sales) FROM people',
  'SELECT count(*) FROM sales UNION SELECT count(*) FROM people',
  'SELECT day, count(*) FROM sales GROUP BY ROLLUP (day)',
  'not SQL at all',
])('nothing lies behind %s', (sql) => expect(hasRowsBehind(sql, { ...catalog, dialect: 'postgresql' })).toBe(false));

test('groups that look alike are not guessed between', async () => {
  const sql = 'SELECT name, count(*) FROM people GROUP BY id';
  await expect(behind(sql, ['Ann', 1])).rejects.toThrow('Several groups');
});

test("a cell stays text in each dialect's query", async () => {
  const sql = 'SELECT city, count(*) FROM people GROUP BY city';
  expect(await behind(sql, ["a\\' OR 1=1", 1], 'mysql')).toMatch(/city = 'a\\\\('|\\)' OR 1=1'$/);
  expect(await behind('SELECT TOP 3 city, count(*) FROM people GROUP BY city', ['Łódź', 1], 'tsql')).toBe(
    "SELECT * FROM people WHERE city = N'Łódź'",
  );
  expect(await behind('SELECT city, count(*) FROM people GROUP BY ALL', [null, 1], 'duckdb')).toBe(
    'SELECT * FROM people WHERE city IS NULL',
  );
});
