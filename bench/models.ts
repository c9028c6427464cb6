import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { waitFor } from '../src/main/models/wait-for.ts';
import { PresetName } from '../src/shared/models.ts';
import { modelHome, type ModelHome } from '../test/models/model-app.ts';
import { installRealModels, REAL_MODEL } from '../test/support/real-model.ts';
import { startScriptedModel } from '../test/support/scripted-model.ts';
import { ownProcesses, timed, type Measure } from './measuring.ts';

type App = ReturnType<ModelHome['open']>;

const QUESTIONS = [
  'Which five customers spent the most?',
  'What is the average price in each category?',
  'Which products have never been ordered?',
  'How much was refunded for each product?',
  'Which city has the most orders?',
];
const TICKS_A_SECOND = 100;
const IDLE_SECONDS = 30;

const secondsSince = (start: number) => (performance.now() - start) / 1000;

/** Of this process, its query workers and the runner. */
async function cpuSeconds(): Promise<number> {
  const ticks = (await ownProcesses())
    .filter(({ command }) => !command.startsWith('ps '))
    .map(({ pid }) => readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]!.split(' '))
    .map((fields) => Number(fields[11]) + Number(fields[12]));
  return ticks.reduce((sum, one) => sum + one, 0) / TICKS_A_SECOND;
}

async function overhead(place: ModelHome): Promise<Measure[]> {
  const server = await startScriptedModel('SELECT 1');
  const app = place.open({ LLM_API_URL: server.url });
  await app.say('Hello');
  const value = await timed(() => app.say('Hello'), 201);
  await Promise.all([app.close(), server.close()]);
  return [{ measure: 'A model request to a server that answers at once', value, unit: 'ms' }];
}

async function perPreset(_place: ModelHome, app: App): Promise<Measure[]> {
  const figures: Measure[] = [];
  for (const preset of PresetName.options) {
    await app.call('models:set-cooling', { preset });
    await app.call('answers:warm', { sourceId: 'shop' });
    const [start, before] = [performance.now(), await cpuSeconds()];
    let answers = 0;
    for (const question of QUESTIONS) {
      const { modelCalls } = await app.call('answers:ask', { sourceId: 'shop', question });
      // An answer that needed no model costs next to nothing, and would flatter the average.
      if (modelCalls > 0) answers++;
    }
    const each = (total: number) => total / answers;
    figures.push(
      { measure: `An answer by ${REAL_MODEL}, ${preset} preset`, value: each(secondsSince(start)), unit: 's' },
      { measure: `CPU for that answer, ${preset} preset`, value: each((await cpuSeconds()) - before), unit: 'CPU-s' },
    );
  }
  return figures;
}

async function idling(): Promise<Measure[]> {
  await sleep(2000);
  const before = await cpuSeconds();
  await sleep(IDLE_SECONDS * 1000);
  const value = (((await cpuSeconds()) - before) / IDLE_SECONDS) * 100;
  return [
    {
      measure: 'Main process, workers and runner, idle with a model loaded',
      value,
      unit: '% of a core',
      target: '< 1',
    },
  ];
}

async function unloading(place: ModelHome, app: App): Promise<Measure[]> {
  const resident = () => place.processes().reduce((sum, { bytes }) => sum + bytes, 0);
  const [before, start] = [resident(), performance.now()];
  await app.call('models:unload', undefined);
  return [
    { measure: 'Cool down now', value: secondsSince(start), unit: 's', target: '< 3' },
    { measure: 'Runner memory returned by then', value: (1 - resident() / before) * 100, unit: '%', target: '≥ 90' },
  ];
}

async function stopping(place: ModelHome, app: App): Promise<Measure[]> {
  await app.call('models:load', {});
  const longPrompt = Array.from({ length: 1500 }, (_, index) => index).join(' ');
  await app.say(longPrompt, { signal: AbortSignal.timeout(1000) }).catch(() => {});
  const start = performance.now();
  await waitFor(() => !place.processOf('model'), 60_000);
  return [{ measure: 'Runner idle after Stop in a long prompt', value: secondsSince(start), unit: 's', target: '< 2' }];
}

export async function measure(): Promise<Measure[]> {
  const place = modelHome();
  try {
    const figures = await overhead(place);
    // The rest reads CPU time from /proc.
    if (process.platform !== 'linux') return figures;
    await installRealModels(place.home);
    const app = place.open({ LLM_MODEL: REAL_MODEL });
    await app.status();
    for (const step of [perPreset, idling, unloading, stopping]) figures.push(...(await step(place, app)));
    return figures;
  } finally {
    await place.remove();
  }
}
