import { create } from 'zustand';

export const PAGE_NAMES = ['chat', 'board', 'data', 'saved', 'checks', 'models', 'settings'] as const;
export type PageName = (typeof PAGE_NAMES)[number];

interface View {
  sourceId: string | null;
  page: PageName;
  /** Made up before the first question, which is when the conversation comes to be stored. */
  conversationId: string;
  sidebar: boolean;
  dataTab: 'tables' | 'glossary' | 'examples' | 'options';
}

export const useView = create<View>(() => ({
  sourceId: null,
  page: 'chat',
  conversationId: crypto.randomUUID(),
  sidebar: true,
  dataTab: 'tables',
}));

export function showPage(page: PageName): void {
  useView.setState({ page });
}

/** Makes a source the current one, with a new conversation. */
export function showSource(sourceId: string, page: PageName = 'chat'): void {
  useView.setState({ sourceId, page, conversationId: crypto.randomUUID() });
}

export function showConversation({ id, sourceId }: { id: string; sourceId: string }): void {
  useView.setState({ sourceId, page: 'chat', conversationId: id });
}

export function newConversation(): void {
  useView.setState({ page: 'chat', conversationId: crypto.randomUUID() });
}
