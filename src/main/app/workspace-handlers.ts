import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { HandlersOf } from '../../shared/call.ts';
import { PreferenceChanges, type Preferences, type workspaceCalls } from '../../shared/workspace.ts';
import { writeWhole } from '../files/write-whole.ts';
import { backUp, restore } from '../store/backup.ts';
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
};

export function workspaceHandlers(parts: Parts): HandlersOf<typeof workspaceCalls> {
  const { store, sources, host } = parts;
  const preferences = store.collection('preferences', PreferenceChanges);
  return {
    ...conversationHandlers(parts),
    ...boardHandlers(parts),
    ...exploringHandlers(parts),
    'workspace:back-up': ({ path }) => backUp(store, host.home, path),
    async 'workspace:restore'({ path }) {
      const previous = join(host.home, `before-restore-${new Date().toISOString().replaceAll(':', '.')}.shoptalk`);
      await restore(store, host.home, { path, previous, release: () => sources.release() });
      return { previous };
    },
    async 'examples:save'({ sourceId, path }) {
      const { jsonl } = await parts.call('examples:export', { sourceId });
      await writeWhole(path, (partial) => writeFile(partial, jsonl));
    },
    'preferences:get': () => ({ ...FIRST_PREFERENCES, ...preferences.get('window') }),
    'preferences:set': (changes) => preferences.put('window', { ...preferences.get('window'), ...changes }),
  };
}
