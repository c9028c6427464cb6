import { afterAll, beforeAll, expect, test } from 'vitest';
import { startApp } from './harness.ts';

let samples;
beforeAll(async () => (samples = await startApp()));
afterAll(() => samples.close());

const run = (sourceId, sql) => samples.app.call('answers:sql', { sourceId, sql });
const checksOf = ({ notes }) => notes.filter(({ code }) => code.startsWith('data-check')).map(({ message }) => message);

test('the pipeline’s check is shown under answers that touch its tables, and no others', async () => {
  const answer = await run('pipeline', 'SELECT COUNT(*) FROM quarantine_events');
  expect([checksOf(answer), answer.confidence]).toEqual([
    ['Data check “accounted = silver + quarantine” fails for 2 rows.'],
    'checked',
  ]);
  expect(checksOf(await run('pipeline', 'SELECT COUNT(*) FROM dim_customer'))).toEqual([]);
});

test('any source can have checks of the user’s own, and a broken one does not spoil the answer', async () => {
  const add = (name, sql) => samples.app.call('checks:add', { sourceId: 'insurance', name, sql });
  await add('adults only', 'SELECT Name FROM Customers WHERE Age < 18');
  await add('has a holder', 'SELECT PolicyID FROM Policies WHERE CustomerID NOT IN (SELECT CustomerID FROM Customers)');
  await expect(add('tidy', 'DELETE FROM Customers')).rejects.toMatchObject({ code: 'refused' });
  await samples.app.call('knowledge:set', { sourceId: 'insurance', knowledge: { hiddenTables: ['Policies'] } });
  const answer = await run('insurance', 'SELECT COUNT(*) FROM Customers');
  await samples.app.call('knowledge:set', { sourceId: 'insurance', knowledge: {} });
  expect([answer.rows, checksOf(answer)]).toEqual([
    [[3]],
    ['Data check “adults only” passes.', expect.stringContaining('could not be run')],
  ]);
});

test('insights cost no model call, and Explain keeps only what they support', async () => {
  const { insights, modelCalls } = await run(
    'insurance',
    'SELECT City, SUM(PremiumAmount) AS premium FROM Policies JOIN Customers USING (CustomerID) GROUP BY City',
  );
  expect([insights, modelCalls]).toEqual([['New York has the highest premium: 1,500.00, 78.9% of the total.'], 0]);
  samples.model.reply('New York brings in 78.9% of premiums. Chicago trails with 21.1%.');
  const explained = await samples.app.call('insights:explain', {
    sourceId: 'insurance',
    question: 'Premium by city',
    insights,
  });
  expect(explained.text).toBe('New York brings in 78.9% of premiums.');
});

test('a period that the data or a filter only partly covers is named', async () => {
  const byMonth = (filter) =>
    run(
      'insurance',
      `SELECT strftime('%Y-%m', PurchaseDate) AS month, SUM(PremiumAmount) AS premium FROM Policies ${filter} GROUP BY month`,
    );
  expect((await byMonth('')).insights).toEqual([
    'June 2025 is only partly covered: the data starts on 15 June 2025.',
    'July 2025 is only partly covered: the data stops on 10 July 2025.',
  ]);
  expect((await byMonth("WHERE PurchaseDate < '2025-07-05'")).insights[1]).toContain('stops on 4 July 2025');
});

test('a check on dates that the data does not reach passes, and a bare count is no check', async () => {
  const add = (sql) => samples.app.call('checks:add', { sourceId: 'insurance', name: 'not in the future', sql });
  const future = "FROM Policies WHERE PurchaseDate >= '2100-01-01'";
  const { id } = await add(`SELECT PolicyID ${future}`);
  expect(await samples.app.call('checks:run', { sourceId: 'insurance', id })).toMatchObject({ kind: 'data', rows: [] });
  await expect(add(`SELECT COUNT(*) ${future}`)).rejects.toThrow('never pass');
});
