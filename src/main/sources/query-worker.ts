import { totalmem } from 'node:os';
import { engines } from './engines/engines.ts';
import type { CallContext } from './rpc/messages.ts';
import { serveCalls } from './rpc/serve-calls.ts';
import type { Arrangement } from './worker/arrange-rows.ts';
import { closeConnections, collect, type Job } from './worker/execute.ts';
import type { ProfileJob } from './worker/profile-table.ts';
import { FIRST_ROWS, spoolRows } from './worker/spool-rows.ts';

/** The model needs most of a laptop's memory. */
const MEMORY_BYTES = Math.min(2e9, totalmem() / 4);

// SQLite reads this once, when its native module loads.
process.env.SQLITE_USE_URI = '1';

const calls = {
  run: spoolRows,
  probe: ({ sql, ...job }: Job & { sql: string }, { signal }: CallContext) => collect(sql, job, signal, FIRST_ROWS),
  schema: async (job: Job, { signal }: CallContext) =>
    (await engines[job.target.dialect]()).readSchema((sql) => collect(sql, job, signal), job.target),
  profile: async (job: ProfileJob, context: CallContext) =>
    (await import('./worker/profile-table.ts')).profileTable(job, context),
  arrange: async (arrangement: Arrangement) => (await import('./worker/arrange-rows.ts')).arrangeRows(arrangement),
  disconnect: closeConnections,
};
export type QueryCalls = typeof calls;

serveCalls(calls, MEMORY_BYTES);
