import type { SourceInfo } from '../../shared/sources.ts';
import type { Turn } from '../../shared/workspace.ts';
import { useCall } from '../bridge/calls.ts';
import { Button, Notice, Page } from '../kit/index.ts';
import { usePending, type Pending } from './asking.ts';
import { Composer } from './composer.tsx';
import { PendingTurn } from './pending-turn.tsx';
import { Transcript } from './transcript.tsx';
import { TurnView } from './turn-view.tsx';
import { useTurns } from './turns.ts';
import { Welcome } from './welcome.tsx';
import './chat.css';

/** A question is stored before it is answered, so the one in progress may be among the stored turns. */
const isBeingAnswered = (turn: Turn, pending: Pending) =>
  pending.replaces ? turn.id === pending.replaces : !turn.answer && turn.at >= pending.startedAt;

export function ChatPage({ source, conversationId }: { source: SourceInfo; conversationId: string }) {
  const { data, error, isFetching, showEarlier } = useTurns(conversationId);
  const pending = usePending((all) => all[conversationId]);
  const { data: conversations } = useCall('conversations:list', { sourceId: source.id }, { staleTime: Infinity });
  const turns = data?.turns ?? [];
  const last = turns.at(-1);
  const lastWithRows = turns.findLast(({ answer }) => answer?.kind === 'data' && answer.sql);
  const isAtEnd = pending && !turns.some((turn) => isBeingAnswered(turn, pending));

  return (
    <Page title={conversations?.find(({ id }) => id === conversationId)?.title ?? 'New conversation'} width="full">
      {error && <Notice tone="danger">{error.message}</Notice>}
      {data && !last && !pending ? (
        <Welcome source={source} />
      ) : (
        <Transcript
          key={String(!data)}
          latest={isAtEnd ? pending.requestId : `${last?.id}${Boolean(last?.answer)}`}
          earlier={data?.earlier ?? 0}
        >
          {data && data.earlier > 0 && (
            <Button className="transcript-earlier" size="small" busy={isFetching} onClick={showEarlier}>
              Show earlier questions ({data.earlier.toLocaleString()})
            </Button>
          )}
          {turns.map((turn) =>
            pending && isBeingAnswered(turn, pending) ? (
              <PendingTurn key={turn.id} pending={pending} />
            ) : (
              <TurnView
                key={turn.id}
                sourceId={source.id}
                turn={turn}
                isLast={turn === last && !pending}
                takesCommands={turn === lastWithRows}
              />
            ),
          )}
          {isAtEnd && <PendingTurn pending={pending} />}
        </Transcript>
      )}
      <p className="visually-hidden" role="status">
        {pending ? 'Working on it' : last?.answer && 'Answered'}
      </p>
      <Composer
        sourceId={source.id}
        busy={Boolean(pending)}
        lastQuestion={turns.findLast(({ mode }) => mode === 'question')?.text}
      />
    </Page>
  );
}
