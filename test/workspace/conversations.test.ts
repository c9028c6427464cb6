import { afterEach, expect, test, vi } from 'vitest';
import { openTill } from './till.ts';

const one = { conversationId: 'one' };
const typed = { mode: 'sql' };
afterEach(() => vi.useRealTimers());

test('an old answer keeps its rows until it is refreshed, and a failed refresh loses nothing', async () => {
  const { ask, start, edit, model } = await openTill();
  const { id: turnId } = await ask('How many sales are there?');
  const modelCalls = model.requests.length;
  edit('DELETE FROM sales WHERE id = 1');
  const { call } = start();
  const stored = async () => (await call('conversations:get', one)).turns.map(({ answer }) => answer);
  expect(await stored()).toMatchObject([{ rows: [[3]], resultId: null }]);

  expect((await call('conversations:refresh', { turnId })).answer.rows).toEqual([[2]]);
  await expect(call('conversations:refresh', { turnId, sql: 'SELECT 1 FROM absent' })).rejects.toThrow('absent');
  expect(await stored()).toMatchObject([{ rows: [[2]] }]);

  const corrected = await call('conversations:refresh', { turnId, sql: 'SELECT max(id) FROM sales' });
  expect(corrected).toMatchObject({ text: 'How many sales are there?', answer: { rows: [[3]] } });
  expect(model.requests.length).toBe(modelCalls);
});

test('a doubt outlives refreshes and an unchanged query, and ends with a correction', async () => {
  const { ask, call, start } = await openTill();
  const turn = await ask('How many sales are there?');
  const doubt = { code: 'unused-value', message: 'Leeds is not in the query.', level: 'doubt' };
  start().parts.store.conversations.putAnswer(turn, { ...turn.answer, confidence: 'doubtful', notes: [doubt] });
  const refresh = async (sql) => (await call('conversations:refresh', { turnId: turn.id, sql })).answer;
  const stillInDoubt = { confidence: 'doubtful', notes: [{ message: `When first asked: ${doubt.message}` }] };
  expect(await refresh(undefined)).toMatchObject(stillInDoubt);
  expect(await refresh(`${turn.answer.sql}\n`)).toMatchObject(stillInDoubt);
  expect(await refresh('SELECT count(id) AS corrected FROM sales')).toMatchObject({ confidence: 'checked', notes: [] });
});

test('a question is on disk while the model is still at work', async () => {
  const { ask, call, start, model } = await openTill();
  model.reply({ fault: 'hang' });
  const asking = ask('How many sales are there?', { requestId: 'slow' });
  await vi.waitFor(() => expect(model.requests.length).toBeGreaterThan(0), 20_000);
  const { turns } = await start().call('conversations:get', one);
  expect(turns).toMatchObject([{ text: 'How many sales are there?', answer: null }]);
  await call('answers:stop', { requestId: 'slow' });
  expect((await asking).answer.kind).toBe('error');
});

test('an edited question takes the place of the old one, and its history is what came before', async () => {
  const { ask, call, start } = await openTill();
  const turns = [];
  for (const sql of ['SELECT 1', 'SELECT * FROM absent', 'SELECT 3', 'SELECT 4']) turns.push(await ask(sql, typed));
  await ask('SELECT 33', { ...typed, replaces: turns[2].id });
  const page = await call('conversations:get', { ...one, last: 2 });
  expect(page).toMatchObject({ earlier: 2, turns: [{ text: 'SELECT 33' }, { text: 'SELECT 4' }] });
  expect(start().parts.store.conversations.history(turns[2], 10)).toEqual([
    { question: 'SELECT 1', sql: 'SELECT 1', confidence: 'checked' },
  ]);
});

test('search, rename, delete and undo', async () => {
  const { ask, call, start } = await openTill();
  await ask('SELECT 1', typed);
  await ask("SELECT 'Zoë’s 100% café'", typed);
  await ask('SELECT 2', { ...typed, conversationId: 'two' });
  await call('conversations:rename', { conversationId: 'two', title: ' Tax return ' });
  const found = async (search) => (await call('conversations:list', { search })).map(({ id }) => id);
  expect(await Promise.all(['', 'CAFE zoe', 'tax', '%', '_', 'cafe tax'].map(found))).toEqual([
    ['two', 'one'],
    ['one'],
    ['two'],
    ['one'],
    [],
    [],
  ]);

  await call('conversations:delete', one);
  expect(await found('')).toEqual(['two']);
  await call('conversations:undelete', one);
  expect((await call('conversations:get', one)).turns).toHaveLength(2);

  await call('conversations:delete', one);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 11 * 60_000 });
  await expect(start().call('conversations:undelete', one)).rejects.toThrow('has been deleted');
});

test('bad input names its cause and stores nothing', async () => {
  const { ask, call } = await openTill();
  await expect(ask('  ')).rejects.toThrow('Type a question.');
  await expect(ask('x'.repeat(4001))).rejects.toThrow('at most 4,000');
  await expect(ask('Why?', { sourceId: 'gone' })).rejects.toThrow('has been removed');
  await expect(ask('Why?', { replaces: 'nothing' })).rejects.toThrow('not in that conversation');
  expect(await call('conversations:list', {})).toEqual([]);
});

test('stored rows are capped, and say so', async () => {
  const { ask, call } = await openTill();
  const numbers = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 500)';
  const { answer } = await ask(`${numbers} SELECT i, printf('%.1000c', 'x') FROM n`, typed);
  expect(answer.rows).toHaveLength(500);
  const [{ answer: stored }] = (await call('conversations:get', one)).turns;
  expect(stored).toMatchObject({ truncated: true, rowCount: 500, rows: answer.rows.slice(0, 63) });
});

test.each([
  'SELECT * FROM customers',
  'SELECT password FROM customers WHERE id = 1',
  "SELECT name, '>' || password AS word FROM customers",
  'SELECT word FROM (SELECT password AS word FROM customers)',
  'SELECT name FROM customers UNION SELECT password FROM customers',
  "SELECT json_extract('{}', password) FROM customers",
])('a password is shown but never stored: %s', async (sql) => {
  const { ask, call, sourceId, storedBytes } = await openTill();
  expect(JSON.stringify(await ask(sql, typed))).toContain('hunter2');
  await call('board:pin', { sourceId, title: 'Secrets', sql });
  const [tile] = await call('board:get', { sourceId });
  await call('board:refresh', { sourceId, tileId: tile.id }).catch(() => {});
  expect(storedBytes()).not.toMatch(/hunter2|swordfish/);
});

test('removing a source removes all that came from it', async () => {
  const { ask, call, sourceId, storedBytes } = await openTill();
  await ask('SELECT name FROM customers', typed);
  await call('examples:confirm', { sourceId, question: 'Who is Bo Lund?', sql: 'SELECT 1' });
  await call('board:pin', { sourceId, title: 'Names', sql: 'SELECT name FROM customers' });
  await call('board:refresh', { sourceId, tileId: (await call('board:get', { sourceId }))[0].id });
  expect(storedBytes()).toContain('Bo Lund');
  await call('sources:remove', { sourceId });
  expect(storedBytes()).not.toMatch(/Bo Lund|customers/);
});
