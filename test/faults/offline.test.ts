import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { installRealModels } from '../support/real-model.ts';
import { createScene, inNamespace } from './scene.ts';

const isolated = inNamespace('net', 'ip', 'link');

test.runIf(isolated)(
  'with only loopback, real Ollama answers, and nothing tries to connect out',
  { timeout: 300_000 },
  async () => {
    const scene = createScene();
    await installRealModels(scene.home);
    const csv = scene.writeCsv('stock.csv', 7);
    const day = [process.execPath, join(import.meta.dirname, 'offline-day.ts'), csv, scene.folder];
    const { stdout } = await promisify(execFile)(isolated[0], [...isolated.slice(1), ...day], {
      env: { ...process.env, ...scene.env },
    });

    const results = JSON.parse(stdout);
    expect(results.control).toBeGreaterThan(0);
    expect(results.asked.modelCalls).toBeGreaterThan(0);
    expect(results).toMatchObject({
      attemptsToLeave: 0,
      page: 200,
      asked: { rows: [[3]] },
      saved: { rows: [[3]] },
      tile: { rows: [[3]] },
      imported: { rows: [[7]] },
      exported: 'PK',
      cli: { rows: [[4]] },
    });
    await scene.expectNoProcess();
  },
);
