import { startScriptedModel } from '../test/support/scripted-model.ts';
import { withHeldOutShops } from './held-out-shops.ts';
import { percentile, type Measure } from './measuring.ts';

/** The time of an answer that is neither the model's nor its query's. A scripted model gives each case's right query. */
export async function measure(): Promise<Measure[]> {
  const model = await startScriptedModel();
  const times: number[] = [];
  await withHeldOutShops({ LLM_API_URL: model.url }, async (app, shops) => {
    for (const { sourceId, cases } of shops) {
      await app.call('answers:warm', { sourceId });
      for (const { question, sql } of cases) {
        model.reply(sql);
        const { ms, steps } = await app.call('answers:ask', { sourceId, question });
        times.push(steps.reduce((rest, step) => rest - (['write', 'run'].includes(step.name) ? step.ms : 0), ms));
      }
    }
  }).finally(() => model.close());
  return [
    { measure: 'Own code in an answer, median', value: percentile(times, 0.5), unit: 'ms', target: '< 50' },
    { measure: 'Own code in an answer, 95th percentile', value: percentile(times, 0.95), unit: 'ms' },
  ];
}
