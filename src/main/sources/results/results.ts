import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Cell, ResultColumn } from '../../../shared/cells.ts';
import type { Page, PageRequest } from '../../../shared/sources.ts';
import { deadline } from '../deadline.ts';
import type { Result } from '../source.ts';
import type { Job } from '../worker/execute.ts';
import type { SpoolReport } from '../worker/spool-rows.ts';
import type { WorkerPool } from '../worker-pool.ts';
import { readBlocks, readRows, resultGone, type Block } from './spool-file.ts';

/** How long the rest of a result may take, once its first rows are shown. */
const SPOOL_MS = 600_000;
const KEPT = { results: 500, bytes: 4e9, spooling: 3, orders: 4 };
const BLOCKS_A_BATCH = 16;

interface Spool {
  sourceId: string;
  path: string;
  columns: ResultColumn[];
  blocks: Block[];
  rows: number;
  done: boolean;
  failure?: unknown;
  /** Settles with the next change to the above. */
  changed: PromiseWithResolvers<void>;
  discarded: AbortController;
  /** How many exports are reading it. */
  readers: number;
}

/** The rows of queries that have run, kept in scratch files for paging and export. */
export class Results {
  readonly #pool: WorkerPool;
  readonly #folder: string;
  /** The least recently used first. */
  readonly #spools = new Map<string, Spool>();
  /** The last few sorted or filtered orders, by result. */
  readonly #orders = new Map<Spool, { key: string; positions: Promise<Uint32Array>; stop: AbortController }>();

  constructor(pool: WorkerPool, folder: string) {
    this.#pool = pool;
    this.#folder = folder;
  }

  /** Resolves with the first rows. The job's timeout applies to those; the rest are spooled behind. */
  run(sourceId: string, sql: string, job: Job, stop?: AbortSignal): Promise<Result> {
    const id = randomUUID();
    const spool: Spool = {
      sourceId,
      path: join(this.#folder, id),
      columns: [],
      blocks: [],
      rows: 0,
      done: false,
      changed: Promise.withResolvers(),
      discarded: new AbortController(),
      readers: 0,
    };
    this.#spools.set(id, spool);
    const { promise, resolve, reject } = Promise.withResolvers<Result>();
    const limit = deadline(job.target, job.timeoutMs, stop, spool.discarded.signal);
    const { signal, graceMs } = limit;

    const absorb = ({ first, blocks }: SpoolReport, done = false) => {
      for (const block of blocks) spool.rows += block.rows;
      spool.blocks.push(...blocks);
      spool.done = done;
      spool.changed.resolve();
      spool.changed = Promise.withResolvers();
      if (!first) return;
      spool.columns = first.columns;
      if (!done) limit.extend(SPOOL_MS);
      resolve({ id, ...first, truncated: spool.rows > first.rows.length, rowCount: done ? spool.rows : null });
      this.#evict(spool);
    };

    const input = { ...job, timeoutMs: job.timeoutMs + SPOOL_MS, sql, path: spool.path };
    const options = { signal, graceMs, onProgress: absorb };
    void this.#pool
      .use((worker) => worker.call('run', input, options), signal)
      .then(
        (report) => absorb(report, true),
        (error: unknown) => {
          spool.failure = spool.discarded.signal.aborted ? resultGone() : error;
          spool.changed.resolve();
          if (spool.rows === 0) this.#discard(id);
          reject(error);
        },
      )
      .finally(limit.clear);
    return promise;
  }

  async page({ resultId, offset, limit, sort, filters }: PageRequest): Promise<Page> {
    const spool = this.#find(resultId);
    if (sort.length + filters.length > 0) {
      const positions = await this.#arrange(spool, { sort, filters });
      const rows = readRows(spool.path, spool.blocks, [...positions.subarray(offset, offset + limit)]);
      return { rows, total: positions.length, complete: true };
    }
    await this.#reach(spool, offset + limit);
    const positions = Array.from({ length: Math.min(limit, spool.rows - offset) }, (_, index) => offset + index);
    return { rows: readRows(spool.path, spool.blocks, positions), total: spool.rows, complete: spool.done };
  }

  /** Every row, following the spool while it grows. Throws, in the end, if the query did not finish. */
  rows(resultId: string): { columns: ResultColumn[]; batches: AsyncIterable<Cell[][]> } {
    const spool = this.#find(resultId);
    return { columns: spool.columns, batches: this.#follow(spool) };
  }

  /** Without a source: all of them. */
  discard(sourceId?: string): void {
    for (const [id, spool] of this.#spools) if (!sourceId || spool.sourceId === sourceId) this.#discard(id);
  }

  async *#follow(spool: Spool): AsyncGenerator<Cell[][]> {
    spool.readers++;
    try {
      for (let [next, read] = [0, 0]; await this.#reach(spool, read + 1);) {
        const blocks = spool.blocks.slice(next, next + BLOCKS_A_BATCH);
        const batch = ([] as Cell[][]).concat(...Array.from(readBlocks(spool.path, blocks), ([, rows]) => rows));
        next += blocks.length;
        read += batch.length;
        yield batch;
        await setImmediate();
      }
    } finally {
      spool.readers--;
    }
  }

  /** Waits until the spool holds that many rows, and says whether it ever did. */
  async #reach(spool: Spool, rows: number): Promise<boolean> {
    while (spool.rows < rows && !spool.done) {
      if (spool.failure) throw spool.failure;
      await spool.changed.promise;
    }
    return spool.rows >= rows;
  }

  #arrange(spool: Spool, wanted: Pick<PageRequest, 'sort' | 'filters'>): Promise<Uint32Array> {
    const key = JSON.stringify(wanted);
    const known = this.#orders.get(spool);
    if (known?.key === key) return known.positions;
    this.#dropOrder(spool);
    const { path, blocks, columns } = spool;
    const stop = new AbortController();
    const { signal } = stop;
    const positions = this.#reach(spool, Infinity).then(() =>
      this.#pool.use((worker) => worker.call('arrange', { ...wanted, path, blocks, columns }, { signal }), signal),
    );
    positions.catch(() => signal.aborted || this.#orders.delete(spool));
    this.#orders.set(spool, { key, positions, stop });
    for (const old of [...this.#orders.keys()].slice(0, -KEPT.orders)) this.#dropOrder(old);
    return positions;
  }

  /** A sort that nobody wants any more would hold a worker for seconds. */
  #dropOrder(spool: Spool): void {
    this.#orders.get(spool)?.stop.abort();
    this.#orders.delete(spool);
  }

  #find(resultId: string): Spool {
    const spool = this.#spools.get(resultId);
    if (!spool) throw resultGone();
    this.#spools.delete(resultId);
    this.#spools.set(resultId, spool);
    return spool;
  }

  #evict(newest: Spool): void {
    const held = { results: 0, bytes: 0, spooling: 0 };
    for (const [id, spool] of [...this.#spools].reverse()) {
      const last = spool.blocks.at(-1);
      if (!last && !spool.done) continue;
      const spooling = !spool.done && !spool.failure;
      held.bytes += last ? last.offset + last.bytes : 0;
      const over =
        ++held.results > KEPT.results || held.bytes > KEPT.bytes || (spooling && ++held.spooling > KEPT.spooling);
      if (over && spool !== newest && spool.readers === 0) this.#discard(id);
    }
  }

  #discard(id: string): void {
    const spool = this.#spools.get(id);
    if (!spool) return;
    this.#spools.delete(id);
    this.#dropOrder(spool);
    spool.discarded.abort();
    // Windows cannot remove a file that a dying worker still holds. The whole folder goes at the end.
    rm(spool.path, { force: true }).catch(() => {});
  }
}
