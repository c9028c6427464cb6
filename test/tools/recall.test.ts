import { afterAll, beforeAll, expect, test } from 'vitest';
import { insurance } from './askings/insurance.ts';
import { pipeline } from './askings/pipeline.ts';
import { scoreAskings } from './askings/score.ts';
import { shop as shopSet } from './askings/shop.ts';
import { startApp } from './harness.ts';

let shop;
beforeAll(async () => (shop = await startApp()));
afterAll(() => shop.close());

test('on the shop, none of 50 near misses matches and all of 50 askings do', async () => {
  const { matched, offered, missed } = await scoreAskings(shop.app, shopSet);
  expect([shopSet.nearMisses.length, matched, shopSet.askings.length, missed]).toEqual([50, [], 50, []]);
  // These are the saved questions after all, once or twice over.
  expect(offered).toEqual([
    'What is the total value of order 1001 and 1002?',
    'Total sales in March 2026 and May 2026',
    'What was the stock of Desk lamp?',
  ]);
});

test.each([
  { set: pipeline, mostMissed: 0 },
  { set: insurance, mostMissed: 5 },
])(
  'on $set.sourceId, none of 50 near misses matches, and 50 askings miss $mostMissed at most',
  async ({ set, mostMissed }) => {
    const { matched, missed } = await scoreAskings(shop.app, set);
    expect([set.nearMisses.length, matched, set.askings.length, missed.slice(mostMissed)]).toEqual([50, [], 50, []]);
  },
);

test('a saved question is answered with no model', async () => {
  shop.model.reply('');
  const answer = await shop.ask('Please tell me the total value of order #1001.');
  expect(answer).toMatchObject({ rows: [[3, 96.95]], confidence: 'saved', modelCalls: 0 });
  expect([shop.model.requests, shop.model.loaded.size]).toEqual([[], 0]);
});

test('a name with the parameters is another way to ask, and saving under it again replaces it', async () => {
  const add = (column) =>
    shop.app.call('saved:add', {
      sourceId: 'shop',
      name: 'Facts of order {order_id}',
      question: 'Tell me about order 1002',
      sql: `SELECT ${column} FROM orders WHERE id = 1002`,
    });
  await add('status');
  const { id } = await add('order_date');
  expect((await shop.ask('facts of order 1001')).rows).toEqual([['2026-08-03']]);
  await shop.app.call('saved:remove', { sourceId: 'shop', id });
  expect((await shop.ask('facts of order 1001')).confidence).not.toBe('saved');
});

test('the form runs a saved question, and names a bad value', async () => {
  const run = (values) => shop.app.call('saved:run', { sourceId: 'shop', id: 'get_order_total', values });
  expect(await run({ order_id: ' 1001 ' })).toMatchObject({ rows: [[3, 96.95]], modelCalls: 0, confidence: 'saved' });
  expect(await run({ order_id: 'abc' })).toMatchObject({
    kind: 'error',
    text: 'order_id must be a whole number, such as 1001, not “abc”.',
  });
  expect((await run({ order: '1' })).text).toBe('There is no parameter order. It takes: order_id.');
});

test('a query that does not run is not saved', async () => {
  const add = (sql) => shop.app.call('saved:add', { sourceId: 'shop', name: 'x', question: 'x', sql });
  await expect(add('DELETE FROM orders')).rejects.toMatchObject({ code: 'refused' });
  await expect(add('SELECT nothing_here FROM orders')).rejects.toThrow('nothing_here');
});
