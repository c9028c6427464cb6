import type { HandlersOf } from '../../shared/call.ts';
import { PreferenceChanges, type Preferences, type workspaceCalls } from '../../shared/workspace.ts';
import type { Parts } from './parts.ts';
import { boardHandlers } from './workspace-board.ts';
import { conversationHandlers } from './workspace-conversations.ts';
import { exploringHandlers } from './workspace-exploring.ts';

const FIRST_PREFERENCES: Preferences = {
  theme: 'system',
  sourceId: null,
  conversationId: null,
  page: 'chat',
  sidebar: true,
  welcomed: false,
};

export function workspaceHandlers(parts: Parts): HandlersOf<typeof workspaceCalls> {
  const preferences = parts.store.collection('preferences', PreferenceChanges);
  return {
    ...conversationHandlers(parts),
    ...boardHandlers(parts),
    ...exploringHandlers(parts),
    'preferences:get': () => ({ ...FIRST_PREFERENCES, ...preferences.get('window') }),
    'preferences:set': (changes) => preferences.put('window', { ...preferences.get('window'), ...changes }),
  };
}
