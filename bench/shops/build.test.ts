import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { buildShops } from './build.ts';

const folder = mkdtempSync(join(tmpdir(), 'shops-'));
beforeAll(() => buildShops(folder));
afterAll(() => rmSync(folder, { recursive: true }));

const SETS = ['tuning', 'held-out', 'held-out-conversations'];

test.each(SETS)('every right answer in the %s set finds something', (set) => {
  const text = readFileSync(join(folder, `${set}.jsonl`), 'utf8');
  const lines = text.trim().split('\n');
  const cases = lines.map((line) => JSON.parse(line));
  const questions = cases.flatMap((item) => item.turns?.map((turn: object) => ({ ...item, ...turn })) ?? [item]);
  const answerable = questions.filter(({ sql }) => sql !== null);
  expect(answerable).not.toHaveLength(0);
  for (const { id, db, sql, sql_alternatives = [] } of answerable) {
    const database = new Database(join(folder, db), { readonly: true });
    for (const query of [sql, ...sql_alternatives]) expect(database.prepare(query).pluck().get(), id).toBeTruthy();
    database.close();
  }
});

test('building again gives the same bytes', () => {
  const read = () => readFileSync(join(folder, 'cafe.sqlite'));
  const first = read();
  buildShops(folder);
  expect(read().equals(first)).toBe(true);
});
