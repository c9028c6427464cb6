import { create } from 'zustand';

export type PageName = 'chat' | 'board' | 'data' | 'saved' | 'checks' | 'models' | 'settings';

interface View {
  sourceId: string | null;
  page: PageName;
  /** Made up before the first question, which is when the conversation comes to be stored. */
  conversationId: string;
}

export const useView = create<View>(() => ({ sourceId: null, page: 'chat', conversationId: crypto.randomUUID() }));

export function showPage(page: PageName): void {
  useView.setState({ page });
}

/** Makes a source the current one, with a new conversation. */
export function showSource(sourceId: string, page: PageName = 'chat'): void {
  useView.setState({ sourceId, page, conversationId: crypto.randomUUID() });
}
