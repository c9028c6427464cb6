import type { HandlersOf } from '../../shared/call.ts';
import type { workspaceCalls } from '../../shared/workspace.ts';
import type { Parts } from './parts.ts';

export function workspaceHandlers(_parts: Parts): HandlersOf<typeof workspaceCalls> {
  return {};
}
