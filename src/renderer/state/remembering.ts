import { call, setOutput } from '../bridge/calls.ts';
import { toastError } from '../kit/index.ts';
import { setTheme, useTheme } from './theme.ts';
import { PAGE_NAMES, useView } from './view.ts';

function remember(): void {
  // A full disk is reported where the user's own work is saved, not on every click.
  call('preferences:set', { ...useView.getState(), theme: useTheme.getState().theme }).catch(() => {});
}

/** Puts the window back as it was left, and keeps that up to date. A source named by the environment comes first. */
export async function restoreWindow(): Promise<void> {
  const [left, usual, sources] = await Promise.all([
    call('preferences:get', undefined),
    call('sources:open', {}).catch(toastError),
    call('sources:list', undefined),
  ]);
  const named = usual?.id === sources[0]?.id ? undefined : usual?.id;
  const sourceId = named ?? left.sourceId ?? sources[0]!.id;
  setOutput('sources:list', undefined, sources);
  setTheme(left.theme);
  useView.setState({
    sourceId,
    sidebar: left.sidebar,
    page: PAGE_NAMES.find((name) => name === left.page) ?? 'chat',
    ...(left.conversationId && sourceId === left.sourceId && { conversationId: left.conversationId }),
  });
  useView.subscribe(remember);
  useTheme.subscribe(remember);
  remember();
}
