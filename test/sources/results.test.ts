import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { Source } from '../../src/main/sources/source.ts';
import type { CallInput } from '../../src/shared/contract.ts';
import { numbers, sourceApp } from './source-app.ts';

const app = sourceApp();
let source: Source;
beforeAll(async () => void (source = await app.openSqlite(`CREATE TABLE t AS ${numbers(5000)} SELECT i FROM n`)));
afterAll(app.remove);

const page = (resultId: string, request: Partial<CallInput<'results:page'>> = {}) =>
  app.call('results:page', { resultId, offset: 0, limit: 10, ...request });
const everyRow = async (resultId: string) =>
  (await Array.fromAsync(app.parts.sources.results.rows(resultId).batches)).flat();

test.each([0, 1000, 1001, 1024, 5000])('%i rows are all kept, and the source is free again', async (count) => {
  const { id, rows, truncated } = await source.run(`SELECT i FROM t LIMIT ${count}`);
  expect([rows.length, truncated]).toEqual([Math.min(count, 1000), count > 1000]);
  expect((await everyRow(id)).flat()).toEqual(Array.from({ length: count }, (_, index) => index + 1));
  new Database(source.info.location, { timeout: 0 }).exec('BEGIN EXCLUSIVE; ROLLBACK').close();
  expect(await page(id, { offset: 999, limit: 2 })).toEqual({
    rows: [[1000], [1001]].slice(0, Math.max(0, count - 999)),
    total: count,
    complete: true,
  });
});

test('sorting and filtering go by value, whatever the case, accents or size', async () => {
  const { id } =
    await source.run(`VALUES ('zed', 9007199254740993, '2025-06-14 18:00'), ('Émile', 9007199254740992, '2025-06-15 09:00'),
    (NULL, 10, NULL), ('apple', 9, '2025-06-01 09:00')`);
  const names = async (request: Partial<CallInput<'results:page'>>) =>
    (await page(id, request)).rows.map(([name]) => name);
  expect(await names({ sort: [{ column: 0, descending: false }] })).toEqual(['apple', 'Émile', 'zed', null]);
  expect(await names({ sort: [{ column: 1, descending: false }] })).toEqual(['apple', null, 'Émile', 'zed']);
  expect(await names({ filters: [{ column: 0, test: 'contains', value: 'EMI' }] })).toEqual(['Émile']);
  expect(await names({ filters: [{ column: 1, test: 'equals', value: '9007199254740993' }] })).toEqual(['zed']);
  expect(await names({ filters: [{ column: 1, test: 'at-least', value: '10' }] })).toEqual(['zed', 'Émile', null]);
  expect(await names({ filters: [{ column: 2, test: 'at-most', value: '2025-06-14' }] })).toEqual(['zed', 'apple']);
});

test('a query that fails after its first rows is never exported as if whole', async () => {
  const { id } = await source.run("SELECT iif(i < 4000, i, json('{')) FROM t");
  await expect(everyRow(id)).rejects.toThrow('malformed JSON');
});

test('rows that never end are shown, and keep no other query waiting', async () => {
  const stop = new AbortController();
  const { id, rowCount } = await source.run(`${numbers(1e15)} SELECT i FROM n`, { signal: stop.signal });
  expect(rowCount).toBeNull();
  expect(await page(id, { offset: 20_000, limit: 1 })).toMatchObject({ rows: [[20_001]], complete: false });
  expect(await source.probe('SELECT count(*) FROM t')).toEqual([[5000]]);
  stop.abort();
  await expect(everyRow(id)).rejects.toMatchObject({ code: 'stopped' });
});

test('many queries at once all get their own answer', async () => {
  const wanted = Array.from({ length: 60 }, (_, index) => [[index]]);
  expect(await Promise.all(wanted.map((_, index) => source.probe(`SELECT ${index}`)))).toEqual(wanted);
});

test('releasing the sources removes the spools, and their handles then say so', async () => {
  const { id } = await source.run('SELECT 1');
  await app.parts.sources.release();
  expect(readdirSync(join(app.host.home, 'results'))).toEqual([]);
  await expect(page(id)).rejects.toMatchObject({ code: 'result-gone' });
});
