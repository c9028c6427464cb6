import type { HandlersOf } from '../../shared/call.ts';
import type { toolCalls } from '../../shared/tools.ts';
import type { Parts } from './parts.ts';

export function toolHandlers(_parts: Parts): HandlersOf<typeof toolCalls> {
  return {};
}
