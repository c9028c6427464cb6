import { useEffect, useEffectEvent } from 'react';
import { ShoptalkError } from '../../shared/errors.ts';

export type AnswerAction = 'pin' | 'save' | 'export';

let listener: ((action: AnswerAction) => void) | undefined;

/** Passes a menu's command to the last answer with rows that is on screen. */
export function askLastAnswer(action: AnswerAction): void {
  if (!listener)
    throw new ShoptalkError(
      'no-answer',
      `There is no answer to ${action} here. Open a conversation, or ask a question.`,
    );
  listener(action);
}

export function useLastAnswerActions(isLast: boolean, act: (action: AnswerAction) => void): void {
  const onAction = useEffectEvent(act);
  useEffect(() => {
    if (!isLast) return;
    listener = (action) => onAction(action);
    return () => (listener = undefined);
  }, [isLast]);
}
