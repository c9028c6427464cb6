import { AnswerSettings, type Answer, type AskRequest } from '../../shared/answer.ts';
import { errorInfo } from '../../shared/errors.ts';
import type { Context } from '../agent/context.ts';
import { Trace } from '../agent/trace.ts';
import { readKnowledge } from '../store/knowledge.ts';
import type { Parts } from './parts.ts';

type Request = Pick<AskRequest, 'sourceId'> & Partial<AskRequest>;

export function answerSettings({ store }: Parts) {
  const settings = store.collection('answer-settings', AnswerSettings);
  return {
    read: () => settings.get('all') ?? AnswerSettings.parse({}),
    write: (value: ReturnType<typeof AnswerSettings.parse>) => settings.put('all', value),
  };
}

export async function contextFor(parts: Parts, request: Request, signal: AbortSignal, trace: Trace): Promise<Context> {
  return {
    source: await parts.sources.get(request.sourceId),
    store: parts.store,
    knowledge: readKnowledge(parts.store, request.sourceId),
    model: () => parts.models.get(request.model),
    history: request.history ?? [],
    draft: request.draft,
    keepItShort: answerSettings(parts).read().keepItShort,
    today: new Date(),
    signal,
    trace,
  };
}

/** Runs one stoppable piece of the agent's work. A failure comes back as an Answer too. */
export function answering(
  parts: Parts,
  request: Request,
  work: (context: Context) => Promise<Answer>,
): Promise<Answer> {
  const { requestId } = request;
  const trace = new Trace((step, text) => requestId && parts.emit('answers:progress', { requestId, step, text }));
  return parts.stoppable(requestId, async (signal) => {
    try {
      return await work(await contextFor(parts, request, signal, trace));
    } catch (error) {
      const { code, message } = errorInfo(error);
      const kind = code === 'refused' ? 'refused' : 'error';
      return trace.answer({ kind, text: message, notes: [{ code, message, level: 'info' }] });
    }
  });
}
