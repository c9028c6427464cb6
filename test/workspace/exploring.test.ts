import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openTill } from './till.ts';

test("suggestions and follow-ups are worded from the source's own names", async () => {
  const { call, sourceId, profiled } = await openTill();
  await profiled();
  expect((await call('suggest:questions', { sourceId })).slice(0, 3)).toEqual([
    'What is the total sale amount by month?',
    'Which 5 customers have the highest total sale amount?',
    'What is the total sale amount by customer city?',
  ]);
  const { followUps } = await call('answers:sql', { sourceId, sql: 'SELECT sum(amount) FROM sales' });
  expect(followUps).toEqual(['Break that down by month', 'Break that down by customer city', 'Only for 2026']);
});

test('names and values are completed, but not secrets, finished words or hidden tables', async () => {
  const { call, sourceId, profiled } = await openTill();
  await profiled();
  const completed = async (text) =>
    (await call('suggest:complete', { sourceId, text })).map((one) => text.slice(0, one.from) + one.text);
  expect(await completed('Sales in new y')).toEqual(['Sales in New York']);
  expect(await completed('Sales to ZOE')).toEqual(['Sales to Zoë Adams']);
  expect(await completed('Sales to lun')).toEqual(['Sales to Bo Lund']);
  expect(await completed('How many cust')).toEqual(['How many customers', 'How many customer id']);
  for (const text of ['Who has hunt', 'Sales in Leeds', 'Sales in new ', '']) expect(await completed(text)).toEqual([]);

  await call('knowledge:set', { sourceId, knowledge: { hiddenTables: ['customers'] } });
  expect(await completed('Sales in new y')).toEqual([]);
  await expect(call('tables:rows', { sourceId, table: 'customers' })).rejects.toThrow('hidden');
});

test('a bar leads to its rows', async () => {
  const { call, sourceId } = await openTill();
  const sql = 'SELECT city, sum(amount) FROM sales JOIN customers c ON c.id = customer_id GROUP BY city';
  expect(await call('drill:offered', { sourceId, sql })).toBe(true);
  const { rows, columns } = await call('drill:rows', { sourceId, sql, row: ['New York', 30] });
  expect(rows.map((row) => row[columns.indexOf('amount')])).toEqual([10, 20]);
});

test('an imported spreadsheet and its conversation work after a restore on another computer', async () => {
  const { call, ask, start, root } = await openTill();
  const [csv, path] = [join(root, 'stock.csv'), join(root, 'all.shoptalk')];
  writeFileSync(csv, 'item,count\nnuts,4\nbolts,5\n');
  const { id: sourceId } = await call('files:open', { path: csv });
  const { id: turnId } = await ask('SELECT sum(count) FROM stock', { sourceId, mode: 'sql' });
  await call('workspace:back-up', { path });
  await call('sources:remove', { sourceId });
  rmSync(csv);

  const other = start(join(root, 'other home'));
  await other.call('workspace:restore', { path });
  expect((await other.call('conversations:refresh', { turnId })).answer.rows).toEqual([[9]]);
});
