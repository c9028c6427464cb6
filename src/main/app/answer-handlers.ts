import type { answerCalls } from '../../shared/answer.ts';
import type { HandlersOf } from '../../shared/call.ts';
import { ask, askInSql } from '../agent/ask.ts';
import { answering, answerSettings } from './answering.ts';
import type { Parts } from './parts.ts';

export function answerHandlers(parts: Parts): HandlersOf<typeof answerCalls> {
  const settings = answerSettings(parts);
  return {
    'answers:ask': (request) => answering(parts, request, (context) => ask(request.question, context)),
    'answers:sql': (request) => answering(parts, request, (context) => askInSql(request.sql, context)),
    'answers:stop': ({ requestId }) => parts.stop(requestId),
    'answers:warm': () => {},
    'answers:settings': settings.read,
    'answers:configure': (value) => (settings.write(value), value),
    'answers:evaluate': () => Promise.reject(new Error('No scorer is registered.')),
  };
}
