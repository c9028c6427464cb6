import type { HandlersOf } from '../../shared/call.ts';
import type { fileCalls } from '../../shared/files.ts';
import type { Parts } from './parts.ts';

export function fileHandlers(_parts: Parts): HandlersOf<typeof fileCalls> {
  return {} as HandlersOf<typeof fileCalls>;
}
