import { ShoptalkError } from '../../shared/errors.ts';
import type { Target } from './engines/engine.ts';
import { giveWayToWriters } from './engines/sqlite/give-way.ts';

/** How long an engine has to cancel its work. SQLite cannot be interrupted, so its worker is killed at once. */
const GRACE_MS = 3000;

export interface Deadline {
  signal: AbortSignal;
  graceMs: number;
  /** Starts the clock again. */
  extend(ms: number): void;
  clear(): void;
}

/** Bounds one query. Its signal follows the others, and aborts by itself with the error to report. */
export function deadline(target: Target, ms: number, ...others: (AbortSignal | undefined)[]): Deadline {
  const controller = new AbortController();
  const followed = others.filter((other) => other !== undefined);
  const follow = () => controller.abort();
  const watch = target.dialect === 'sqlite' ? giveWayToWriters(target.path, controller) : undefined;
  let timer: NodeJS.Timeout | undefined;

  function extend(limitMs: number): void {
    clearTimeout(timer);
    const message = `The query was stopped after ${limitMs / 1000} seconds. Ask about fewer rows, or a shorter period.`;
    timer = setTimeout(() => controller.abort(new ShoptalkError('deadline', message)), limitMs);
  }

  extend(ms);
  for (const other of followed) other.addEventListener('abort', follow);
  if (followed.some((other) => other.aborted)) follow();
  return {
    signal: controller.signal,
    graceMs: target.dialect === 'sqlite' ? 0 : GRACE_MS,
    extend,
    clear() {
      clearTimeout(timer);
      clearInterval(watch);
      for (const other of followed) other.removeEventListener('abort', follow);
    },
  };
}
