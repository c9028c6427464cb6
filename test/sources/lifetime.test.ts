import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createApp } from '../../src/main/app/app.ts';
import { nodeHost } from '../../src/main/cli/node-host.ts';
import { runEval } from '../../src/main/cli/run-eval.ts';
import { sourceApp } from './source-app.ts';

const TILL = 'CREATE TABLE sales (total); INSERT INTO sales VALUES (10), (20)';

function twoApps() {
  const app = sourceApp();
  const other = createApp(app.host);
  onTestFinished(() => other.close().then(app.remove));
  return { app, other };
}

const filesIn = async ({ call }) => (await call('sources:list')).filter(({ kind }) => kind !== 'sample');

test('a call that is under way when the app closes is refused, and starts no worker', async () => {
  const spawnWorker = vi.fn(nodeHost().spawnWorker);
  const app = sourceApp({ spawnWorker });
  onTestFinished(app.remove);
  await app.parts.sources.close();
  await expect(app.open('insurance')).rejects.toMatchObject({ code: 'stopped' });
  await expect(app.openSqlite(TILL)).rejects.toMatchObject({ code: 'stopped' });
  expect(spawnWorker).not.toHaveBeenCalled();
  expect(existsSync(join(app.host.home, 'results'))).toBe(false);
});

test('an eval that ends takes no source from another, and neither leaves one behind', async () => {
  const { app, other } = twoApps();
  const db = app.sqliteFile(TILL);
  const cases = join(app.folder, 'cases.jsonl');
  writeFileSync(
    cases,
    JSON.stringify({ db, question: 'How many sales are there?', sql: 'SELECT count(*) FROM sales' }),
  );
  const printed = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => printed.mockRestore());

  await app.parts.sources.temporarily(async () => {
    const source = await app.open(db);
    expect(await filesIn(other)).toEqual([]);
    await runEval(other, cases, { replies: 'right', json: true });
    expect((await app.call('answers:sql', { sourceId: source.info.id, sql: 'SELECT 1' })).rows).toEqual([[1]]);
  });
  expect(JSON.parse(printed.mock.lastCall[0])).toMatchObject({ cases: 1, right: 1 });
  expect([await filesIn(app), await filesIn(other)]).toEqual([[], []]);
  expect(readdirSync(app.host.home)).not.toContain('cache');
});

test('sources that the user adds before or during an eval stay', async () => {
  const { app, other } = twoApps();
  const paths = ['before.db', 'during.db'].map((name) => app.sqliteFile(TILL, name));
  const before = await other.call('sources:open', { target: paths[0] });
  await app.parts.sources.temporarily(async () => {
    expect((await app.open(paths[0])).info.id).toBe(before.id);
    await app.open(paths[1]);
    await other.call('sources:open', { target: paths[1] });
  });
  expect((await filesIn(app)).map(({ name }) => name)).toEqual(['before', 'during']);
});
