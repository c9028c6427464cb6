import { useId } from 'react';
import type { Turn } from '../../shared/workspace.ts';
import { call, useAction } from '../bridge/calls.ts';
import { toastError } from '../kit/index.ts';
import { showTurn } from './turns.ts';

/** Runs a turn's query again, or a corrected one in its place. With `onCorrected`, the caller shows the error. */
export function useRerun(turn: Turn, onCorrected?: () => void) {
  const requestId = `${turn.id}${useId()}`;
  const { mutate, isPending, error } = useAction('conversations:refresh', {
    quiet: onCorrected !== undefined,
    onSuccess(answered) {
      showTurn(answered);
      onCorrected?.();
    },
  });
  return {
    run: (sql?: string) => isPending || mutate({ turnId: turn.id, sql, requestId }),
    stop: () => call('answers:stop', { requestId }).catch(toastError),
    isPending,
    error,
  };
}
