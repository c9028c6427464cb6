import { randomUUID } from 'node:crypto';
import { Question, SqlRequest, type Answer } from '../../shared/answer.ts';
import type { HandlersOf } from '../../shared/call.ts';
import { errorInfo, ShoptalkError } from '../../shared/errors.ts';
import type { conversationCalls, Turn } from '../../shared/workspace.ts';
import type { Parts } from './parts.ts';

const HISTORY_TURNS = 10;

const TEXT_OF = { question: Question, sql: SqlRequest.shape.sql.trim().min(1, 'Type a query.') };

function checkedText(text: string, mode: Turn['mode']): string {
  const { data, error } = TEXT_OF[mode].safeParse(text);
  if (error) throw new ShoptalkError('bad-call', error.issues.map(({ message }) => message).join(' '));
  return data;
}

function found<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new ShoptalkError('not-found', 'That conversation has been deleted.');
  return value;
}

export function conversationHandlers({ store, call, emit }: Parts): HandlersOf<typeof conversationCalls> {
  const { conversations } = store;
  const changed = (conversationId: string) => emit('conversations:changed', { conversationId });

  /** An answer that cannot be saved is still shown, and says so. */
  function answered(asked: Turn, answer: Answer): Turn {
    const turn = { ...asked, at: Date.now(), answer };
    try {
      conversations.putAnswer(turn, answer);
    } catch (error) {
      turn.answer = { ...answer, notes: [...answer.notes, { ...errorInfo(error), level: 'info' }] };
    }
    changed(turn.conversationId);
    return turn;
  }

  return {
    'conversations:list': ({ sourceId, search }) => conversations.list(sourceId, search),
    'conversations:get': ({ conversationId, last }) => ({
      ...found(conversations.get(conversationId)),
      ...conversations.lastTurns(conversationId, last),
    }),

    async 'conversations:ask'({ conversationId, text, mode, replaces, ...request }) {
      if ((conversations.get(conversationId)?.sourceId ?? request.sourceId) !== request.sourceId)
        throw new ShoptalkError('bad-call', 'That conversation is about another source. Start a new one.');
      if (replaces && conversations.turn(replaces)?.conversationId !== conversationId)
        throw new ShoptalkError('not-found', 'The question to edit is not in that conversation.');
      const id = replaces ?? randomUUID();
      const turn: Turn = { id, conversationId, text: checkedText(text, mode), mode, at: Date.now(), answer: null };
      conversations.putQuestion(request.sourceId, turn);
      changed(conversationId);
      const history = conversations.history(turn, HISTORY_TURNS);
      const answer = await (mode === 'sql'
        ? call('answers:sql', { ...request, sql: turn.text })
        : call('answers:ask', { ...request, question: turn.text, history }));
      return answered(turn, answer);
    },

    async 'conversations:refresh'({ turnId, sql: corrected, requestId }) {
      const turn = found(conversations.turn(turnId));
      const { sourceId } = found(conversations.get(turn.conversationId));
      const sql = corrected === undefined ? turn.answer?.sql : checkedText(corrected, 'sql');
      if (!sql) throw new ShoptalkError('bad-call', 'This answer has no query to run. Ask the question again.');
      const answer = await call('answers:sql', { sourceId, sql, requestId });
      if (answer.kind !== 'data') throw new ShoptalkError(answer.notes[0]?.code ?? answer.kind, answer.text);
      return answered({ ...turn, text: turn.mode === 'sql' ? sql : turn.text }, answer);
    },

    'conversations:rename'({ conversationId, title }) {
      conversations.rename(found(conversations.get(conversationId)).id, title);
      changed(conversationId);
    },
    'conversations:delete'({ conversationId }) {
      conversations.purge();
      conversations.setDeleted(conversationId, true);
      changed(conversationId);
    },
    'conversations:undelete'({ conversationId }) {
      conversations.setDeleted(conversationId, false);
      changed(found(conversations.get(conversationId)).id);
    },
  };
}
