import { ShoptalkError } from '../../../shared/errors.ts';
import type { WorkerProcess } from '../../../shared/host.ts';
import type { CallContext, Reply, WorkerCalls } from './messages.ts';

export type ProgressOf<Call> = Call extends (input: never, context: CallContext<infer Progress>) => unknown
  ? Progress
  : never;

export interface CallOptions<Progress> {
  /** Rejects the call at once: with the signal's reason if that is a ShoptalkError, otherwise as `stopped`. */
  signal?: AbortSignal;
  /** How long an aborted call has to wind down before its worker is killed. */
  graceMs?: number;
  onProgress?(progress: Progress): void;
}

interface Pending {
  resolve(output: unknown): void;
  reject(error: Error): void;
  onProgress?(progress: never): void;
}

export const stopped = (reason?: unknown) =>
  reason instanceof ShoptalkError ? reason : new ShoptalkError('stopped', 'Stopped.');

/** Calls the functions that a worker gave to `serveCalls`. If it dies, they fail as `worker-died`. */
export class WorkerClient<Calls extends WorkerCalls> {
  alive = true;
  readonly exited: Promise<void>;
  readonly #process: WorkerProcess;
  readonly #pending = new Map<number, Pending>();
  #lastId = 0;
  #windingDown = false;
  #ending = false;

  constructor(worker: WorkerProcess) {
    this.#process = worker;
    worker.onMessage((message) => this.#receive(message as Reply));
    this.exited = new Promise<void>((resolve) => worker.onExit(resolve)).then(() =>
      this.#end(
        new ShoptalkError(
          'worker-died',
          'The work was ended, most likely because it needed too much memory. Try it on less data.',
        ),
      ),
    );
  }

  /** Alive, with no call under way or still winding down. */
  get idle(): boolean {
    return this.alive && this.#pending.size === 0;
  }

  call<Name extends keyof Calls & string>(
    name: Name,
    input: Parameters<Calls[Name]>[0],
    { signal, graceMs = 0, onProgress }: CallOptions<ProgressOf<Calls[Name]>> = {},
  ): Promise<Awaited<ReturnType<Calls[Name]>>> {
    if (signal?.aborted || !this.alive) return Promise.reject(stopped(signal?.reason));
    const id = ++this.#lastId;
    const { promise, resolve, reject } = Promise.withResolvers<Awaited<ReturnType<Calls[Name]>>>();
    const abort = () => {
      reject(stopped(signal?.reason));
      if (graceMs === 0) return void this.kill();
      this.#windingDown = true;
      this.#process.send({ id, cancel: true });
      setTimeout(() => this.#pending.has(id) && this.kill(), graceMs).unref();
    };
    this.#pending.set(id, { resolve, reject, onProgress });
    signal?.addEventListener('abort', abort);
    this.#process.send({ id, name, input });
    return promise.finally(() => signal?.removeEventListener('abort', abort));
  }

  /** Resolves when the process has gone, and its files are free. */
  kill(): Promise<void> {
    if (this.alive) this.#process.kill();
    this.#end(stopped());
    return this.exited;
  }

  /** Kills it, once an aborted call has wound down. */
  end(): Promise<void> {
    this.#ending = true;
    return this.#windingDown ? this.exited : this.kill();
  }

  #receive(reply: Reply): void {
    const pending = this.#pending.get(reply.id);
    if ('progress' in reply) return pending?.onProgress?.(reply.progress as never);
    this.#pending.delete(reply.id);
    if ('error' in reply) pending?.reject(new ShoptalkError(reply.error.code, reply.error.message));
    else pending?.resolve(reply.output);
    if (this.#pending.size > 0) return;
    this.#windingDown = false;
    if (this.#ending) void this.kill();
  }

  #end(error: ShoptalkError): void {
    this.alive = false;
    this.#pending.forEach(({ reject }) => reject(error));
    this.#pending.clear();
  }
}
