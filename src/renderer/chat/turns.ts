import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { errorInfo } from '../../shared/errors.ts';
import type { Turn } from '../../shared/workspace.ts';
import { call, queryClient } from '../bridge/calls.ts';

const TURNS_AT_ONCE = 10;
const MAX_LIVE_TURNS = 30;

interface Turns {
  turns: Turn[];
  earlier: number;
}

/** The latest answers as they were given. The store keeps only their first rows, and no handle to the rest. */
const live = new Map<string, Turn>();

async function readTurns(conversationId: string, last: number): Promise<Turns> {
  try {
    const { turns, earlier } = await call('conversations:get', { conversationId, last });
    return { turns: turns.map((turn) => live.get(turn.id) ?? turn), earlier };
  } catch (error) {
    if (errorInfo(error).code === 'not-found') return { turns: [], earlier: 0 };
    throw error;
  }
}

export function useTurns(conversationId: string) {
  const [last, setLast] = useState(TURNS_AT_ONCE);
  const { data, error, isFetching } = useQuery({
    queryKey: ['conversations:get', conversationId, last],
    queryFn: () => readTurns(conversationId, last),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return { data, error, isFetching, showEarlier: () => setLast((data?.turns.length ?? 0) + 4 * TURNS_AT_ONCE) };
}

/** Shows a turn that has just been answered, in its old place or at the end. */
export function showTurn(turn: Turn): void {
  live.delete(turn.id);
  live.set(turn.id, turn);
  if (live.size > MAX_LIVE_TURNS) live.delete(live.keys().next().value!);
  queryClient.setQueriesData<Turns>(
    { queryKey: ['conversations:get', turn.conversationId] },
    ({ turns, earlier } = { turns: [], earlier: 0 }) => {
      const place = turns.findIndex(({ id }) => id === turn.id);
      return { turns: place < 0 ? [...turns, turn] : turns.with(place, turn), earlier };
    },
  );
}
