import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { copyFileSync, existsSync, mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { describe, expect, onTestFinished, test } from 'vitest';
import { seededRandom, type Random } from '../../seeds/random.ts';
import { MIGRATIONS } from '../../src/main/store/migrations.ts';
import { startRegistry } from '../models/registry.ts';
import { startScriptedModel } from '../support/scripted-model.ts';
import { createScene, onLinux, type Scene } from './scene.ts';

const KILLS = Number(process.env.SHOPTALK_KILLS ?? 10);

/** One kill and the checks after it. Says where the kill landed. */
type Round = (random: Random) => Promise<string>;

/** An app that is started again after each kill, on the same home, so that any harm would add up. */
async function startVictim(scene: Scene) {
  let app = await scene.serve();
  return {
    call: (name, input?) => app.call(name, input),
    end: () => app.end(),
    /** Kills the app alone, as a crash would, or with all of its processes. */
    async killAndRestart(random: Random) {
      if (random.fraction() < 0.5) scene.killAll();
      await app.end('SIGKILL');
      await scene.expectNoProcess();
      app = await scene.serve();
      scene.expectSoundStore();
    },
  };
}

const untilKilled = (error) => expect(error.code).toBe('disconnected');

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function duringAnAnswer(): Promise<Round> {
  const model = await startScriptedModel({ text: 'SELECT SUM(total) FROM sales', delayMs: 2 });
  onTestFinished(() => model.close());
  const scene = createScene({ LLM_API_URL: model.url });
  const till = scene.writeTill();
  const bytes = readFileSync(till);
  const { call, killAndRestart } = await startVictim(scene);
  const { id: sourceId } = await call('sources:open', { target: till });
  const shown = [];
  const ask = async () =>
    shown.push(await call('conversations:ask', { sourceId, conversationId: 'talk', text: 'What is the total sold?' }));
  await ask();

  return async (random) => {
    const asking = (async () => {
      for (;;) await ask();
    })().catch(untilKilled);
    await sleep(random.between(0, 300));
    await Promise.all([killAndRestart(random), asking]);

    const { turns } = await call('conversations:get', { conversationId: 'talk', last: 100_000 });
    const kept = new Map(turns.map(({ id, answer }) => [id, answer?.rows]));
    expect(shown.map(({ id }) => kept.get(id))).toEqual(shown.map(() => [[60]]));
    await ask();
    expect(shown.at(-1).answer.rows).toEqual([[60]]);
    expect(readFileSync(till).equals(bytes)).toBe(true);
    return turns.at(-1).answer ? 'between answers' : 'inside an answer';
  };
}

async function duringAnImport(): Promise<Round> {
  const scene = createScene();
  const { call, killAndRestart } = await startVictim(scene);
  let rows = 2000;
  const preview = () =>
    call('files:preview', {
      importId: 'import',
      paths: [scene.writeCsv('stock.csv', ++rows)],
      into: 'stock',
      choices: { replace: true },
    });
  const commit = () => call('files:commit', { importId: 'import' });
  const [previewMs, commitMs] = [await timed(preview), await timed(commit)];
  let stored = rows;

  return async (random) => {
    let isCommitted = false;
    const previewing = preview();
    const importing = previewing.then(commit).then(() => (isCommitted = true), untilKilled);
    // The commit is brief and matters most, so it gets half of the kills.
    const aimsAtCommit = random.fraction() < 0.5;
    if (aimsAtCommit) await previewing;
    await sleep(random.fraction() * (aimsAtCommit ? 1.5 * commitMs : previewMs));
    await Promise.all([killAndRestart(random), importing]);

    const { id: sourceId } = await call('sources:open', { target: 'stock' });
    const [[found]] = (await call('answers:sql', { sourceId, sql: 'SELECT sum(quantity) FROM stock' })).rows;
    expect(isCommitted ? [rows] : [stored, rows]).toContain(found);
    stored = found;
    if (found === rows) return 'after the commit';
    return aimsAtCommit ? 'inside the commit' : 'before the commit';
  };
}

async function duringADownload(): Promise<Round> {
  const registry = await startRegistry(randomBytes(4_000_000));
  onTestFinished(() => registry.close());
  const name = registry.model;
  const { call, killAndRestart } = await startVictim(createScene());
  const installed = async () => (await call('models:list')).models.filter((model) => model.installed);

  return async (random) => {
    Object.assign(registry, { served: 0, cut: { share: 0.05 + 0.9 * random.fraction(), how: 'stall' } });
    await call('models:download', { name });
    if (random.fraction() < 0.75) {
      await expect.poll(() => registry.served, { timeout: 30_000 }).toBeGreaterThan(0);
      await sleep(random.between(0, 300));
    }
    await killAndRestart(random);
    const landing = registry.served > 0 ? 'part of the way' : 'before the first byte';

    registry.cut = null;
    expect((await call('models:status')).downloads).toMatchObject([{ name, state: 'paused' }]);
    expect(await installed()).toEqual([]);
    await call('models:download', { name, wait: true });
    expect(await installed()).toMatchObject([{ name }]);
    await call('models:remove', { name });
    return landing;
  };
}

function readStore(path: string) {
  const store = new Database(path);
  expect(store.pragma('integrity_check', { simple: true })).toBe('ok');
  const state = {
    format: store.pragma('user_version', { simple: true }),
    turns: store.prepare('SELECT * FROM turns').all(),
  };
  store.close();
  return state;
}

async function duringAMigration(): Promise<Round> {
  const scene = createScene();
  const { call, end } = await startVictim(scene);
  const { id: sourceId } = await call('sources:open', { target: scene.writeTill() });
  await call('conversations:ask', { sourceId, conversationId: 'talk', mode: 'sql', text: 'SELECT 1' });
  await end();
  const original = join(scene.home, 'shoptalk.db');
  const before = readStore(original);
  const after = { format: MIGRATIONS.length + 1, turns: [{ ...before.turns[0], upgraded: 1 }] };

  return async (random) => {
    const path = join(mkdtempSync(join(scene.folder, 'copy-')), 'shoptalk.db');
    const backup = `${path}.before-format-${after.format}`;
    copyFileSync(original, path);
    const upgrade = () => spawn(process.execPath, [join(import.meta.dirname, 'slow-migration.ts'), path]);

    const killed = upgrade();
    const exited = once(killed, 'exit');
    await once(killed.stdout, 'data');
    await sleep(random.between(0, 150));
    killed.kill('SIGKILL');
    await exited;

    const found = readStore(path);
    const wasBackedUp = existsSync(backup);
    expect([before, after]).toContainEqual(found);
    expect(await once(upgrade(), 'exit')).toEqual([0, null]);
    expect([readStore(backup), readStore(path)]).toEqual([before, after]);
    if (found.format === after.format) return 'after the commit';
    return wasBackedUp ? 'after the backup' : 'before the backup';
  };
}

const SCENARIOS = Object.entries({
  'an answer': duringAnAnswer,
  'an import': duringAnImport,
  'a download': duringADownload,
  'a migration': duringAMigration,
});

describe.runIf(onLinux)('nothing is lost and no process stays when the app is killed', () => {
  test.each(SCENARIOS)('during %s', { timeout: 60_000 + KILLS * 10_000 }, async (during, setUp) => {
    const round = await setUp();
    const landings: Record<string, number> = {};
    for (let seed = SCENARIOS.findIndex(([name]) => name === during); seed < KILLS; seed += SCENARIOS.length) {
      const landing = await round(seededRandom(seed)).catch((cause) => {
        throw new Error(`The kill with seed ${seed} did harm.`, { cause });
      });
      landings[landing] = (landings[landing] ?? 0) + 1;
    }
    if (process.env.SHOPTALK_KILLS) console.log(`Kills during ${during}:`, landings);
  });
});
