import type { answerCalls } from '../../shared/answer.ts';
import type { HandlersOf } from '../../shared/call.ts';
import { ShoptalkError } from '../../shared/errors.ts';
import { ask, askInSql } from '../agent/ask.ts';
import { reportOf } from '../agent/eval/score.ts';
import { warm } from '../agent/prepare.ts';
import { Trace } from '../agent/trace.ts';
import { readKnowledge } from '../store/knowledge.ts';
import { answering, answerSettings, contextFor } from './answering.ts';
import { scoreTurns, type Scored } from './evaluate.ts';
import type { Parts } from './parts.ts';
import { libraryOf } from './tool-library.ts';

export function answerHandlers(parts: Parts): HandlersOf<typeof answerCalls> {
  const settings = answerSettings(parts);
  return {
    'answers:ask': (request) =>
      answering(parts, request, (context) => ask(request.question, context, libraryOf(parts, context.source.info))),
    'answers:sql': (request) => answering(parts, request, (context) => askInSql(request.sql, context)),
    'answers:stop': ({ requestId }) => parts.stop(requestId),
    'answers:warm': (request) =>
      parts.stoppable(undefined, async (signal) => warm(await contextFor(parts, request, signal, new Trace()))),
    'answers:settings': settings.read,
    'answers:configure'(value) {
      settings.write(value);
      return value;
    },
    async 'answers:evaluate'(request) {
      const { examples } = readKnowledge(parts.store, request.sourceId);
      if (!examples.length)
        throw new ShoptalkError(
          'no-examples',
          'Confirm a few answers as right first: the test asks those questions again.',
        );
      const scored: Scored[] = [];
      for (const { question, sql } of examples)
        scored.push(...(await scoreTurns(parts, request, [{ id: question, question, right: [sql] }])));
      return reportOf(scored);
    },
  };
}
