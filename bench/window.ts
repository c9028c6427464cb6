import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Page } from '@playwright/test';
import { startInBrowser, type Env } from '../e2e/front-ends.ts';
import config from '../playwright.config.ts';
import { createApp } from '../src/main/app/app.ts';
import { nodeHost } from '../src/main/cli/node-host.ts';
import { ownProcesses, percentile, type Measure } from './measuring.ts';

const ANSWERS = 500;
const QUERIES = [
  'SELECT status, sum(total) AS sales FROM orders GROUP BY status',
  "SELECT strftime('%Y-%m', order_date) AS month, sum(total) AS sales FROM orders GROUP BY month",
  'SELECT count(*) AS orders FROM orders',
  'SELECT * FROM customers',
];
const FIVE_MILLION_ROWS = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5000000)
  SELECT i AS id, 'Item ' || (i % 977) AS item, i % 13 AS quantity, (i % 9973) / 100.0 AS price FROM n`;

async function storeLongConversation(env: Env): Promise<void> {
  const app = createApp(nodeHost(env));
  const conversationId = 'long';
  for (let turn = 0; turn < ANSWERS; turn++) {
    await app.call('conversations:ask', {
      sourceId: 'shop',
      conversationId,
      mode: 'sql',
      text: QUERIES[turn % QUERIES.length]!,
    });
  }
  await app.call('conversations:rename', { conversationId, title: 'Long' });
  await app.close();
}

/** From a press to the first frame after each selector matches. Timed in the page, as the driver polls slowly. */
function timePress(page: Page, button: string, selectors: string[]): Promise<number[]> {
  return page.getByRole('button', { name: button, exact: true }).evaluate(async (element: HTMLElement, selectors) => {
    const start = performance.now();
    const times = [];
    element.click();
    for (const selector of selectors) {
      while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
      await new Promise((painted) => setTimeout(painted));
      times.push(performance.now() - start);
    }
    return times;
  }, selectors);
}

/** From each key going down to the frame that shows it. */
async function timeTyping(page: Page): Promise<number[]> {
  const box = page.getByRole('textbox', { name: 'Question' });
  const delays = await box.evaluateHandle((element) => {
    const all: number[] = [];
    element.addEventListener('keydown', ({ timeStamp }) =>
      requestAnimationFrame(() => setTimeout(() => all.push(performance.now() - timeStamp))),
    );
    return all;
  });
  await box.pressSequentially('Which customers in Leeds bought a mechanical keyboard last month?', { delay: 60 });
  return delays.jsonValue();
}

/** The time between frames while the grid scrolls four rows a frame, from its middle. */
function timeScrolling(page: Page): Promise<number[]> {
  return page.locator('.ag-grid-viewport').evaluate(async (viewport) => {
    viewport.scrollTop = viewport.scrollHeight / 2;
    await new Promise((settled) => setTimeout(settled, 500));
    const gaps = [];
    for (let frame = 0, before = performance.now(); frame < 180; frame++) {
      viewport.scrollTop += (4 * viewport.scrollHeight) / 5_000_000;
      await new Promise(requestAnimationFrame);
      gaps.push(-before + (before = performance.now()));
    }
    return gaps;
  });
}

/** The most memory that each side holds while the work goes on. The browser's own windows and caches are left out. */
async function peakMegabytes(work: Promise<unknown>): Promise<{ server: number; page: number }> {
  const peak = { server: 0, page: 0 };
  for (let done = false; !done; done = await Promise.race([work.then(() => true), sleep(1000, false)])) {
    const processes = await ownProcesses();
    const sizes = (command: RegExp) => processes.filter((one) => command.test(one.command)).map((one) => one.megabytes);
    peak.server = Math.max(
      peak.server,
      sizes(/out.main/).reduce((sum, size) => sum + size, 0),
    );
    peak.page = Math.max(peak.page, ...sizes(/--type=renderer/));
  }
  return peak;
}

export async function measure(): Promise<Measure[]> {
  const home = mkdtempSync(join(tmpdir(), 'shoptalk-bench-'));
  const env = { PATH: process.env.PATH!, SHOPTALK_HOME: home };
  await storeLongConversation(env);
  const browser = await chromium.launch(config.use?.launchOptions);
  const start = performance.now();
  const { page, close } = await startInBrowser(browser, env);
  try {
    await page.waitForFunction(() => document.querySelector('textarea'));
    const usable = performance.now() - start;
    await page.waitForTimeout(2000);
    const [opened, drawn] = await timePress(page, 'Long', ['.turn', '.ag-cell']);
    const typing = await timeTyping(page);

    await page.getByRole('button', { name: 'New conversation' }).click();
    await page.getByRole('radio', { name: 'SQL' }).click();
    await page.getByRole('textbox', { name: 'Query' }).fill(FIVE_MILLION_ROWS);
    const [firstRows] = await timePress(page, 'Run query', ['.ag-cell[col-id="1"]:not(:empty)']);
    const arrival = page.getByText('5,000,000 rows', { exact: true }).waitFor({ timeout: 120_000 });
    const scrolling = arrival.then(() => timeScrolling(page));
    const [frames, memory] = await Promise.all([scrolling, peakMegabytes(scrolling)]);
    const rows: [name: string, value: number, target?: string, unit?: string][] = [
      ['serve started to a usable page', usable, 'under 1,500'],
      [`A conversation of ${ANSWERS} answers: opened`, opened!, 'under 300'],
      [`A conversation of ${ANSWERS} answers: first grid drawn`, drawn!],
      [`A conversation of ${ANSWERS} answers: key to frame, 95th percentile`, percentile(typing, 0.95)],
      ['5 million rows: Run pressed to rows in the grid', firstRows!, 'under 300'],
      ['5 million rows: frame while scrolling, median', percentile(frames, 0.5)],
      ['5 million rows: frame while scrolling, 95th percentile', percentile(frames, 0.95)],
      ['5 million rows: memory of serve and its workers', memory.server, '', 'MB'],
      ['5 million rows: memory of the page', memory.page, '', 'MB'],
      ['5 million rows: memory of both', memory.server + memory.page, 'under 400', 'MB'],
    ];
    return rows.map(([name, value, target, unit = 'ms']) => ({
      measure: name,
      value: Math.round(value),
      unit,
      target,
    }));
  } finally {
    await close();
    await browser.close();
    rmSync(home, { recursive: true, force: true });
  }
}
