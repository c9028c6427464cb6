import type { Answer } from '../../shared/answer.ts';
import type { Context } from './context.ts';
import { answerQuery } from './query-answer.ts';

/** Has the model write a query for the question. */
export async function answerFreely(question: string, context: Context): Promise<Answer> {
  const { tables } = await context.source.catalog();
  const schema = tables.map((table) => `${table.name}(${table.columns.map(({ name }) => name).join(', ')})`);
  const reply = await context.trace.chat(await context.model(), {
    messages: [
      { role: 'system', content: `Reply with one SQL query alone.\n${schema.join('\n')}` },
      { role: 'user', content: question },
    ],
    maxTokens: 200,
    signal: context.signal,
  });
  return answerQuery(reply.text, context);
}
