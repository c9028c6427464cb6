import type { Caller, Emit } from '../../shared/contract.ts';
import type { Host } from '../../shared/host.ts';
import type { Models } from '../models/models.ts';
import type { Sources } from '../sources/sources.ts';
import type { Store } from '../store/store.ts';

/** What every feature's handlers are built from. */
export interface Parts {
  host: Host;
  store: Store;
  sources: Sources;
  models: Models;
  emit: Emit;
  /** Another feature's call. */
  call: Caller;
  /** Runs work that `answers:stop` can end by its `requestId`, and that closing the app ends too. */
  stoppable<Value>(requestId: string | undefined, work: (signal: AbortSignal) => Promise<Value>): Promise<Value>;
  stop(requestId: string): void;
  onClose(cleanUp: () => void | Promise<void>): void;
}
