import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { afterAll, expect, test } from 'vitest';
import { createApp } from '../../src/main/app/app.ts';
import type { Catalog } from '../../src/shared/catalog.ts';
import { numbers, sourceApp } from './source-app.ts';

const WAIT = 60_000;
const app = sourceApp();
afterAll(app.remove);

const joinsOf = ({ joins }: Catalog) =>
  joins
    .map(({ from, to, inferred }) => `${from.table}.${from.columns} ${inferred ? '~' : '='} ${to.table}.${to.columns}`)
    .sort();

test('joins are inferred from names, only where the data agrees, and faulty declared keys are mended', async () => {
  const source = await app.openSqlite(`
    CREATE TABLE tbl_customers (id INTEGER PRIMARY KEY, manager_id INTEGER);
    CREATE TABLE countries (code TEXT PRIMARY KEY);
    CREATE TABLE products (product_id INTEGER PRIMARY KEY, old_code INTEGER);
    CREATE TABLE stores (id INTEGER PRIMARY KEY);
    CREATE TABLE sales (id INTEGER PRIMARY KEY, BillingCustomerID INTEGER, country TEXT, store_id INTEGER, quantity INTEGER,
      product_id INTEGER REFERENCES products (old_code));
    CREATE TABLE returns (sale INTEGER REFERENCES SALES (missing), clerk INTEGER REFERENCES nowhere (id));
    INSERT INTO tbl_customers VALUES (1, NULL), (2, 1);
    INSERT INTO countries VALUES ('GB'), ('SE');
    INSERT INTO products VALUES (1, 901), (2, 902);
    INSERT INTO stores VALUES (1), (2);
    INSERT INTO sales VALUES (1, 2, 'SE', 77, 1, 1), (2, 2, 'GB', 78, 2, 2);`);
  expect(joinsOf(await source.catalog(WAIT))).toEqual([
    'returns.sale = sales.id',
    'sales.BillingCustomerID ~ tbl_customers.id',
    'sales.country ~ countries.code',
    'sales.product_id ~ products.product_id',
    'tbl_customers.manager_id ~ tbl_customers.id',
  ]);
});

test('broken views, search indexes, generated columns and bytes that are not UTF-8 do no harm', async () => {
  const source = await app.openSqlite(`
    CREATE TABLE "a.b ""c""" (name TEXT, loud AS (upper(name)), photo, PRIMARY KEY (name)) WITHOUT ROWID;
    INSERT INTO "a.b ""c""" VALUES (CAST(x'636166e9' AS TEXT), x'00'), ('tea', x'01');
    CREATE VIRTUAL TABLE notes USING fts5(body);
    CREATE TABLE gone (a); CREATE VIEW broken AS SELECT a FROM gone; DROP TABLE gone;`);
  const { tables } = await source.catalog(WAIT);
  expect(tables.map(({ name, rows, columns }) => [name, rows, columns.map(({ type }) => type)])).toEqual([
    ['a.b "c"', 2, ['text', 'text', 'binary']],
    ['notes', 0, ['text']],
  ]);
  expect((await source.values())[0]).toMatchObject({ column: 'name', values: ['tea'], complete: false });
});

test('a view that never ends delays neither the profile nor a query', async () => {
  const source = await app.openSqlite(`
    CREATE VIEW endless AS ${numbers(1e15)} SELECT max(i) AS top FROM n; CREATE TABLE t (a); INSERT INTO t VALUES (1)`);
  expect((await source.catalog(WAIT)).tables.map(({ rows }) => rows)).toEqual([null, 1]);
  expect(await source.probe('SELECT a FROM t')).toEqual([[1]]);
});

test('a large table is sampled from end to end, and then read whole if that is cheap', async () => {
  const source = await app.openSqlite(`
    CREATE TABLE t (id INTEGER PRIMARY KEY, kind TEXT);
    ${numbers(60_000)} INSERT INTO t SELECT i * 3, iif(i = 31234, 'rare', 'usual') FROM n`);
  expect((await source.catalog(WAIT)).tables[0]).toMatchObject({
    columns: [{ profile: { min: 3, max: 180_000, unique: true } }, {}],
  });
  await expect
    .poll(() => source.values(), { timeout: WAIT })
    .toMatchObject([{ values: ['usual', 'rare'], complete: true }]);
  expect((await source.catalog()).tables[0]?.rows).toBe(60_000);
});

test('it is one object until the file changes, and then follows the file', async () => {
  const source = await app.openSqlite("CREATE TABLE t (a TEXT); INSERT INTO t VALUES ('old')");
  const first = await source.catalog(WAIT);
  expect(await source.catalog(WAIT)).toBe(first);

  new Database(source.info.location).exec("INSERT INTO t VALUES ('new')").close();
  expect((await source.catalog(WAIT)).tables[0]?.rows).toBe(2);
  new Database(source.info.location).exec('ALTER TABLE t RENAME a TO b').close();
  expect((await source.catalog()).tables[0]?.columns[0]?.name).toBe('b');
});

test('the profile outlives the app, holds nothing hidden, and goes with its source', async () => {
  const source = await app.openSqlite(
    "CREATE TABLE pay (who TEXT); INSERT INTO pay VALUES ('Quentin'); CREATE TABLE t (a)",
  );
  const sourceId = source.info.id;
  const folder = join(app.host.home, 'cache', 'profiles');
  const kept = () =>
    readdirSync(folder)
      .map((name) => readFileSync(join(folder, name), 'utf8'))
      .join();
  await source.catalog(WAIT);
  await expect.poll(kept).toContain('Quentin');

  const later = createApp(app.host);
  expect(await (await later.parts.sources.get(sourceId)).catalog()).toMatchObject({ profiled: true });
  await later.close();

  await app.hide(sourceId, ['pay']);
  await source.catalog(WAIT);
  await expect.poll(kept).not.toContain('Quentin');
  expect((await app.call('sources:catalog', { sourceId })).tables).toHaveLength(2);

  const before = readdirSync(folder).length;
  await app.call('sources:remove', { sourceId });
  expect(readdirSync(folder)).toHaveLength(before - 1);
  await expect(app.parts.sources.get(sourceId)).rejects.toMatchObject({ code: 'unknown-source' });
});

test.each([
  [{}, 'shop'],
  [{ SQL_AGENT_DOMAIN: 'sales' }, 'shop'],
  [{ SQL_AGENT_DOMAIN: 'insurance' }, 'insurance'],
  [{ SQL_AGENT_DOMAIN: 'insurance', DATABASE_PATH: app.sqliteFile('CREATE TABLE t (a)', 'mine.dat') }, 'mine'],
])('the environment %j chooses the source', async (env, name) => {
  const other = createApp({ ...app.host, env });
  expect(await other.call('sources:open', {}).finally(other.close)).toMatchObject({ name });
});
