import { Lock, PanelLeft } from 'lucide-react';
import { useEffect } from 'react';
import { bridge } from '../bridge/bridge.ts';
import { useCall, useEvent } from '../bridge/calls.ts';
import { shortcutLabel } from '../bridge/shortcuts.ts';
import { warm } from '../chat/asking.ts';
import { IconButton } from '../kit/index.ts';
import { ModelStatus } from '../models/model-status.tsx';
import { preloadResults } from '../results/result-view.tsx';
import { showSource, useView } from '../state/view.ts';
import { runCommand } from './commands.ts';
import { CrashGuard } from './crash-guard.tsx';
import { DropTarget } from './drop-target.tsx';
import { CurrentPage } from './pages.tsx';
import { Sidebar } from './sidebar.tsx';
import { WindowDialogs } from './window-dialogs.tsx';
import './shell.css';

/** Long enough for the first page to have settled. */
const PRELOAD_AFTER_MS = 500;

export function Shell() {
  const { sourceId, page, sidebar } = useView();
  const { data: sources = [], refetch } = useCall('sources:list', undefined, { staleTime: Infinity });
  const source = sources.find(({ id }) => id === sourceId);
  const foundId = source?.id;

  useEffect(() => void setTimeout(preloadResults, PRELOAD_AFTER_MS), []);
  useEvent('models:changed', () => foundId && warm(foundId, { again: true }));
  useEffect(() => bridge.onCommand(runCommand), []);
  useEffect(() => {
    if (foundId) return warm(foundId);
    // The source is either newer than the list, or has been removed.
    void refetch().then(
      ({ data = [] }) =>
        data[0] && !data.some(({ id }) => id === useView.getState().sourceId) && showSource(data[0].id),
    );
  }, [foundId, sourceId, refetch]);

  return (
    <div className="shell">
      {sidebar && source && <Sidebar source={source} sources={sources} />}
      <main>
        <CrashGuard key={`${sourceId} ${page}`}>{source && <CurrentPage source={source} />}</CrashGuard>
      </main>
      <footer className="status-bar row no-print">
        <IconButton
          size="small"
          icon={PanelLeft}
          label={sidebar ? 'Hide the sidebar' : 'Show the sidebar'}
          shortcut={shortcutLabel('toggle-sidebar')}
          onClick={() => runCommand('toggle-sidebar')}
        />
        <Lock aria-hidden />
        <span className="truncate">{source?.name} is read-only</span>
        <span className="grow" />
        <ModelStatus />
      </footer>

      <WindowDialogs sources={sources} />

      <DropTarget />
    </div>
  );
}
