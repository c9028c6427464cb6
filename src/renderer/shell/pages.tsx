import type { SourceInfo } from '../../shared/sources.ts';
import { ChatPage } from '../chat/chat-page.tsx';
import { useView } from '../state/view.ts';

export function CurrentPage({ source }: { source: SourceInfo }) {
  const { page, conversationId } = useView();
  switch (page) {
    default:
      return <ChatPage key={conversationId} source={source} conversationId={conversationId} />;
  }
}
