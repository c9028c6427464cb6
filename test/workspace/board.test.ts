import { afterEach, expect, test, vi } from 'vitest';
import { openTill } from './till.ts';

afterEach(() => vi.useRealTimers());

async function boardWith(...pins) {
  const till = await openTill();
  const { call, sourceId } = till;
  for (const pin of pins) await call('board:pin', { sourceId, title: 'Tile', ...pin });
  const tiles = () => call('board:get', { sourceId });
  const refresh = async (index) => call('board:refresh', { sourceId, tileId: (await tiles())[index].id });
  return { ...till, tiles, refresh };
}

test('tiles are pinned once, moved, renamed and removed', async () => {
  const pins = ['a', 'b', 'c', 'a'].map((title) => ({ title, sql: `SELECT '${title}'` }));
  const { call, sourceId, tiles } = await boardWith(...pins);
  const [a, b] = await tiles();
  await call('board:update', { sourceId, tileId: a.id, position: 2, title: 'Last' });
  await call('board:unpin', { sourceId, tileId: b.id });
  expect((await tiles()).map(({ title }) => title)).toEqual(['c', 'Last']);
  await call('board:pin', { ...b, sourceId, position: 0 });
  expect((await tiles()).map(({ title }) => title)).toEqual(['b', 'c', 'Last']);
});

test('a broken tile keeps its last result and spoils no other', async () => {
  const { edit, refresh, tiles, model } = await boardWith(
    { sql: 'SELECT sum(amount) FROM sales' },
    { sql: 'SELECT count(*) FROM customers' },
  );
  await refresh(0);
  edit('DROP TABLE sales');
  await expect(refresh(0)).rejects.toThrow('sales');
  await refresh(1);
  expect((await tiles()).map(({ last }) => last.answer.rows)).toEqual([[[70]], [[3]]]);
  expect(model.requests).toEqual([]);
});

test('"this month" moves on, named dates stay, and dates that cannot move are flagged', async () => {
  const at = new Date(2026, 2, 20).getTime();
  const march = "SELECT sum(amount) FROM sales WHERE sold_on >= '2026-03-01' AND sold_on < '2026-04-01'";
  const { refresh } = await boardWith(
    { sql: march, asked: { question: 'Sales this month', at } },
    { sql: march, view: 'table', asked: { question: 'Sales in March 2026', at } },
    { sql: "SELECT sum(amount) FROM sales WHERE sold_on = '2026-03-14'", asked: { question: 'Sales this month', at } },
  );
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(2026, 3, 10) });
  expect((await refresh(0)).answer.rows).toEqual([[40]]);
  expect((await refresh(1)).answer.rows).toEqual([[20]]);
  expect((await refresh(2)).answer).toMatchObject({ rows: [[20]], confidence: 'doubtful' });
});

test('an answer that was in doubt stays so on the board', async () => {
  const notes = [{ code: 'unused-value', message: 'Leeds is not in the query.', level: 'doubt' }];
  const asked = { question: 'Sales in Leeds', at: Date.now(), notes };
  const { refresh } = await boardWith({ sql: 'SELECT sum(amount) FROM sales', asked });
  const { answer } = await refresh(0);
  expect(answer.confidence).toBe('doubtful');
  expect(answer.notes.at(-1).message).toBe('When first asked: Leeds is not in the query.');
});

test("the shop's own board works, and stays empty once emptied", async () => {
  const { call } = await openTill();
  const shop = { sourceId: 'shop' };
  const tiles = await call('board:get', shop);
  expect(tiles.length).toBeGreaterThan(3);
  for (const { id: tileId } of tiles) {
    const { answer } = await call('board:refresh', { ...shop, tileId });
    expect(answer).toMatchObject({ modelCalls: 0, confidence: 'checked' });
    await call('board:unpin', { ...shop, tileId });
  }
  expect(await call('board:get', shop)).toEqual([]);
});
