import { keepPreviousData, QueryClient, useMutation, useQuery } from '@tanstack/react-query';
import { useEffect, useEffectEvent } from 'react';
import type { CallInput, CallName, CallOutput, EventName, EventPayload } from '../../shared/contract.ts';
import { toastError } from '../kit/index.ts';
import { bridge } from './bridge.ts';

// Calls never leave this computer, so they must not wait for a network.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { networkMode: 'always', retry: false, refetchOnWindowFocus: false },
    mutations: { networkMode: 'always' },
  },
});

export const call = bridge.call;

/** Has everything on screen that reads these calls read them again. */
export async function refresh(...names: CallName[]): Promise<void> {
  await Promise.all(names.map((name) => queryClient.invalidateQueries({ queryKey: [name] })));
}

/** Puts a newer output, such as an event's, in place of the one that `useCall` holds. */
export function setOutput<Name extends CallName>(name: Name, input: CallInput<Name>, output: CallOutput<Name>): void {
  queryClient.setQueryData<unknown>([name, input], output);
}

interface ReadOptions {
  enabled?: boolean;
  /** Shows the last output while that of a new input loads. */
  keepPrevious?: boolean;
  refetchInterval?: number;
  staleTime?: number;
}

/** Reads through a call, again on each mount, and again when the source named by `input.sourceId` changes. */
export function useCall<Name extends CallName>(name: Name, input: CallInput<Name>, options: ReadOptions = {}) {
  const { keepPrevious, ...rest } = options;
  return useQuery<CallOutput<Name>>({
    queryKey: [name, input],
    queryFn: () => call(name, input),
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    ...rest,
  });
}

interface ActionOptions<Name extends CallName> {
  /** The calls whose outputs this one changes. */
  refresh?: CallName[];
  onSuccess?(output: CallOutput<Name>, input: CallInput<Name>): void;
  /** The caller shows `error` itself, in place of a toast. */
  quiet?: boolean;
}

/** Changes something through a call: `mutate(input)`, with `isPending` and `error`. */
export function useAction<Name extends CallName>(name: Name, options: ActionOptions<Name> = {}) {
  return useMutation<CallOutput<Name>, Error, CallInput<Name>>({
    mutationFn: (input) => call(name, input),
    async onSuccess(output, input) {
      await refresh(...(options.refresh ?? []));
      options.onSuccess?.(output, input);
    },
    onError: options.quiet ? undefined : toastError,
  });
}

export function useEvent<Name extends EventName>(name: Name, listener: (payload: EventPayload<Name>) => void): void {
  const onEvent = useEffectEvent(listener);
  useEffect(() => bridge.subscribe(name, (payload) => onEvent(payload)), [name]);
}

bridge.subscribe('sources:changed', ({ sourceId }) => {
  void refresh('sources:list');
  void queryClient.invalidateQueries({
    predicate: ({ queryKey }) => (queryKey[1] as { sourceId?: string } | undefined)?.sourceId === sourceId,
  });
});

bridge.subscribe('conversations:changed', () => void refresh('conversations:list'));
