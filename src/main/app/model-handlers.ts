import type { HandlersOf } from '../../shared/call.ts';
import type { modelCalls } from '../../shared/models.ts';
import type { Parts } from './parts.ts';

export function modelHandlers(_parts: Parts): HandlersOf<typeof modelCalls> {
  return {};
}
