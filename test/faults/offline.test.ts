import { execFile, spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { installRealModels } from '../support/real-model.ts';
import { createScene } from './scene.ts';

const ISOLATED = ['--net', ...(process.getuid?.() === 0 ? [] : ['--map-root-user'])];
const canIsolate = spawnSync('unshare', [...ISOLATED, 'ip', 'link']).status === 0;

test.runIf(canIsolate)(
  'with only loopback, real Ollama answers, and nothing tries to connect out',
  { timeout: 300_000 },
  async () => {
    const scene = createScene();
    await installRealModels(scene.home);
    const csv = scene.writeCsv('stock.csv', 7);
    const day = [process.execPath, join(import.meta.dirname, 'offline-day.ts'), csv, dirname(csv)];
    const { stdout } = await promisify(execFile)('unshare', [...ISOLATED, ...day], {
      env: { ...process.env, ...scene.env },
    });

    const results = JSON.parse(stdout);
    expect(results.control).toBeGreaterThan(0);
    expect(results).toMatchObject({
      attemptsToLeave: 0,
      page: 200,
      asked: { rows: [[3]], modelCalls: 1 },
      saved: { rows: [[3]] },
      tile: { rows: [[3]] },
      imported: { rows: [[7]] },
      exported: 'PK',
      cli: { rows: [[4]] },
    });
    await scene.expectNoProcess();
  },
);
