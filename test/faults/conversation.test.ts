import Database from 'better-sqlite3';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startScriptedModel } from '../support/scripted-model.ts';
import { createScene, onLinux } from './scene.ts';

const RIGHT = 'SELECT SUM(total) FROM sales';

async function startConversation() {
  const model = await startScriptedModel(RIGHT);
  onTestFinished(() => model.close());
  const scene = createScene({ LLM_API_URL: model.url, SHOPTALK_MODEL_TIMEOUT: '2' });
  const { call } = await scene.serve();
  const till = scene.writeTill();
  const { id: sourceId } = await call('sources:open', { target: till });
  return {
    model,
    till,
    call,
    ask: (text: string) => call('conversations:ask', { sourceId, conversationId: 'talk', text }),
    turns: async () => (await call('conversations:get', { conversationId: 'talk' })).turns,
  };
}

describe.runIf(onLinux)('a conversation', () => {
  test('outlasts a model that hangs, dies, repeats itself or writes rubbish, and shows no wrong figure', async () => {
    const { model, ask, turns } = await startConversation();
    const faults = {
      hangs: { text: 'SELECT total', fault: 'hang' },
      dies: { text: 'SELECT total FROM sales', fault: 'drop' },
      repeats: `SELECT total FROM sales WHERE id = 1${' OR id = 1'.repeat(200)}`,
      rubbish: 'SELECT \u0000<|im_start|> ]]} SELEKT ??? \ud83d',
      silence: '',
    };
    for (const [fault, reply] of Object.entries(faults)) {
      model.reply(reply);
      const { answer } = await ask('Which sales looked the oddest?');
      expect.soft(answer.kind, fault).toMatch(/error|cannot|clarify|refused/);
      expect.soft(answer.text, fault).toMatch(/again|try|word/i);
    }
    model.reply(RIGHT);
    expect((await ask('What is the total sold?')).answer.rows).toEqual([[60]]);
    expect(await turns()).toHaveLength(Object.keys(faults).length + 1);
  });

  test('keeps its answers when the database is altered, and follows the change', async () => {
    const { model, till, call, ask, turns } = await startConversation();
    const { id: turnId } = await ask('What is the total sold?');
    new Database(till).exec('ALTER TABLE sales RENAME total TO takings').close();

    await expect(call('conversations:refresh', { turnId })).rejects.toThrow('total');
    expect(await turns()).toMatchObject([{ answer: { rows: [[60]] } }]);
    model.reply('SELECT MAX(takings) FROM sales');
    expect((await ask('What are the highest takings?')).answer.rows).toEqual([[30]]);
  });
});
