import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { createApp } from '../src/main/app/app.ts';
import { nodeHost } from '../src/main/cli/node-host.ts';
import { insurance } from '../test/tools/askings/insurance.ts';
import { scoreAskings } from '../test/tools/askings/score.ts';
import { timed, type Measure } from './measuring.ts';

const RUNS = 21;
const MANY_SAVED = 200;

function medianMs(work: (run: number) => Promise<unknown>): Promise<number> {
  let run = 0;
  return timed(() => work(run++), RUNS);
}

const orderQuestion = (run: number) => `What is the total value of order ${1001 + run}?`;

/** No model is installed in this home, so each of these is answered without one or fails. */
export async function measure(): Promise<Measure[]> {
  const env = { SHOPTALK_HOME: mkdtempSync(join(tmpdir(), 'shoptalk-bench-')) };
  const app = createApp(nodeHost(env));
  const client = new Client({ name: 'bench', version: '1' });
  const results: Measure[] = [];
  const record = (name: string, value: number) =>
    results.push({ measure: name, value, unit: 'ms', target: 'under 100' });

  async function askSaved(run: number) {
    const { confidence, text } = await app.call('answers:ask', { sourceId: 'shop', question: orderQuestion(run) });
    if (confidence !== 'saved') throw new Error(`No saved question answered: ${text}`);
  }

  try {
    record('Saved question, no model', await medianMs(askSaved));
    const { matched, missed } = await scoreAskings(app, insurance);
    results.push(
      { measure: 'Unseen near misses that match a saved question', value: matched.length, unit: 'of 50', target: '0' },
      { measure: 'Unseen askings that match', value: 50 - missed.length, unit: 'of 50', target: '45 or more' },
    );
    for (let index = 0; index < MANY_SAVED; index++) {
      const question = `Report r${index} of orders over 50`;
      await app.call('saved:add', {
        sourceId: 'shop',
        name: question,
        question,
        sql: 'SELECT COUNT(*) FROM orders WHERE total > 50',
      });
    }
    record(`Saved question among ${MANY_SAVED}`, await medianMs(askSaved));
    const unsaved = { sourceId: 'shop', question: 'Which city has the most customers, and how many are there?' };
    record(
      `Passing over ${MANY_SAVED} saved questions that do not fit`,
      await medianMs(() => app.call('answers:ask', unsaved)),
    );

    const args = [join(import.meta.dirname, '../src/main/cli/main.ts'), 'mcp', '--db', 'shop'];
    await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
    record(
      'Saved question through MCP',
      await medianMs((run) => client.callTool({ name: 'ask', arguments: { question: orderQuestion(run) } })),
    );
    return results;
  } finally {
    await client.close();
    await app.close();
    rmSync(env.SHOPTALK_HOME, { recursive: true, force: true });
  }
}
