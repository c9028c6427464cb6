import { arch, platform, release } from 'node:os';
import type { HandlersOf } from '../../shared/call.ts';
import type { systemCalls } from '../../shared/system.ts';
import type { Parts } from './parts.ts';

export function systemHandlers(_parts: Parts): HandlersOf<typeof systemCalls> {
  return { 'system:diagnostics': () => `${platform()} ${release()} ${arch()}` };
}
