import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { serveApp } from '../support/served-app.ts';
import { createScene, onLinux } from './scene.ts';

const rowsOf = async (json: Promise<string>) => JSON.parse(await json).rows;

describe.runIf(onLinux)('the command line and the open app', () => {
  test('can all be first to use a home folder and a sample', async () => {
    const scene = createScene();
    const total = () => rowsOf(scene.cli('sql', 'SELECT sum(PremiumAmount) FROM Policies', '--db=insurance', '--json'));
    const [, ...totals] = await Promise.all([scene.serve(), total(), total(), total()]);
    expect(totals).toEqual([[[1900]], [[1900]], [[1900]]]);
    scene.expectSoundStore();
  });

  test("see each other's imports, and spoil none of each other's results", async () => {
    const scene = createScene();
    const { call } = await scene.serve();
    const sql = 'SELECT * FROM stock';
    await scene.cli('import', scene.writeCsv('stock.csv', 3000), '--into', 'stock');
    const { id: sourceId } = await call('sources:open', { target: 'stock' });
    const { resultId } = await call('answers:sql', { sourceId, sql });

    await scene.cli('import', scene.writeCsv('stock.csv', 5), '--into', 'stock', '--replace');
    expect((await call('answers:sql', { sourceId, sql })).rows).toHaveLength(5);
    expect((await call('results:page', { resultId, offset: 2999, limit: 1 })).rows).toEqual([['Item 2999', 1]]);
    expect(await rowsOf(scene.cli('sql', sql, '--db', 'stock', '--json'))).toHaveLength(5);
  });
});

describe.runIf(onLinux)('serve', () => {
  test.each(['SIGINT', 'SIGHUP'])('ends cleanly on %s', async (signal) => {
    const scene = createScene();
    const app = await scene.serve();
    await app.call('answers:sql', { sourceId: 'insurance', sql: 'SELECT 1' });
    expect(await app.end(signal)).toBe(0);
    await scene.expectNoProcess();
  });

  // `npm test` from an older Node names that Node here.
  test.runIf(process.env.npm_node_execpath)('goes when the launcher is killed outright', async () => {
    const scene = createScene();
    const app = await serveApp(scene.env, [process.env.npm_node_execpath]);
    await app.end('SIGKILL');
    await scene.expectNoProcess();
  });

  test('goes when npm is stopped', async () => {
    const scene = createScene({ npm_package_name: 'shoptalk' });
    const shellOfNpm = await serveApp(scene.env, ['sh', '-c', '"$@"; exit', 'sh', process.execPath]);
    await shellOfNpm.end();
    await scene.expectNoProcess();
  });

  test('logs and diagnoses failures without a name, a path or a value', async () => {
    const scene = createScene();
    const { call } = await scene.serve();
    const { id: sourceId } = await call('sources:open', { target: scene.writeTill() });
    await call('answers:sql', { sourceId, sql: "SELECT json('Sarah Jones') FROM sales" });
    await expect(call('sources:open', { target: join(scene.home, 'Sarah.db') })).rejects.toThrow('Sarah');
    await expect(call('files:save-png', { path: join(scene.home, 'Sarah', 'x.png'), base64: '' })).rejects.toThrow();

    const diagnostics = await call('system:diagnostics', {});
    const logs = readdirSync(join(scene.home, 'logs')).map((name) => readFileSync(join(scene.home, 'logs', name)));
    expect(diagnostics).toMatch(/Sources: sqlite file.*sources:open failed.*files:save-png failed/s);
    expect(diagnostics + logs.join()).not.toMatch(/Sarah|till|shoptalk fault/);
  });
});
