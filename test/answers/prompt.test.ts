import { join } from 'node:path';
import Database from 'better-sqlite3';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { codesOf, startNursery } from './nursery.ts';

let nursery;
beforeAll(async () => (nursery = await startNursery()));
afterEach(() => nursery.learn({ glossary: [], examples: [], useExamples: true, descriptions: {}, hiddenTables: [] }));
afterAll(() => nursery.close());

const COUNT = 'SELECT COUNT(*) FROM orders';

async function promptOf(question, more) {
  await nursery.ask(question, COUNT, more);
  return nursery.model.requests[0].messages;
}

const textOf = (messages) => messages.map(({ content }) => content).join('\n');

test('every question starts with the prefix that was warmed, which holds no secret', async () => {
  await nursery.app.call('answers:warm', { sourceId: nursery.sourceId });
  const prefix = (await promptOf('How many orders are pending?')).slice(0, -1);
  expect((await promptOf('Sales in Leeds last month')).slice(0, -1)).toEqual(prefix);
  expect(nursery.model.warmUps[0].messages.slice(0, prefix.length)).toEqual(prefix);
  expect(textOf(prefix)).not.toMatch(/hunter2|tulip99|fern77/);
});

test('each example turn is a query that runs', async () => {
  const queries = (await promptOf('How many orders?')).filter(({ content }) => content.startsWith('SELECT'));
  expect(queries.length).toBeGreaterThan(5);
  for (const { content } of queries) expect(() => nursery.rowsOf(content), content).not.toThrow();
});

test('values are spelt for the model, and a plain period is left to code', async () => {
  const asked = (await promptOf('How many orders came from malmo in March 2024?')).at(-1).content;
  expect(asked).toBe("How many orders came from malmo?\nUse: customers.city = 'Malmö'");
});

test('a glossary term is used, by the model and by the reading', async () => {
  const sql = "SELECT SUM(total) FROM orders WHERE status = 'shipped'";
  await nursery.learn({ glossary: [{ term: 'revenue', meaning: 'Shipped orders only', sql }] });
  expect((await promptOf('Revenue in 2024')).at(-1).content).toContain(sql);
  expect((await nursery.ask('Revenue in 2024', 'CANNOT')).rows).toEqual([[29]]);
});

test('a confirmed answer is shown for a similar question, until examples are switched off', async () => {
  const example = { question: 'Which orders look risky?', sql: 'SELECT id FROM orders WHERE total > 31' };
  await nursery.learn({ examples: [example] });
  expect(textOf(await promptOf('How many orders look risky?'))).toContain(example.sql);
  expect(textOf(await promptOf('How many staff are there?'))).not.toContain(example.sql);
  await nursery.learn({ useExamples: false });
  expect(textOf(await promptOf('How many orders look risky?'))).not.toContain(example.sql);
});

test('notes on columns are shown, and hidden tables are not', async () => {
  await nursery.learn({ descriptions: { 'products.grade': 'how well it travels' }, hiddenTables: ['expenses'] });
  const prompt = textOf(await promptOf('How many orders?'));
  expect(prompt).toContain('how well it travels');
  expect(prompt).not.toContain('expenses');
});

test('a draft is written in its dialect and is not run', async () => {
  const answer = await nursery.ask('Top 3 products by price', 'SELECT name FROM products ORDER BY price DESC LIMIT 3', {
    draft: 'tsql',
  });
  expect(answer).toMatchObject({ kind: 'draft', rows: [], sql: expect.stringMatching(/^SELECT TOP 3 name/) });
  expect(nursery.model.requests[0].messages[0].content).toContain('T-SQL');
});

test('of a schema too wide for the context, the tables that a question needs are shown and named', async () => {
  const path = join(nursery.home, 'wide.sqlite');
  const database = new Database(nursery.path, { readonly: true });
  await database.backup(path);
  database.close();
  const decoys = Array.from(
    { length: 600 },
    (_, at) => `CREATE TABLE ledger_${at} (entry_${at} INTEGER, memo TEXT, posted_by TEXT, batch TEXT);
    INSERT INTO ledger_${at} (memo) VALUES (NULL);`,
  );
  new Database(path).exec(`BEGIN; ${decoys.join('')} COMMIT`).close();
  const { id: sourceId } = await nursery.app.call('sources:open', { target: path });
  const answer = await nursery.ask('How many orders are there?', COUNT, { sourceId });
  expect(answer.rows).toEqual([[5]]);
  expect(codesOf(answer)).toContain('tables-chosen');
  expect(answer.prompt).not.toContain('ledger_');
});
