import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { findProgram } from '../scripts/setup/programs.js';
import { createApp, type App } from '../src/main/app/app.ts';
import { nodeHost } from '../src/main/cli/node-host.ts';

type Measure = { measure: string; value: number; unit: string; target?: string };

const BIN = join(import.meta.dirname, '../bin/shoptalk.js');
const FIVE_MILLION = 'SELECT * FROM sales LIMIT 5000000';
const numbers = (count: number) => `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count})`;

const LARGE = `
  CREATE TABLE sales (id INTEGER PRIMARY KEY, customer_id INTEGER, sold TEXT, product TEXT, amount REAL);
  CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT);
  ${numbers(50_000)} INSERT INTO customers SELECT i, 'Customer ' || i FROM n;
  ${numbers(10_000_000)} INSERT INTO sales
    SELECT i, 1 + i * 7919 % 50000, date(2460000.5 + i / 10000), 'Product ' || (i * 31 % 800), i * 37 % 10000 / 100.0 FROM n`;

const WIDE = Array.from(
  { length: 1000 },
  (_, index) => `
    CREATE TABLE part${index} (id INTEGER PRIMARY KEY, part${index >> 1}_id INTEGER, name TEXT, status TEXT, made TEXT, cost REAL);
    ${numbers(200)} INSERT INTO part${index} SELECT i, 1 + i % 50, 'Name ' || i, 'Status ' || (i % 4), date(2460000.5 + i), i / 3.0 FROM n`,
).join(';');

async function timed(work: () => unknown, runs = 1): Promise<number> {
  const times: number[] = [];
  while (times.length < runs) {
    const started = performance.now();
    await work();
    times.push(performance.now() - started);
  }
  return Number((times.sort((a, b) => a - b)[runs >> 1] ?? 0).toPrecision(3));
}

/** This process and its workers, sampled while the work goes on. Memory that they share is counted for each. */
async function peakMegabytes(work: () => Promise<unknown>): Promise<number> {
  let peak = 0;
  const timer = setInterval(() => {
    const rows = execFileSync('ps', ['-Ao', 'pid=,ppid=,rss='], { encoding: 'utf8' }).trim().split('\n');
    const ours = rows
      .map((row) => row.trim().split(/\s+/).map(Number))
      .filter((ids) => ids.slice(0, 2).includes(process.pid));
    peak = Math.max(
      peak,
      ours.reduce((sum, [, , kilobytes = 0]) => sum + kilobytes, 0),
    );
  }, 500);
  await work().finally(() => clearInterval(timer));
  return Math.round(peak / 1024);
}

export async function measure(): Promise<Measure[]> {
  const folder = mkdtempSync(join(tmpdir(), 'shoptalk-bench-'));
  const env = { ...process.env, SHOPTALK_HOME: join(folder, 'home') };
  const app: App = createApp(nodeHost(env));
  const open = async (target: string) => app.parts.sources.get((await app.call('sources:open', { target })).id);
  const results: Measure[] = [];
  const record = (measure: string, value: number, target?: string, unit = 'ms') =>
    results.push({ measure, value, unit, target });

  function database(name: string, script: string): string {
    new Database(join(folder, name)).exec(`PRAGMA journal_mode = OFF; BEGIN; ${script}; COMMIT`).close();
    return join(folder, name);
  }

  try {
    const large = database('large.db', LARGE);
    const askable = async () => (await open(large)).catalog(60_000);
    record('Opening a 10-million-row SQLite file until its first profile', await timed(askable), 'under 2000');
    const source = await open(large);
    record('A probe', await timed(() => source.probe('SELECT name FROM customers WHERE id = 7'), 501), 'about 1');

    let resultId = '';
    const page = (offset: number, sort: { column: number; descending: boolean }[] = []) =>
      app.call('results:page', { resultId, offset, limit: 100, sort });
    const exportCsv = () => app.call('files:export', { resultId, format: 'csv', path: join(folder, 'ours.csv') });
    let exportMs = 0;
    const megabytes = await peakMegabytes(async () => {
      const firstRows = await timed(async () => (resultId = (await source.run(FIVE_MILLION)).id));
      record('First rows of a 5-million-row result', firstRows, 'under 300');
      exportMs = firstRows + (await timed(exportCsv));
    });
    record('Running and exporting it as CSV', exportMs);
    record('Memory meanwhile, with the workers', megabytes, 'under 400', 'MB');
    const againMs = await timed(exportCsv);
    record('Exporting it once it is spooled', againMs);
    if (findProgram('sqlite3')) {
      const peerMs = await timed(() =>
        execFileSync('sqlite3', ['-csv', large, `.output ${join(folder, 'peer.csv')}`, FIVE_MILLION]),
      );
      record(
        'Running and exporting it, against sqlite3 -csv',
        Number((exportMs / peerMs).toFixed(2)),
        'at most 2',
        '×',
      );
      record(
        'Exporting it once it is spooled, against sqlite3 -csv',
        Number((againMs / peerMs).toFixed(2)),
        'at most 2',
        '×',
      );
    }
    record('A page from the middle of it', await timed(() => page(2_500_000), 21));
    const byAmount = [{ column: 4, descending: true }];
    record('Sorting it', await timed(() => page(0, byAmount)));
    record('A page of it, sorted', await timed(() => page(2_500_000, byAmount), 21));

    const wide = database('wide.db', WIDE);
    record('Catalog of 1,000 SQLite tables', await timed(async () => (await open(wide)).catalog()), 'under 5000');
    record('Their profile and inferred joins, after that', await timed(async () => (await open(wide)).catalog(60_000)));

    const sql = () => execFileSync(process.execPath, [BIN, 'sql', 'SELECT count(*) FROM orders'], { env });
    sql();
    record('shoptalk sql, start to finish', await timed(sql, 7), 'under 500');
    return results;
  } finally {
    await app.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
