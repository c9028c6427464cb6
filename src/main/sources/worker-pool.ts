import type { Host } from '../../shared/host.ts';
import type { QueryCalls } from './query-worker.ts';
import { stopped, WorkerClient } from './rpc/worker-client.ts';

export type QueryWorker = WorkerClient<QueryCalls>;

const MAX_WORKERS = 6;
const KEPT_IDLE = 2;
/** Starting a process takes longer than most queries do, so a busy worker is given this long to finish. */
const PATIENCE_MS = 30;
const DISCONNECT_MS = 1000;

/** Query workers, each doing one thing at a time, so that killing one for a deadline harms nothing else. */
export class WorkerPool {
  readonly #host: Host;
  readonly #waiting: (() => void)[] = [];
  #workers: QueryWorker[] = [];
  #startTimer: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(host: Host) {
    this.#host = host;
  }

  /** Has a worker starting before it is needed. */
  warm(): void {
    if (!this.#closed && !this.#workers.some((worker) => worker.idle)) this.#start();
  }

  /** `work` has to make its one call on the worker before it returns. */
  use<Value>(work: (worker: QueryWorker) => Promise<Value>, signal?: AbortSignal): Promise<Value> {
    return new Promise((resolve, reject) => {
      const giveUp = () => {
        const place = this.#waiting.indexOf(begin);
        if (place >= 0) this.#waiting.splice(place, 1);
        reject(stopped(signal?.reason));
      };
      const begin = () => {
        signal?.removeEventListener('abort', giveUp);
        const worker = this.#workers.find((one) => one.idle);
        if (!worker) return giveUp();
        void work(worker)
          .then(resolve, reject)
          .finally(() => this.#serve());
      };
      if (this.#closed || signal?.aborted) return giveUp();
      signal?.addEventListener('abort', giveUp);
      this.#waiting.push(begin);
      this.#serve();
    });
  }

  /** Lets go of every file and server that is not in use. */
  async disconnect(): Promise<void> {
    const signal = AbortSignal.timeout(DISCONNECT_MS);
    const idle = this.#workers.filter((worker) => worker.idle);
    await Promise.allSettled(idle.map((worker) => worker.call('disconnect', undefined, { signal })));
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#startTimer);
    const ending = this.#workers.splice(0).map((worker) => worker.end());
    this.#waiting.splice(0).forEach((begin) => begin());
    await Promise.all(ending);
  }

  #start(): void {
    this.#workers.push(new WorkerClient(this.#host.spawnWorker('query-worker')));
  }

  #serve(): void {
    if (this.#closed) return;
    this.#workers = this.#workers.filter((worker) => worker.alive);
    if (this.#waiting.length > 0 && this.#workers.length === 0) this.#start();
    while (this.#waiting.length > 0 && this.#workers.some((worker) => worker.idle)) this.#waiting.shift()?.();
    for (const spare of this.#workers.filter((worker) => worker.idle).slice(KEPT_IDLE)) void spare.kill();
    clearTimeout(this.#startTimer);
    if (this.#waiting.length === 0) return;
    this.#startTimer = setTimeout(() => {
      if (this.#workers.length < MAX_WORKERS) this.warm();
      this.#serve();
    }, PATIENCE_MS);
  }
}
