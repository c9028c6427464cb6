import { randomUUID } from 'node:crypto';
import { Question, SqlRequest, type Answer } from '../../shared/answer.ts';
import type { HandlersOf } from '../../shared/call.ts';
import { errorInfo, ShoptalkError } from '../../shared/errors.ts';
import type { conversationCalls, Turn } from '../../shared/workspace.ts';
import { withoutSensitiveErrors } from '../store/stored-answer.ts';
import type { Parts } from './parts.ts';
import { rerun } from './workspace-rerun.ts';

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

export function conversationHandlers(parts: Parts): HandlersOf<typeof conversationCalls> {
  const { store, sources, call, emit } = parts;
  const { conversations } = store;
  conversations.purge();
  const changed = (conversationId: string) => emit('conversations:changed', { conversationId });

  /** An answer that cannot be saved is still shown, and says so. */
  async function answered(sourceId: string, asked: Turn, answer: Answer): Promise<Turn> {
    const turn = { ...asked, at: Date.now(), answer };
    try {
      const metFailure = answer.replies.length > 1 || answer.notes.some(({ code }) => code === 'query-failed');
      const kept = metFailure ? withoutSensitiveErrors(answer, turn.text, await sources.catalog(sourceId)) : answer;
      conversations.putAnswer(turn, kept);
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
      conversations.putQuestion(sources.saved.get(request.sourceId).id, turn);
      changed(conversationId);
      const history = conversations.history(turn, HISTORY_TURNS);
      const answer = await (mode === 'sql'
        ? call('answers:sql', { ...request, sql: turn.text })
        : call('answers:ask', { ...request, question: turn.text, history }));
      return answered(request.sourceId, turn, answer);
    },

    async 'conversations:refresh'({ turnId, sql: corrected, requestId }) {
      const turn = found(conversations.turn(turnId));
      const { sourceId } = found(conversations.get(turn.conversationId));
      const sql = corrected === undefined ? turn.answer?.sql : checkedText(corrected, 'sql');
      if (!sql) throw new ShoptalkError('bad-call', 'This answer has no query to run. Ask the question again.');
      const isSameQuestion = turn.mode === 'question' && sql.trim() === turn.answer?.sql?.trim();
      const asked = isSameQuestion ? { question: turn.text, at: turn.at, notes: turn.answer?.notes ?? [] } : null;
      const answer = await rerun(parts, { sourceId, sql, requestId }, asked);
      return answered(sourceId, { ...turn, text: turn.mode === 'sql' ? sql : turn.text }, answer);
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
