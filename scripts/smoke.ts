// Starts a packaged app and asks it a question. Its fuses shut out the inspector, so it is driven as a page.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, expect, type Page } from '@playwright/test';
import type { Caller } from '../src/shared/contract.ts';
import { REAL_MODEL } from '../test/support/real-model.ts';

const LIMIT = { timeout: 300_000 };

function callerOf(page: Page): Caller {
  let lastId = 0;
  return (name, input) =>
    page.evaluate(
      (request) =>
        new Promise<never>((resolve, reject) => {
          window.shoptalk?.listen((message) => {
            if (message.kind === 'reply' && message.id === request.id) resolve(message.output as never);
            if (message.kind === 'failure' && message.id === request.id) reject(new Error(message.error.message));
          });
          window.shoptalk?.send(request);
        }),
      { id: ++lastId, name: name as string, input: input as unknown },
    );
}

async function exercise(page: Page): Promise<void> {
  await page.getByRole('heading', { level: 1 }).waitFor();
  const call = callerOf(page);

  const path = join(home, 'ventes été.csv');
  writeFileSync(path, 'item,quantity\nTea,3\nCoffee,4\n');
  const { id: sourceId } = await call('files:open', { path });
  const [table] = (await call('sources:catalog', { sourceId })).tables;
  const { rows } = await call('answers:sql', { sourceId, sql: `SELECT sum(quantity) FROM "${table?.name}"` });
  expect(rows).toEqual([[7]]);

  if (!(await call('models:list', undefined)).chosen) await call('models:download', { name: REAL_MODEL, wait: true });
  const answer = await call('answers:ask', { sourceId: 'insurance', question: 'How many customers are there?' });
  expect(answer).toMatchObject({ kind: 'data', rows: [[3]] });
  console.log(`${answer.text}\n\n${await call('system:diagnostics', {})}`);
}

const [executable, ...args] = process.argv.slice(2);
if (!executable) throw new Error('Usage: npm run smoke -- EXECUTABLE [ARGUMENTS]');
const home = mkdtempSync(join(tmpdir(), 'Shoptalk été '));
const portFile = join(home, 'window', 'DevToolsActivePort');
const app = spawn(executable, [...args, '--remote-debugging-port=0'], {
  env: { ...process.env, SHOPTALK_HOME: home },
  stdio: 'inherit',
});
const exited = once(app, 'exit');
try {
  await expect.poll(() => existsSync(portFile) || app.exitCode !== null, LIMIT).toBe(true);
  const port = Number.parseInt(readFileSync(portFile, 'utf8'));
  // Electron refuses the download settings that Playwright applies by default.
  const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`, { noDefaults: true });
  const context = browser.contexts()[0]!;
  await exercise(context.pages()[0] ?? (await context.waitForEvent('page', LIMIT)));
} finally {
  app.kill();
  await exited;
  rmSync(home, { recursive: true, force: true, maxRetries: 10 });
}
