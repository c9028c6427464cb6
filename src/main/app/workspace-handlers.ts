import type { HandlersOf } from '../../shared/call.ts';
import type { workspaceCalls } from '../../shared/workspace.ts';
import type { Parts } from './parts.ts';
import { boardHandlers } from './workspace-board.ts';
import { conversationHandlers } from './workspace-conversations.ts';
import { exploringHandlers } from './workspace-exploring.ts';

export function workspaceHandlers(parts: Parts): HandlersOf<typeof workspaceCalls> {
  return { ...conversationHandlers(parts), ...boardHandlers(parts), ...exploringHandlers(parts) };
}
