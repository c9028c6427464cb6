import { Trace } from '../src/main/agent/trace.ts';
import { promptPrefix, schemaOptions } from '../src/main/agent/prompt/prompt.ts';
import { contextFor } from '../src/main/app/answering.ts';
import type { App } from '../src/main/app/app.ts';
import type { Message } from '../src/main/models/model.ts';
import { withHeldOutShops, type Shop } from './held-out-shops.ts';
import { percentile, timed, type Measure } from './measuring.ts';

const CASES_A_SHOP = 12;
const COUNTED_TOKENS = 40;

/** The model's time to read each question after the cached prefix, and to write as many tokens as its right query has. */
async function floorsOf(app: App, { sourceId, cases }: Shop): Promise<number[]> {
  const context = await contextFor(app.parts, { sourceId }, new AbortController().signal, new Trace());
  const [catalog, model] = [await context.source.catalog(0), await context.model()];
  const prefix = promptPrefix(catalog, schemaOptions(catalog, context));
  const chat = (question: string, begun: string, maxTokens: number) => {
    const turns: Message[] = [
      { role: 'user', content: question },
      { role: 'assistant', content: begun },
    ];
    return model.chat({ messages: [...prefix, ...turns], maxTokens });
  };
  const count = (tokens: number) => chat('Count to fifty.', '1, 2, 3, 4,', tokens);
  await count(1);
  const started = performance.now();
  const { tokensWritten } = await count(COUNTED_TOKENS);
  const msPerToken = (performance.now() - started) / tokensWritten;
  const floors: number[] = [];
  for (const { question, sql } of cases) {
    let before = 0;
    const reading = await timed(async () => (before = (await chat(question, 'SELECT', 1)).tokensRead));
    floors.push(reading + ((await chat(question, sql, 1)).tokensRead - before - 1) * msPerToken);
  }
  return floors;
}

/** Answers by the model at LLM_API_URL, against the least that writing their queries could take. */
export function measure(): Promise<Measure[]> {
  return withHeldOutShops(process.env, async (app, shops) => {
    const [times, floors]: [number[], number[]] = [[], []];
    for (const { sourceId, cases: all } of shops) {
      const cases = all.slice(0, CASES_A_SHOP);
      await app.call('answers:warm', { sourceId });
      for (const { question } of cases) times.push((await app.call('answers:ask', { sourceId, question })).ms);
      floors.push(...(await floorsOf(app, { sourceId, cases })));
    }
    const [median, floor] = [percentile(times, 0.5), percentile(floors, 0.5)];
    return [
      { measure: 'An answer, median', value: median, unit: 'ms' },
      { measure: 'The model reads the question and writes the right query, median', value: floor, unit: 'ms' },
      { measure: 'The one against the other', value: median / floor, unit: '×', target: 'at most 1.2' },
    ];
  });
}
