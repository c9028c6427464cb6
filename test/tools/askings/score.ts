import { bindQuery } from '../../../src/main/agent/recall/bind.ts';
import { recall } from '../../../src/main/agent/recall/recall.ts';
import { planFits } from '../../../src/main/agent/tools/fit.ts';
import { Trace } from '../../../src/main/agent/trace.ts';
import { contextFor } from '../../../src/main/app/answering.ts';
import type { App } from '../../../src/main/app/app.ts';

/** Model-written, in English. */
export interface AskingSet {
  sourceId: string;
  /** Each question with its query. */
  saved: Record<string, string>;
  nearMisses: string[];
  /** Each with a text that its query must hold. */
  askings: [question: string, filter: string][];
}

/** The near misses that a saved question answers, those that are offered one as a tool, and the askings that none does. */
export async function scoreAskings(app: App, { sourceId, saved, nearMisses, askings }: AskingSet) {
  for (const [question, sql] of Object.entries(saved))
    await app.call('saved:add', { sourceId, name: question, question, sql });
  const savedQuestions = await app.call('saved:list', { sourceId });
  const context = await contextFor(app.parts, { sourceId }, new AbortController().signal, new Trace());
  await context.source.catalog(20_000);
  const score = { matched: [] as string[], offered: [] as string[], missed: [] as string[] };
  for (const question of nearMisses) {
    if (await recall(question, savedQuestions, context)) score.matched.push(question);
    else if ((await planFits(question, savedQuestions, context)).length > 0) score.offered.push(question);
  }
  for (const [question, filter] of askings) {
    const found = await recall(question, savedQuestions, context);
    if (!found || !bindQuery(found.saved, found.values, context).includes(filter)) score.missed.push(question);
  }
  return score;
}
