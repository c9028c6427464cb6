import { create } from 'zustand';
import type { SourceInfo } from '../../shared/sources.ts';

/** The dialogs that belong to the window and to no one page. */
export type WindowDialog =
  | { name: 'search' | 'shortcuts' | 'restore' }
  | { name: 'connect'; sourceId?: string }
  | { name: 'import'; paths: string[]; into?: string }
  | { name: 'receipt' | 'remove-source'; source: SourceInfo };

export const useDialog = create<{ dialog: WindowDialog | null }>(() => ({ dialog: null }));

export const showDialog = (dialog: WindowDialog) => useDialog.setState({ dialog });
export const closeDialog = () => useDialog.setState({ dialog: null });
