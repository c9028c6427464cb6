import type { Emit } from '../../shared/contract.ts';
import type { Host } from '../../shared/host.ts';
import type { Store } from '../store/store.ts';
import type { Model } from './model.ts';

export interface Models {
  /** The named model, or the chosen one. Nothing is started before this is first called. */
  get(name?: string): Promise<Model>;
  close(): Promise<void>;
}

export function createModels(_host: Host, _store: Store, _emit: Emit): Models {
  return { get: () => Promise.reject(new Error('No provider is registered.')), close: async () => {} };
}
