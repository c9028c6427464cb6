import type { answerCalls } from '../../shared/answer.ts';
import type { HandlersOf } from '../../shared/call.ts';
import { Trace } from '../agent/trace.ts';
import { answering, answerSettings, contextFor } from './answering.ts';
import type { Parts } from './parts.ts';
import { libraryOf } from './tool-library.ts';

/** The agent is loaded on first use, since compiling its SQL parser would hold up every other command. */
const agent = () => import('../agent/ask.ts');

export function answerHandlers(parts: Parts): HandlersOf<typeof answerCalls> {
  const settings = answerSettings(parts);
  return {
    'answers:ask': (request) =>
      answering(parts, request, async (context) =>
        (await agent()).ask(request.question, context, libraryOf(parts, context.source.info)),
      ),
    'answers:sql': (request) =>
      answering(parts, request, async (context) => (await agent()).askInSql(request.sql, context)),
    'answers:stop': ({ requestId }) => parts.stop(requestId),
    'answers:warm': (request) =>
      parts.stoppable(undefined, async (signal) => {
        const [context, { warm }] = await Promise.all([
          contextFor(parts, request, signal, new Trace()),
          import('../agent/prepare.ts'),
          agent(),
        ]);
        await warm(context);
      }),
    'answers:settings': settings.read,
    'answers:configure'(value) {
      settings.write(value);
      return value;
    },
    'answers:evaluate': async (request) => (await import('./evaluate.ts')).testModel(parts, request),
  };
}
