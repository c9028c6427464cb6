import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { serveApp } from '../support/served-app.ts';
import { createScene, inNamespace } from './scene.ts';

const DISK_BYTES = 16_000_000;
const MOUNT = `mount -t tmpfs -o size=${DISK_BYTES} none "$SHOPTALK_HOME" && exec "$@"`;
const MANY_ROWS = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 20000) SELECT i FROM n';
const isolated = inNamespace('mount', 'mount', '-t', 'tmpfs', 'none', tmpdir());

test.runIf(isolated)('a full disk is named, loses nothing, and all works again once there is room', async () => {
  const scene = createScene();
  mkdirSync(scene.home);
  const { call, pid } = await serveApp(scene.env, [...isolated, 'sh', '-c', MOUNT, 'sh', process.execPath]);
  // The small disk exists only for the app.
  const disk = join(`/proc/${pid}/root`, scene.home);

  const { id: sourceId } = await call('sources:open', { target: scene.writeTill() });
  const ask = (text: string) => call('conversations:ask', { sourceId, conversationId: 'talk', mode: 'sql', text });
  async function importStock(rows: number) {
    const paths = [scene.writeCsv('stock.csv', rows)];
    await call('files:preview', { importId: 'import', paths, into: 'stock', choices: { replace: true } });
    return (await call('files:commit', { importId: 'import' })).source;
  }
  async function run(sourceId: string, sql: string) {
    const answer = await call('answers:sql', { sourceId, sql });
    if (answer.kind === 'error') throw new Error(answer.text);
    return answer;
  }
  const first = await ask('SELECT * FROM sales');
  const stock = await importStock(5);
  const csv = join(scene.home, 'rows.csv');
  await call('files:export', { resultId: first.answer.resultId, format: 'csv', path: csv });

  const writes = {
    'a question': () => ask('SELECT 1'),
    'a pin': () => call('board:pin', { sourceId, title: 'Sales', sql: 'SELECT * FROM sales' }),
    'a long result': async () => {
      const { resultId } = await run(sourceId, MANY_ROWS);
      await call('results:page', { resultId, offset: 19_999, limit: 1 });
    },
    'an import': () => importStock(7),
    'an export': () => call('files:export', { resultId: first.answer.resultId, format: 'csv', path: csv }),
    'a backup': () => call('workspace:back-up', { path: join(scene.home, 'backup') }),
    'a sample': () => run('insurance', 'SELECT 1'),
  };

  expect(() => writeFileSync(join(disk, 'filler'), Buffer.alloc(2 * DISK_BYTES))).toThrow('ENOSPC');
  for (const [name, write] of Object.entries(writes)) {
    const outcome = await write().then(
      () => 'It worked.',
      (error) => error.message,
    );
    expect.soft(outcome, name).toMatch(/disk.*(full|free)/i);
  }
  expect((await call('conversations:get', { conversationId: 'talk' })).turns).toMatchObject([{ id: first.id }]);
  expect(readFileSync(join(disk, 'rows.csv'), 'utf8')).toMatch('3,30');

  rmSync(join(disk, 'filler'));
  expect((await run(stock.id, 'SELECT sum(quantity) FROM stock')).rows).toEqual([[5]]);
  for (const write of Object.values(writes)) await write();
  expect((await run(stock.id, 'SELECT sum(quantity) FROM stock')).rows).toEqual([[7]]);
});
