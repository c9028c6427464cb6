import { onDemand } from '../kit/index.ts';
import type { SourceInfo } from '../../shared/sources.ts';
import { ChatPage } from '../chat/chat-page.tsx';
import { useView } from '../state/view.ts';

const BoardPage = onDemand(async () => (await import('../board/board-page.tsx')).BoardPage);
const DataPage = onDemand(async () => (await import('../data/data-page.tsx')).DataPage);
const ModelsPage = onDemand(async () => (await import('../models/models-page.tsx')).ModelsPage);
const SavedPage = onDemand(async () => (await import('../saved/saved-page.tsx')).SavedPage);
const ChecksPage = onDemand(async () => (await import('../checks/checks-page.tsx')).ChecksPage);
const SettingsPage = onDemand(async () => (await import('../settings/settings-page.tsx')).SettingsPage);

export function CurrentPage({ source }: { source: SourceInfo }) {
  const { page, conversationId } = useView();
  switch (page) {
    case 'board':
      return <BoardPage source={source} />;
    case 'data':
      return <DataPage source={source} />;
    case 'models':
      return <ModelsPage sourceId={source.id} />;
    case 'saved':
      return <SavedPage key={source.id} sourceId={source.id} />;
    case 'checks':
      return <ChecksPage key={source.id} sourceId={source.id} />;
    case 'settings':
      return <SettingsPage />;
    default:
      return <ChatPage key={conversationId} source={source} conversationId={conversationId} />;
  }
}
