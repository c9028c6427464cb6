import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { onTestFinished } from 'vitest';
import { createApp } from '../../src/main/app/app.ts';
import { nodeHost } from '../../src/main/cli/node-host.ts';
import { startScriptedModel } from '../support/scripted-model.ts';

const TABLES = `
  CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT, city TEXT, password TEXT);
  CREATE TABLE sales (id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customers, sold_on TEXT, amount REAL);
  INSERT INTO customers VALUES (1, 'Zoë Adams', 'New York', 'hunter2'), (2, 'Bo Lund', 'New York', 'swordfish'),
    (3, 'Cy Park', 'Leeds', 'letmein9');
  INSERT INTO sales VALUES (1, 1, '2025-12-31', 10), (2, 2, '2026-03-14', 20), (3, 3, '2026-04-02', 40);`;

/** The whole app on a small database of its own, with a scripted model. */
export async function openTill() {
  const root = mkdtempSync(join(tmpdir(), 'shoptalk-workspace-'));
  const [home, file] = [join(root, 'home'), join(root, 'till.db')];
  const edit = (sql: string) => new Database(file).exec(sql).close();
  edit(TABLES);
  const model = await startScriptedModel('SELECT count(*) FROM sales');
  const start = (folder = home) => {
    const started = createApp(nodeHost({ SHOPTALK_HOME: folder, LLM_API_URL: model.url }));
    onTestFinished(() => started.close());
    return started;
  };
  onTestFinished(async () => {
    await model.close();
    rmSync(root, { recursive: true, force: true });
  });
  const { call, parts } = start();
  const { id: sourceId } = await call('sources:open', { target: file });
  return {
    root,
    call,
    start,
    model,
    sourceId,
    edit,
    /** The app itself waits only a moment for the profile, which a busy machine can miss. */
    profiled: async () => (await parts.sources.get(sourceId)).catalog(60_000),
    ask: (text: string, more = {}) => call('conversations:ask', { sourceId, conversationId: 'one', text, ...more }),
    storedBytes: () =>
      readdirSync(home)
        .filter((name) => name.startsWith('shoptalk.db'))
        .map((name) => readFileSync(join(home, name), 'latin1'))
        .join(''),
  };
}
