import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { seededRandom, type Random } from '../../seeds/random.ts';
import { MIGRATIONS } from '../../src/main/store/migrations.ts';
import { startRegistry } from '../models/registry.ts';
import { startScriptedModel } from '../support/scripted-model.ts';
import type { ServedApp } from '../support/served-app.ts';
import { createScene, onLinux, type Scene } from './scene.ts';

const KILLS = Number(process.env.SHOPTALK_KILLS ?? 10);
const QUESTION = { conversationId: 'talk', text: 'What is the total of all sales?' };

/** Kills the app alone, as a crash would, or with all of its processes, as a power cut would. */
async function kill(scene: Scene, app: ServedApp, random: Random): Promise<void> {
  if (random.fraction() < 0.5) scene.killAll();
  await app.end('SIGKILL');
  await scene.expectNoProcess();
}

const untilKilled = (error) => expect(error.code).toBe('disconnected');

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Each scenario returns where its kill landed, which the soak run counts. */
async function duringAnAnswer(random: Random) {
  const model = await startScriptedModel({ text: 'SELECT SUM(total) FROM sales', delayMs: 2 });
  onTestFinished(() => model.close());
  const scene = createScene({ LLM_API_URL: model.url });
  const till = scene.writeTill();
  const bytes = readFileSync(till);
  const app = await scene.serve();
  const { id: sourceId } = await app.call('sources:open', { target: till });

  const shown = [await app.call('conversations:ask', { ...QUESTION, sourceId })];
  const asking = (async () => {
    for (;;) shown.push(await app.call('conversations:ask', { ...QUESTION, sourceId }));
  })().catch(untilKilled);
  await sleep(random.between(0, 300));
  await kill(scene, app, random);
  await asking;

  const { call } = await scene.serve();
  const { turns } = await call('conversations:get', { conversationId: 'talk', last: 1000 });
  const kept = ({ id, answer }) => [id, answer?.rows];
  expect(turns.slice(0, shown.length).map(kept)).toEqual(shown.map(({ id }) => [id, [[60]]]));
  expect((await call('conversations:ask', { ...QUESTION, sourceId })).answer.rows).toEqual([[60]]);
  expect(readFileSync(till).equals(bytes)).toBe(true);
  scene.expectSoundStore();
  return turns.at(-1).answer ? 'between answers' : 'inside an answer';
}

async function duringAnImport(random: Random) {
  const scene = createScene();
  const preview = ({ call }: ServedApp, rows: number) =>
    call('files:preview', {
      importId: 'import',
      paths: [scene.writeCsv('stock.csv', rows)],
      into: 'stock',
      choices: { replace: true },
    });
  const commit = ({ call }: ServedApp) => call('files:commit', { importId: 'import' });
  async function quantity({ call }: ServedApp) {
    const { id: sourceId } = await call('sources:open', { target: 'stock' });
    return (await call('answers:sql', { sourceId, sql: 'SELECT sum(quantity) FROM stock' })).rows[0][0];
  }

  const app = await scene.serve();
  const previewMs = await timed(() => preview(app, 4000));
  const commitMs = await timed(() => commit(app));
  let isCommitted = false;
  const previewing = preview(app, 5000);
  const importing = previewing.then(() => commit(app)).then(() => (isCommitted = true), untilKilled);
  // The commit is brief and matters most, so it gets half of the kills.
  const aimsAtCommit = random.fraction() < 0.5;
  if (aimsAtCommit) await previewing;
  await sleep(random.fraction() * (aimsAtCommit ? 1.5 * commitMs : previewMs));
  await kill(scene, app, random);
  await importing;

  const again = await scene.serve();
  const found = await quantity(again);
  expect(isCommitted ? [5000] : [4000, 5000]).toContain(found);
  await preview(again, 6000);
  await commit(again);
  expect(await quantity(again)).toBe(6000);
  scene.expectSoundStore();
  return found === 4000 ? 'before the commit' : 'after the commit';
}

async function duringADownload(random: Random) {
  const registry = await startRegistry(randomBytes(4_000_000));
  onTestFinished(() => registry.close());
  registry.cut = { share: 0.05 + 0.9 * random.fraction(), how: 'stall' };
  const scene = createScene();
  const name = registry.model;

  const app = await scene.serve();
  await app.call('models:download', { name });
  if (random.fraction() < 0.75) await expect.poll(() => registry.served, { timeout: 30_000 }).toBeGreaterThan(0);
  await sleep(random.between(0, 300));
  await kill(scene, app, random);
  const outcome = registry.served > 0 ? 'part of the way' : 'before the first byte';

  registry.cut = null;
  const { call } = await scene.serve();
  const installed = async () => (await call('models:list', undefined)).models.filter((model) => model.installed);
  expect((await call('models:status', undefined)).downloads).toMatchObject([{ name, state: 'paused' }]);
  expect(await installed()).toEqual([]);
  await call('models:download', { name, wait: true });
  expect(await installed()).toMatchObject([{ name }]);
  scene.expectSoundStore();
  return outcome;
}

async function duringAMigration(random: Random) {
  const scene = createScene();
  const app = await scene.serve();
  const { id: sourceId } = await app.call('sources:open', { target: scene.writeTill() });
  await app.call('conversations:ask', { sourceId, conversationId: 'talk', mode: 'sql', text: 'SELECT 1' });
  await app.end();

  const path = join(scene.home, 'shoptalk.db');
  const upgrade = () => spawn(process.execPath, [join(import.meta.dirname, 'slow-migration.ts'), path]);
  function read(file: string) {
    const store = new Database(file);
    const state = [store.pragma('user_version', { simple: true }), store.prepare('SELECT * FROM turns').all()];
    store.close();
    return state;
  }
  const before = read(path);
  const after = [MIGRATIONS.length + 1, [{ ...before[1][0], upgraded: 1 }]];
  const backup = `${path}.before-format-${after[0]}`;

  const killed = upgrade();
  const exited = once(killed, 'exit');
  await once(killed.stdout, 'data');
  await sleep(random.between(0, 150));
  killed.kill('SIGKILL');
  await exited;

  const found = read(path);
  const outcome = found[0] === after[0] ? 'after the commit' : `${existsSync(backup) ? 'after' : 'before'} the backup`;
  expect([before, after]).toContainEqual(found);
  expect(await once(upgrade(), 'exit')).toEqual([0, null]);
  expect(read(path)).toEqual(after);
  expect(read(backup)).toEqual(before);
  scene.expectSoundStore();
  return outcome;
}

const SCENARIOS = Object.entries({
  'an answer': duringAnAnswer,
  'an import': duringAnImport,
  'a download': duringADownload,
  'a migration': duringAMigration,
});

describe.runIf(onLinux)('nothing is lost and no process stays when the app is killed', () => {
  const landings = new Map<string, number>();
  for (let seed = 0; seed < KILLS; seed++) {
    const [during, scenario] = SCENARIOS[seed % SCENARIOS.length];
    test(`during ${during}, seed ${seed}`, async () => {
      const landing = `${during}, ${await scenario(seededRandom(seed))}`;
      landings.set(landing, (landings.get(landing) ?? 0) + 1);
    });
  }
  afterAll(() => void (process.env.SHOPTALK_KILLS && console.table(Object.fromEntries([...landings].sort()))));
});
