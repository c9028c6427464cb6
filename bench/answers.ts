import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createApp } from '../src/main/app/app.ts';
import { nodeHost } from '../src/main/cli/node-host.ts';
import { startScriptedModel } from '../test/support/scripted-model.ts';
import { percentile, type Measure } from './measuring.ts';
import { buildShops } from './shops/build.ts';

/** The time of an answer that is neither the model's nor its query's. A scripted model gives each case's right query. */
export async function measure(): Promise<Measure[]> {
  const folder = mkdtempSync(join(tmpdir(), 'shoptalk-bench-'));
  const model = await startScriptedModel();
  const app = createApp(nodeHost({ SHOPTALK_HOME: join(folder, 'home'), LLM_API_URL: model.url }));
  try {
    buildShops(folder);
    const times: number[] = [];
    for (const line of readFileSync(join(folder, 'held-out.jsonl'), 'utf8').trim().split('\n')) {
      const { db, question, sql } = JSON.parse(line) as { db: string; question: string; sql: string | null };
      if (!sql) continue;
      const { id: sourceId } = await app.call('sources:open', { target: join(folder, db) });
      await app.call('answers:warm', { sourceId });
      model.reply(sql);
      const { ms, steps } = await app.call('answers:ask', { sourceId, question });
      times.push(steps.reduce((rest, step) => rest - (['write', 'run'].includes(step.name) ? step.ms : 0), ms));
    }
    return [
      { measure: 'Own code in an answer, median', value: percentile(times, 0.5), unit: 'ms', target: '< 50' },
      { measure: 'Own code in an answer, 95th percentile', value: percentile(times, 0.95), unit: 'ms' },
    ];
  } finally {
    await app.close();
    await model.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
