import type { Emit } from '../../shared/contract.ts';
import type { Host } from '../../shared/host.ts';
import type { Store } from '../store/store.ts';
import type { Source } from './source.ts';

export interface Sources {
  get(sourceId: string): Promise<Source>;
  close(): Promise<void>;
}

export function createSources(_host: Host, _store: Store, _emit: Emit): Sources {
  return { get: () => Promise.reject(new Error('No engine is registered.')), close: async () => {} };
}
