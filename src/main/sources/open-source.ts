import { setMaxListeners } from 'node:events';
import type { Catalog } from '../../shared/catalog.ts';
import type { Cell } from '../../shared/cells.ts';
import { errorInfo, ShoptalkError } from '../../shared/errors.ts';
import type { Host } from '../../shared/host.ts';
import type { SourceInfo } from '../../shared/sources.ts';
import { ALL_VISIBLE } from '../sql/guard/guard.ts';
import { LiveCatalog, type CatalogParts } from './catalog/live-catalog.ts';
import { deadline } from './deadline.ts';
import type { Schema, Target } from './engines/engine.ts';
import type { Results } from './results/results.ts';
import type { ColumnValues, Result, RunOptions, Source } from './source.ts';
import type { WorkerPool } from './worker-pool.ts';

const DEADLINE_MS = { file: 30_000, server: 120_000, probe: 10_000, schema: 60_000 };
const DAY_SECONDS = 86_400;

export async function readSchema(pool: WorkerPool, target: Target): Promise<Schema> {
  const limit = deadline(target, DEADLINE_MS.schema);
  const job = { target, visibility: ALL_VISIBLE, timeoutMs: DEADLINE_MS.schema };
  return pool.use((worker) => worker.call('schema', job, limit), limit.signal).finally(limit.clear);
}

function queryDeadlineMs({ env }: Host, target: Target): number {
  if (!env.SHOPTALK_QUERY_TIMEOUT) return DEADLINE_MS['path' in target ? 'file' : 'server'];
  const seconds = Number(env.SHOPTALK_QUERY_TIMEOUT);
  if (seconds > 0 && seconds <= DAY_SECONDS) return seconds * 1000;
  throw new ShoptalkError('bad-call', `SHOPTALK_QUERY_TIMEOUT is a number of seconds, up to ${DAY_SECONDS}.`);
}

export class OpenSource implements Source {
  readonly info: SourceInfo;
  readonly target: Target;
  readonly live: LiveCatalog;
  readonly #pool: WorkerPool;
  readonly #results: Results;
  readonly #deadlineMs: number;
  readonly #closed = new AbortController();

  constructor(info: SourceInfo, pool: WorkerPool, results: Results, parts: Omit<CatalogParts, 'readSchema'>) {
    this.info = info;
    this.target = parts.target;
    this.live = new LiveCatalog({ ...parts, readSchema: () => readSchema(pool, parts.target) });
    this.#pool = pool;
    this.#results = results;
    this.#deadlineMs = queryDeadlineMs(parts.host, parts.target);
    setMaxListeners(0, this.#closed.signal);
  }

  async catalog(waitMs?: number): Promise<Catalog> {
    return (await this.live.view(waitMs)).visible;
  }

  async values(): Promise<ColumnValues[]> {
    return (await this.live.view()).values;
  }

  async run(sql: string, { signal, deadlineMs = this.#deadlineMs }: RunOptions = {}): Promise<Result> {
    const job = { target: this.target, visibility: await this.live.visibility(), timeoutMs: deadlineMs };
    try {
      return await this.#results.run(this.info.id, sql, job, signal);
    } catch (error) {
      // A table may have been altered.
      if (this.info.kind === 'server' && errorInfo(error).code === 'query-failed') this.live.doubtSchema();
      throw error;
    }
  }

  async probe(sql: string, { signal, deadlineMs = DEADLINE_MS.probe }: RunOptions = {}): Promise<Cell[][]> {
    const job = { sql, target: this.target, visibility: await this.live.visibility(), timeoutMs: deadlineMs };
    const limit = deadline(this.target, deadlineMs, signal, this.#closed.signal);
    return this.#pool.use((worker) => worker.call('probe', job, limit), limit.signal).finally(limit.clear);
  }

  /** Ends its probes and its profiling. Its results stay. */
  close(): void {
    this.#closed.abort();
    this.live.close();
  }
}
