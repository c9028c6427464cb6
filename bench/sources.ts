import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { findProgram } from '../scripts/setup/programs.js';
import { createApp, type App } from '../src/main/app/app.ts';
import { nodeHost } from '../src/main/cli/node-host.ts';
import { ownProcesses, timed, type Measure } from './measuring.ts';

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

/** Runs a command into a file. Its memory is sampled with its workers', and what they share is counted for each. */
async function runInto(path: string, command: string, args: string[], env = process.env) {
  const others = (await ownProcesses()).map(({ pid }) => pid);
  const output = openSync(path, 'w');
  const child = spawn(command, args, { env, stdio: ['ignore', output, 'inherit'] });
  let megabytes = 0;
  const timer = setInterval(async () => {
    const family = (await ownProcesses()).filter(({ pid }) => !others.includes(pid));
    megabytes = Math.max(
      megabytes,
      family.reduce((sum, one) => sum + one.megabytes, 0),
    );
  }, 500);
  const ms = await timed(() => once(child, 'exit'));
  clearInterval(timer);
  closeSync(output);
  if (child.exitCode !== 0) throw new Error(`${command} failed.`);
  return { ms, megabytes: Math.round(megabytes) };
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
    const sql = () => execFileSync(process.execPath, [BIN, 'sql', 'SELECT count(*) FROM orders'], { env });
    sql();
    record('shoptalk sql, start to finish', await timed(sql, 7), 'under 500');

    const large = database('large.db', LARGE);
    const askable = async () => (await open(large)).catalog(60_000);
    record('Opening a 10-million-row SQLite file until its first profile', await timed(askable), 'under 2000');
    const source = await open(large);
    record('A probe', await timed(() => source.probe('SELECT name FROM customers WHERE id = 7'), 501));

    let resultId = '';
    const page = (offset: number, sort: { column: number; descending: boolean }[] = []) =>
      app.call('results:page', { resultId, offset, limit: 100, sort });
    const firstRows = async () => (resultId = (await source.run(FIVE_MILLION)).id);
    record('First rows of a 5-million-row result', await timed(firstRows), 'under 300');
    record('Its last rows, after that', await timed(() => page(4_999_900)));
    const csv = join(folder, 'rows.csv');
    const exportMs = await timed(() => app.call('files:export', { resultId, format: 'csv', path: csv }));
    record('Exporting it as CSV', exportMs);
    const piped = await runInto(csv, process.execPath, [BIN, 'sql', FIVE_MILLION, '--csv', '--db', large], env);
    record('shoptalk sql --csv, which starts, runs and exports it', piped.ms);
    record('Memory of that command, with its workers', piped.megabytes, 'under 400', 'MB');
    if (findProgram('sqlite3')) {
      const peer = await runInto(csv, 'sqlite3', ['-csv', large, FIVE_MILLION]);
      const ratio = (ms: number) => Number((ms / peer.ms).toFixed(2));
      record('Exporting it, against sqlite3 -csv', ratio(exportMs), 'at most 2', '×');
      record('shoptalk sql --csv, against sqlite3 -csv', ratio(piped.ms), 'at most 2', '×');
    }
    record('A page from the middle of it', await timed(() => page(2_500_000), 21));
    const byAmount = [{ column: 4, descending: true }];
    record('Sorting it', await timed(() => page(0, byAmount)));
    record('A page of it, sorted', await timed(() => page(2_500_000, byAmount), 21));

    const wide = database('wide.db', WIDE);
    const profiled = async () => (await open(wide)).catalog(60_000);
    record('Catalog of 1,000 SQLite tables, with its profile and inferred joins', await timed(profiled), 'under 5000');
    return results;
  } finally {
    await app.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
