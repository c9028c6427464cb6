import { Bookmark } from 'lucide-react';
import { useCall } from '../bridge/calls.ts';
import { Button, EmptyState, Notice, Page, Section } from '../kit/index.ts';
import { showPage } from '../state/view.ts';
import { SavedCard } from './saved-card.tsx';

export function SavedPage({ sourceId }: { sourceId: string }) {
  const saved = useCall('saved:list', { sourceId });

  return (
    <Page title="Saved questions" subtitle="Answered at once, with no model">
      {saved.error && <Notice tone="danger">{saved.error.message}</Notice>}
      {saved.data?.length === 0 && (
        <EmptyState
          icon={Bookmark}
          title="No saved questions yet"
          action={<Button onClick={() => showPage('chat')}>Ask a question</Button>}
        >
          Press Save under an answer that you will want again.
        </EmptyState>
      )}
      {!!saved.data?.length && (
        <Section title="Questions" description="Run one here, or ask it in a conversation with any value.">
          {saved.data.map((one) => (
            <SavedCard key={one.id} sourceId={sourceId} saved={one} />
          ))}
        </Section>
      )}
    </Page>
  );
}
