import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createApp, type App } from '../src/main/app/app.ts';
import { nodeHost } from '../src/main/cli/node-host.ts';
import { buildShops } from './shops/build.ts';

export interface Shop {
  sourceId: string;
  /** The questions that have an answer. */
  cases: { question: string; sql: string }[];
}

/** Runs some work on an app of its own, with the held-out shops open. */
export async function withHeldOutShops<Value>(
  environment: NodeJS.ProcessEnv,
  work: (app: App, shops: Shop[]) => Promise<Value>,
): Promise<Value> {
  const folder = mkdtempSync(join(tmpdir(), 'shoptalk-bench-'));
  const app = createApp(nodeHost({ ...environment, SHOPTALK_HOME: join(folder, 'home') }));
  try {
    buildShops(folder);
    const lines = readFileSync(join(folder, 'held-out.jsonl'), 'utf8').trim().split('\n');
    const all = lines.map((line) => JSON.parse(line) as Shop['cases'][number] & { db: string });
    const shops: Shop[] = [];
    for (const [db, cases] of Map.groupBy(all, (one) => one.db)) {
      const { id: sourceId } = await app.call('sources:open', { target: join(folder, db) });
      shops.push({ sourceId, cases: cases.filter(({ sql }) => sql) });
    }
    return await work(app, shops);
  } finally {
    await app.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
