/** Runs one piece of work at a time, in order. */
export class Queue {
  readonly #onChange: () => void;
  readonly #waiting = new Set<object>();
  #last: Promise<unknown> = Promise.resolve();
  #busy = false;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get waiting(): number {
    return this.#busy ? this.#waiting.size : 0;
  }

  get idle(): boolean {
    return !this.#busy && this.#waiting.size === 0;
  }

  /** When `signal` aborts, the caller is released at once. Work that has begun keeps its turn until it has tidied up. */
  run<Value>(work: () => Promise<Value>, signal?: AbortSignal): Promise<Value> {
    if (signal?.aborted) return Promise.reject(signal.reason);
    const { promise, resolve, reject } = Promise.withResolvers<Value>();
    const giveUp = () => {
      this.#waiting.delete(promise);
      reject(signal!.reason);
      this.#onChange();
    };
    signal?.addEventListener('abort', giveUp);
    this.#waiting.add(promise);
    this.#onChange();
    this.#last = this.#last.then(async () => {
      if (!this.#waiting.delete(promise)) return;
      this.#busy = true;
      const outcome = work();
      await outcome.catch(() => {});
      this.#busy = false;
      signal?.removeEventListener('abort', giveUp);
      resolve(outcome);
      this.#onChange();
    });
    return promise;
  }
}
