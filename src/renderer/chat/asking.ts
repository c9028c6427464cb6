import { create } from 'zustand';
import type { Dialect } from '../../shared/catalog.ts';
import type { Turn } from '../../shared/workspace.ts';
import { bridge } from '../bridge/bridge.ts';
import { call } from '../bridge/calls.ts';
import { toastError } from '../kit/index.ts';
import { showPage, useView } from '../state/view.ts';
import { showTurn } from './turns.ts';

const WARM_EVERY_MS = 20_000;

export interface Pending extends Pick<Turn, 'text' | 'mode'> {
  requestId: string;
  /** The turn that is being asked again. */
  replaces?: string;
  startedAt: number;
}

/** What is being answered, by conversation. Work goes on while the user looks elsewhere. */
export const usePending = create<Record<string, Pending | undefined>>(() => ({}));

/** Kept apart from `usePending`, so that a streamed word redraws one paragraph. */
export const useProgress = create<Record<string, { step: string; text: string } | undefined>>(() => ({}));

interface Typed extends Record<Turn['mode'], string> {
  mode: Turn['mode'];
  /** Write SQL for this dialect, and do not run it. */
  draft?: Dialect;
  /** Goes up to move the caret to the box. */
  focusCount: number;
}

/** What is in the box, which outlives a visit to another page. */
export const useTyped = create<Typed>(() => ({ question: '', sql: '', mode: 'question', focusCount: 0 }));

export function focusBox(mode: Turn['mode']): void {
  showPage('chat');
  useTyped.setState(({ focusCount }) => ({ mode, focusCount: focusCount + 1 }));
}

/** Asks in the current conversation, and shows it. Text that could not be asked goes back in the box. */
export async function askInChat(text: string, mode: Turn['mode'] = 'question', replaces?: string): Promise<void> {
  const { sourceId, conversationId } = useView.getState();
  const keepText = () => useTyped.getState()[mode] || useTyped.setState({ [mode]: text, mode });
  showPage('chat');
  if (!sourceId || usePending.getState()[conversationId]) return void keepText();

  const requestId = crypto.randomUUID();
  usePending.setState({ [conversationId]: { requestId, text, mode, replaces, startedAt: Date.now() } });
  useProgress.setState({ [requestId]: { step: mode === 'sql' ? 'run' : '', text: '' } });
  try {
    const draft = mode === 'question' ? useTyped.getState().draft : undefined;
    showTurn(await call('conversations:ask', { sourceId, conversationId, requestId, text, mode, replaces, draft }));
  } catch (error) {
    toastError(error);
    keepText();
  } finally {
    usePending.setState({ [conversationId]: undefined });
    useProgress.setState({ [requestId]: undefined });
  }
}

export function stopAsking(conversationId = useView.getState().conversationId): void {
  const pending = usePending.getState()[conversationId];
  if (pending) call('answers:stop', { requestId: pending.requestId }).catch(toastError);
}

let lastWarmed = { sourceId: '', at: 0 };

/** Has the model read the source ahead of a question. If that fails, the question will say why. */
export function warm(sourceId: string, { again = false } = {}): void {
  if (!again && lastWarmed.sourceId === sourceId && Date.now() - lastWarmed.at < WARM_EVERY_MS) return;
  lastWarmed = { sourceId, at: Date.now() };
  call('answers:warm', { sourceId }).catch(() => {});
}

bridge.subscribe('answers:progress', ({ requestId, step, text = '' }) => {
  const before = useProgress.getState()[requestId];
  if (before) useProgress.setState({ [requestId]: { step, text: before.text + text } });
});
