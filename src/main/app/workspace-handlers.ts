import type { HandlersOf } from '../../shared/call.ts';
import type { workspaceCalls } from '../../shared/workspace.ts';
import type { Parts } from './parts.ts';
import { conversationHandlers } from './workspace-conversations.ts';

export function workspaceHandlers(parts: Parts): HandlersOf<typeof workspaceCalls> {
  return { ...conversationHandlers(parts) };
}
