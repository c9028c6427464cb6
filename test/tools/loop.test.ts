import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { startApp, structured } from './harness.ts';

const callsIn = ({ steps }) => steps.filter(({ name }) => name.startsWith('call ')).map(({ detail }) => detail);
const rejectionsIn = ({ steps }) => steps.filter(({ name }) => name === 'reject call').map(({ detail }) => detail);
const native = (name, args) => ({ toolCalls: [{ name, arguments: args }] });

describe.each([
  { nativeTools: false, call: structured, stop: structured('none') },
  { nativeTools: true, call: native, stop: 'I cannot tell, but it is probably 12.' },
])('with native tools: $nativeTools', ({ nativeTools, call, stop }) => {
  let shop;
  beforeAll(async () => {
    shop = await startApp({ nativeTools });
    await (await shop.app.parts.sources.get('shop')).catalog(20_000);
  });
  afterEach(() => shop.setSavedOnly(false));
  afterAll(() => shop.close());

  test('a reworded question costs one call, and the tool has a schema', async () => {
    shop.model.reply(call('get_order_total', { order_id: 1001 }));
    const answer = await shop.ask('How much did order 1001 come to?');
    expect(answer).toMatchObject({ kind: 'data', rows: [[3, 96.95]], modelCalls: 1, confidence: 'checked' });
    expect(callsIn(answer)).toEqual(['get_order_total({"order_id":1001})']);
    const { tools, format } = shop.model.requests[0].body;
    expect(tools?.[0].function.parameters ?? format.anyOf[0].properties.arguments).toMatchObject({
      properties: { order_id: { type: 'integer' } },
      required: ['order_id'],
    });
  });

  test('two tools answer a question in two parts, and the first result is fed back', async () => {
    shop.model.reply([
      call('get_order_total', { order_id: '1001' }),
      call('check_stock', { product_name: 'desk lamps' }),
    ]);
    const answer = await shop.ask('What did order 1001 cost, and how many desk lamps are left?');
    expect(answer).toMatchObject({ text: expect.stringMatching(/96\.95.*\n.*27/), sql: null });
    expect(shop.model.requests[1].messages.at(-1).content).toContain('96.95');
  });

  test('an unknown tool and a bad argument go back as errors, and are not run', async () => {
    shop.model.reply([
      call('drop_orders', {}),
      call('get_order_total', { order_id: '1 OR 1' }),
      call('get_order_total', { order_id: 1002 }),
    ]);
    const answer = await shop.ask('How much was order 1002?');
    expect(answer.sql).toMatch(/= 1002$/);
    expect(answer.steps.filter(({ name }) => name === 'run')).toHaveLength(1);
    expect(shop.model.requests.slice(1).map(({ messages }) => messages.at(-1).content)).toEqual([
      expect.stringContaining('Error: There is no tool named drop_orders'),
      expect.stringContaining('Error: order_id:'),
    ]);
  });

  test('a value copied from the example is not run, and the loop is bounded', async () => {
    await shop.setSavedOnly(true);
    shop.model.reply(call('get_order_total', { order_id: 1001 }));
    const answer = await shop.ask('How much was order 9999?');
    expect(answer).toMatchObject({ kind: 'cannot', modelCalls: 3, rows: [] });
    expect(rejectionsIn(answer)[0]).toContain('1001 is not in the question');
  });

  test('where the model calls no tool, its words are not shown and free SQL answers', async () => {
    shop.model.reply([stop, 'SELECT total FROM orders WHERE id = 1001']);
    const answer = await shop.ask('How much was order 1001?');
    expect([answer.rows.flat(), answer.text]).toEqual([
      expect.arrayContaining([96.95]),
      expect.not.stringContaining('probably'),
    ]);
  });

  describe('saved questions only', () => {
    test('no SQL of the model or the user runs, but a saved question’s does', async () => {
      await shop.setSavedOnly(true);
      shop.model.reply('SELECT COUNT(*) FROM orders');
      expect(await shop.ask('How many orders are there?')).toMatchObject({ kind: 'cannot', sql: null });
      const run = (sql) => shop.app.call('answers:sql', { sourceId: 'shop', sql });
      expect((await run('SELECT * FROM customers')).kind).toBe('refused');
      expect((await run((await shop.ask('What is the stock of Webcam?')).sql)).rows).toEqual([['Webcam', 0]]);
    });

    test('a tool that only comes near the question is marked as a doubt', async () => {
      await shop.setSavedOnly(true);
      shop.model.reply([call('get_order_total', { order_id: 1001 }), stop]);
      expect(await shop.ask('When will order 1001 arrive?')).toMatchObject({ confidence: 'doubtful' });
    });
  });

  test.runIf(nativeTools)('a figure that no result holds is not shown', async () => {
    await shop.setSavedOnly(true);
    shop.model.reply([
      {
        toolCalls: ['Webcam', 'Desk lamp'].map((product_name) => ({
          name: 'check_stock',
          arguments: { product_name },
        })),
      },
      'The lamp is better stocked, with 27. Together that makes 72.',
    ]);
    const answer = await shop.ask('Which is better stocked, Webcam or Desk lamp?');
    expect(answer.text).toMatch(/The lamp is better stocked, with 27\.$/);
    expect(answer.notes.map(({ code }) => code)).toContain('unsupported-prose');
  });
});

describe('what a question costs', () => {
  let shop;
  beforeAll(async () => {
    shop = await startApp();
    await (await shop.app.parts.sources.get('shop')).catalog(20_000);
    await shop.app.call('answers:warm', { sourceId: 'shop' });
  });
  afterAll(() => shop.close());

  test.each([
    'What is the order total for 2025?',
    'What is the sum of orders 1001 and 1002?',
    'When will order 1001 arrive?',
    'Who placed order 1001?',
    'How much VAT was on order 1001?',
    'What is the total of orders over 1001?',
    'What is the total of 1001 orders?',
    'What is the price of the Webcam?',
    'How many Webcams were sold?',
    'How much has Sarah Jones spent?',
    'What is the total stock?',
    'What is the total of order 1001 to 1005?',
    'What is the stock of Webcam in US?',
    'Why can’t I see the total of order 1001?',
    'How many orders are there?',
  ])('"%s" is offered no tool', async (question) => {
    shop.model.reply('SELECT COUNT(*) FROM orders');
    await shop.ask(question);
    expect(shop.model.requests.filter(({ body }) => body.tools || body.format)).toEqual([]);
  });

  test.each([
    'Give me order 1002’s total',
    'What is the order total for 1002?',
    'What is the value of the order with id 1002?',
    'A customer is asking about order 1002. What does it add up to?',
  ])('"%s" reaches its tool', async (question) => {
    shop.model.reply(structured('get_order_total', { order_id: 1002 }));
    expect(callsIn(await shop.ask(question))).toEqual(['get_order_total({"order_id":1002})']);
  });

  test('a tool call and an explanation keep the prefix of free SQL cached', async () => {
    const prefix = shop.model.warmUps[0].messages;
    shop.model.reply(structured('get_order_total', { order_id: 1002 }));
    await shop.ask('How much was order 1002?');
    await shop.app.call('insights:explain', { sourceId: 'shop', question: 'Sales', insights: ['Leeds leads.'] });
    expect(shop.model.requests.map(({ messages }) => messages.slice(0, prefix.length))).toEqual([prefix, prefix]);
  });
});
