import type { Cell } from '../../../shared/cells.ts';
import { errorInfo } from '../../../shared/errors.ts';
import { guard, type Visibility } from '../../sql/guard/guard.ts';
import type { Batch, Connection, Limits, Target } from '../engines/engine.ts';
import { engines } from '../engines/engines.ts';

/** An open file keeps its owner from moving it, and DuckDB's owner from writing to it. */
const IDLE_MS = { file: 2000, server: 60_000 };
/** Failures that a new connection may cure. Reading has no effects, so trying again is safe. */
const RETRIED = ['connection-lost', 'source-changed'];

export interface Job {
  target: Target;
  visibility: Visibility;
  timeoutMs: number;
}

const idle = new Map<string, { connection: Connection; timer: NodeJS.Timeout }>();

async function close(connection: Connection): Promise<void> {
  await connection.close().catch(() => {});
}

async function acquire(key: string, target: Target): Promise<Connection> {
  const kept = idle.get(key);
  idle.delete(key);
  clearTimeout(kept?.timer);
  if (kept?.connection.reusable()) return kept.connection;
  if (kept) await close(kept.connection);
  return (await engines[target.dialect]()).connect(target);
}

async function release(key: string, target: Target, connection: Connection): Promise<void> {
  if (!connection.reusable()) return close(connection);
  const timer = setTimeout(() => idle.delete(key) && close(connection), IDLE_MS['path' in target ? 'file' : 'server']);
  idle.set(key, { connection, timer });
}

export async function closeConnections(): Promise<void> {
  const kept = [...idle.values()];
  idle.clear();
  kept.forEach(({ timer }) => clearTimeout(timer));
  await Promise.all(kept.map(({ connection }) => close(connection)));
}

/** The one way to the user's data: every query, the app's own too, is guarded here and then run. */
export async function* execute(
  sql: string,
  { target, visibility, timeoutMs }: Job,
  signal: AbortSignal,
): AsyncGenerator<Batch> {
  const statement = guard(sql, target.dialect, visibility);
  const key = JSON.stringify(target);
  const limits: Limits = { signal, timeoutMs };
  for (let mayRetry = true; ; mayRetry = false) {
    const connection = await acquire(key, target);
    try {
      signal.throwIfAborted();
      for await (const batch of connection.read(statement, limits)) {
        signal.throwIfAborted();
        mayRetry = false;
        yield batch;
      }
      return;
    } catch (error) {
      if (!mayRetry || !RETRIED.includes(errorInfo(error).code)) throw error;
    } finally {
      await release(key, target, connection);
    }
  }
}

export async function collect(sql: string, job: Job, signal: AbortSignal, limit = Infinity): Promise<Cell[][]> {
  const rows: Cell[][] = [];
  for await (const batch of execute(sql, job, signal)) {
    rows.push(...batch.rows);
    if (rows.length >= limit) return rows.slice(0, limit);
  }
  return rows;
}
