import type { HandlersOf } from '../../shared/call.ts';
import type { sourceCalls } from '../../shared/sources.ts';
import type { Parts } from './parts.ts';

export function sourceHandlers(_parts: Parts): HandlersOf<typeof sourceCalls> {
  return {} as HandlersOf<typeof sourceCalls>;
}
