import type { ErrorInfo } from '../../../shared/errors.ts';

export interface CallContext<Progress = unknown> {
  signal: AbortSignal;
  /** Resolves once the message has left, so await it before blocking the thread. */
  progress(value: Progress): Promise<void>;
}

/** The functions that a worker serves. Inputs, progress and outputs are structured clones. */
export type WorkerCalls = Record<string, (input: never, context: CallContext) => unknown>;

export type Request = { id: number; name: string; input: unknown } | { id: number; cancel: true };

export type Reply =
  | { id: number; progress: unknown }
  | { id: number; output: unknown }
  | { id: number; error: ErrorInfo };
