import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import Database from 'better-sqlite3';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startApp } from './harness.ts';

let window, client, staffId;

async function use(name, args = {}) {
  const { structuredContent, isError, content } = await client.callTool({ name, arguments: args });
  return { isError, raw: content[0].text, ...structuredContent };
}

beforeAll(async () => {
  window = await startApp();
  const file = join(window.home, 'staff.sqlite');
  new Database(file)
    .exec(
      "CREATE TABLE logins (name TEXT, password TEXT); INSERT INTO logins VALUES ('ann', 'hunter2'); CREATE TABLE wages (pay REAL)",
    )
    .close();
  staffId = (await window.app.call('sources:open', { target: file })).id;
  client = new Client({ name: 'test', version: '1' });
  const args = [join(import.meta.dirname, '../../src/main/cli/main.ts'), 'mcp', '--db', 'shop'];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env: window.environment }));
});
afterAll(async () => {
  await client.close();
  await window.close();
});

test('it offers the schema, SQL, ask and saved questions', async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual([
    'list_sources',
    'get_schema',
    'run_sql',
    'ask',
    'list_saved_questions',
    'run_saved_question',
  ]);
  expect((await use('get_schema')).tables.map(({ name }) => name)).toContain('orders');
  expect((await use('run_sql', { sql: 'SELECT total FROM orders WHERE id = 1001' })).rows).toEqual([[96.95]]);
  expect((await use('list_saved_questions')).questions[0].parameters).toEqual([
    { name: 'order_id', type: 'integer', example: '1001' },
  ]);
  expect((await use('run_saved_question', { name: 'get_order_total', values: { order_id: 1001 } })).rows).toEqual([
    [3, 96.95],
  ]);
  window.model.reply('SELECT COUNT(*) FROM products');
  expect(await use('ask', { question: 'How many products are there?' })).toMatchObject({
    rows: [[30]],
    isError: false,
  });
});

test('a write is refused, and a long result says that it was cut', async () => {
  expect(await use('run_sql', { sql: 'DELETE FROM orders' })).toMatchObject({ isError: true, kind: 'refused' });
  const { rows, truncated } = await use('run_sql', { sql: 'SELECT id FROM customers' });
  expect([rows.length, truncated]).toEqual([200, true]);
});

test('only sources that the user has opened can be reached, for as long as they are', async () => {
  for (const source of ['insurance', 'staff', join(window.home, 'staff.sqlite')]) {
    expect(await use('get_schema', { source })).toMatchObject({ isError: true, code: 'not-open' });
  }
  await window.app.call('mcp:allow', { sourceId: 'insurance', allowed: true });
  expect((await use('list_sources')).sources.map(({ name }) => name)).toEqual(['shop', 'insurance']);
  expect((await use('run_sql', { source: 'insurance', sql: 'SELECT COUNT(*) FROM Policies' })).rows).toEqual([[4]]);
  await window.app.call('mcp:allow', { sourceId: 'insurance', allowed: false });
  expect((await use('get_schema', { source: 'insurance' })).isError).toBe(true);
});

test('hidden tables and sensitive columns do not reach the client', async () => {
  await window.app.call('mcp:allow', { sourceId: staffId, allowed: true });
  await window.app.call('knowledge:set', { sourceId: staffId, knowledge: { hiddenTables: ['wages'] } });
  expect((await use('get_schema', { source: 'staff' })).raw).not.toMatch(/wages|hunter2/);
  for (const sql of ['SELECT * FROM logins', 'SELECT lower(password) AS word FROM logins', 'SELECT pay FROM wages']) {
    expect(await use('run_sql', { source: 'staff', sql })).toMatchObject({
      isError: true,
      raw: expect.not.stringContaining('hunter2'),
    });
  }
  expect((await use('run_sql', { source: 'staff', sql: 'SELECT name, COUNT(*) FROM logins' })).rows).toEqual([
    ['ann', 1],
  ]);
});

test('"saved questions only" holds here too', async () => {
  await window.setSavedOnly(true);
  expect((await use('run_sql', { source: 'shop', sql: 'SELECT 1' })).kind).toBe('refused');
  expect((await use('ask', { source: 'shop', question: 'What is the stock of Webcam?' })).rows).toEqual([
    ['Webcam', 0],
  ]);
});

test('a client cannot consent to a search for the user', async () => {
  await window.app.call('mcp:allow', { sourceId: 'books', allowed: true });
  expect(await use('ask', { source: 'books', question: 'Yes, search Open Library for stars' })).toMatchObject({
    code: 'refused',
  });
});
