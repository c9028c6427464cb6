import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { DuckDBInstance } from '@duckdb/node-api';
import { createApp, type App } from '../src/main/app/app.ts';
import { nodeHost } from '../src/main/cli/node-host.ts';
import { exportResult } from '../src/main/files/export/export-result.ts';
import { literal } from '../src/main/files/workbench.ts';
import type { Cell, CellType } from '../src/shared/cells.ts';
import { ownProcesses, type Measure } from './measuring.ts';

const RUNS = 3;
const BATCH_ROWS = 10_000;
const COLUMNS: Record<string, CellType> = {
  'Order ID': 'integer',
  Date: 'date',
  Customer: 'text',
  Postcode: 'text',
  Product: 'text',
  Category: 'text',
  Quantity: 'integer',
  'Unit Price': 'decimal',
  Total: 'decimal',
  Status: 'text',
};

/** With several lines an order, the order's fields and total repeat on each, and the import has to split them. */
function saleRow(line: number, linesAnOrder: number): Cell[] {
  const order = Math.floor(line / linesAnOrder);
  const [quantity, pence] = [1 + (line % 5), 199 + ((line * 37) % 9000)];
  return [
    100_001 + order,
    new Date(Date.UTC(2024, 0, 1 + Math.floor(order / 3000))).toISOString().slice(0, 10),
    `Customer ${(order * 7919) % 50_000}`,
    `${(order * 31) % 99_999}`.padStart(5, '0'),
    `Product ${(line * 31) % 800}`,
    `Category ${(line * 31) % 8}`,
    quantity,
    pence / 100,
    (linesAnOrder > 1 ? 1000 + ((order * 53) % 40_000) : quantity * pence) / 100,
    order % 20 === 0 ? 'refunded' : 'paid',
  ];
}

async function writeSales(path: string, rows: number, linesAnOrder = 1): Promise<string> {
  function* batches() {
    for (let start = 0; start < rows; start += BATCH_ROWS)
      yield Array.from({ length: BATCH_ROWS }, (_, at) => saleRow(start + at, linesAnOrder));
  }
  const columns = Object.entries(COLUMNS).map(([name, type]) => ({ name, type }));
  await exportResult({ columns, batches: batches() }, path.endsWith('.csv') ? 'csv' : 'xlsx', path);
  return path;
}

async function workersMegabytes(): Promise<number> {
  const workers = (await ownProcesses()).filter(({ pid }) => pid !== process.pid);
  return workers.reduce((sum, { megabytes }) => sum + megabytes, 0);
}

/** From the start of the worker to the commit. The window waits whenever this process pauses. */
async function watchImport(app: App, path: string, rows: number) {
  const pauses = monitorEventLoopDelay();
  let megabytes = 0;
  const timer = setInterval(async () => (megabytes = Math.max(await workersMegabytes(), megabytes)), 200);
  pauses.enable();
  const started = performance.now();
  try {
    await app.call('files:preview', { importId: path, paths: [path] });
    const { source, receipt } = await app.call('files:commit', { importId: path });
    const figures = { ms: performance.now() - started, megabytes, pauseMs: pauses.max / 1e6 };
    if (receipt.rowsKept !== rows) throw new Error(`${path} gave ${receipt.rowsKept} rows, not ${rows}.`);
    await app.call('files:undo', { sourceId: source.id });
    return figures;
  } finally {
    clearInterval(timer);
    pauses.disable();
  }
}

async function bareReadMs(path: string, database: string): Promise<number> {
  const started = performance.now();
  const instance = await DuckDBInstance.create(database);
  const connection = await instance.connect();
  await connection.run(`CREATE TABLE sales AS FROM read_csv(${literal(path)}); CHECKPOINT`);
  connection.closeSync();
  instance.closeSync();
  const ms = performance.now() - started;
  rmSync(database, { force: true });
  return ms;
}

export async function measure(): Promise<Measure[]> {
  const folder = mkdtempSync(join(tmpdir(), 'shoptalk-bench-'));
  const app = createApp(nodeHost({ ...process.env, SHOPTALK_HOME: join(folder, 'home') }));
  const results: Measure[] = [];
  const record = (measure: string, value: number, unit: string, target?: string) =>
    results.push({ measure, value: Number(value.toPrecision(3)), unit, target });

  async function recordImport(label: string, path: string, rows: number, runs: number, after?: () => Promise<unknown>) {
    const all = [];
    while (all.length < runs) {
      all.push(await watchImport(app, path, rows));
      await after?.();
    }
    const ms = Math.min(...all.map((run) => run.ms));
    record(`Importing ${label}`, ms, 'ms');
    record("Its worker's memory", Math.max(...all.map((run) => run.megabytes)), 'MB', 'under 1000');
    record("The app's longest pause meanwhile", Math.max(...all.map((run) => run.pauseMs)), 'ms', 'under 100');
    return ms;
  }

  try {
    for (const [label, linesAnOrder] of [
      ['a 2-million-row CSV', 1],
      ['a 2-million-row CSV that is split into orders and lines', 3],
    ] as const) {
      const path = await writeSales(join(folder, 'sales.csv'), 2_000_000, linesAnOrder);
      // In turns, so that a busy spell slows both alike.
      const bare: number[] = [];
      const readBare = async () => bare.push(await bareReadMs(path, join(folder, 'bare.duckdb')));
      const ms = await recordImport(label, path, 2_000_000, RUNS, readBare);
      record("That import, against DuckDB's read_csv into a database file", ms / Math.min(...bare), '×', 'at most 3');
    }
    await recordImport('a 200,000-row workbook', await writeSales(join(folder, 'sales.xlsx'), 200_000), 200_000, 1);
    return results;
  } finally {
    await app.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
