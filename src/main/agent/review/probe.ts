import type { Cell } from '../../../shared/cells.ts';
import { errorInfo } from '../../../shared/errors.ts';
import type { Context } from '../context.ts';

/** A side query's rows, or undefined where it could not tell. */
export type Probe = (sql: string) => Promise<Cell[][] | undefined>;

const PROBE_DEADLINE_MS = 5000;

export function probeOf({ source, signal }: Context): Probe {
  return (sql) =>
    source.probe(sql, { signal, deadlineMs: PROBE_DEADLINE_MS }).catch((error: unknown) => {
      if (['query-failed', 'deadline', 'refused'].includes(errorInfo(error).code)) return undefined;
      throw error;
    });
}
