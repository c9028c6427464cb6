import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createApp, type App } from '../src/main/app/app.ts';
import { nodeHost } from '../src/main/cli/node-host.ts';
import type { Answer } from '../src/shared/answer.ts';
import { startOpenLibrary, WORKS } from '../test/tools/open-library-stand-in.ts';
import type { Measure } from './measuring.ts';

type Case = [question: string, tools: string[], ...says: string[]];

const COMET = WORKS[0]!.title;

/** Each group is asked in order. A case is right if just these tools ran, and the answer says all of the rest. */
const GROUPS: { name: string; sourceId: string; cases: Case[] }[] = [
  {
    name: 'Orders 1001 and 9999 through get_order_total',
    sourceId: 'shop',
    cases: [
      ['How much did order 1001 come to?', ['get_order_total'], '3 items', '96.95'],
      ['What’s order #9999 worth?', ['get_order_total'], '9999 was not found'],
    ],
  },
  {
    name: 'Questions that need two tool calls',
    sourceId: 'shop',
    cases: [
      [
        'How many webcams are left, and what did order 1001 cost?',
        ['check_stock', 'get_order_total'],
        'Webcam',
        '96.95',
      ],
      ['What was paid for orders 9999 and 1001?', ['get_order_total', 'get_order_total'], 'not found', '96.95'],
    ],
  },
  {
    name: 'Books searched for, stored and recalled',
    sourceId: 'books',
    cases: [
      ['Search online for books about astronomy', ['search_open_library'], '3 new'],
      ['Do I have anything about lighthouses?', ['look_in_library'], COMET],
      ['Recommend a book about astronomy', ['look_in_library']],
    ],
  },
];

function isRight({ kind, steps, text }: Answer, [, tools, ...says]: Case): boolean {
  const called = steps.flatMap(({ name }) => /^call (.*)/.exec(name)?.[1] ?? []);
  return kind === 'data' && String(called.sort()) === String(tools) && says.every((words) => text.includes(words));
}

async function explaining(app: App): Promise<Measure[]> {
  const request = { sourceId: 'shop', question: 'Stock by category' };
  const sql = 'SELECT category, SUM(stock) AS stock FROM products GROUP BY category';
  const { insights } = await app.call('answers:sql', { sourceId: request.sourceId, sql });
  await app.call('answers:warm', request);
  const { kind, text, ms } = await app.call('insights:explain', { ...request, insights });
  if (kind === 'error') throw new Error(text);
  console.error(`Explained as: ${text}`);
  return [{ measure: 'Explain, on a warm prefix', value: Number((ms / 1000).toFixed(1)), unit: 's' }];
}

/** Needs a real model: LLM_API_URL, and LLM_MODEL where that server has several. Open Library is a local stand-in. */
export async function measure(): Promise<Measure[]> {
  if (!process.env.LLM_API_URL) return [];
  const openLibrary = await startOpenLibrary();
  const home = mkdtempSync(join(tmpdir(), 'shoptalk-bench-'));
  const app = createApp(nodeHost({ ...process.env, SHOPTALK_HOME: home, OPEN_LIBRARY_URL: openLibrary.url }));
  const figures: Measure[] = [];
  try {
    await app.call('books:configure', { searchOnline: true });
    figures.push(...(await explaining(app)));
    for (const { name, sourceId, cases } of GROUPS) {
      await app.call('answers:warm', { sourceId });
      let [right, ms] = [0, 0];
      for (const one of cases) {
        const answer = await app.call('answers:ask', { sourceId, question: one[0] });
        ms += answer.ms;
        if (isRight(answer, one)) right++;
        else console.error(`Wrong: ${one[0]}\n${answer.replies.join('\n')}\n${answer.text}`);
      }
      figures.push(
        { measure: name, value: right, unit: `right of ${cases.length}`, target: 'all' },
        { measure: `${name}, mean time`, value: Number((ms / cases.length / 1000).toFixed(1)), unit: 's' },
      );
    }
    return figures;
  } finally {
    await Promise.all([app.close(), openLibrary.close()]);
    rmSync(home, { recursive: true, force: true });
  }
}
