import { ShoptalkError } from '../../shared/errors.ts';
import type { Target } from './engines/engine.ts';

export interface Deadline {
  signal: AbortSignal;
  /** Starts the clock again. */
  extend(ms: number): void;
  clear(): void;
}

/** A signal that follows the others, and that aborts by itself with a `deadline` error. */
export function deadline(ms: number, ...others: (AbortSignal | undefined)[]): Deadline {
  const controller = new AbortController();
  const followed = others.filter((other) => other !== undefined);
  const follow = () => controller.abort();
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
    extend,
    clear() {
      clearTimeout(timer);
      for (const other of followed) other.removeEventListener('abort', follow);
    },
  };
}

/** SQLite cannot be interrupted, so its worker is killed at once. The others get time to cancel their work. */
export function graceMs({ dialect }: Target): number {
  return dialect === 'sqlite' ? 0 : 3000;
}
