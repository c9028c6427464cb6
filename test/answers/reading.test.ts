import * as fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { CUES } from '../../src/main/agent/ground/vocabulary.ts';
import { startNursery } from './nursery.ts';

let nursery;
beforeAll(async () => (nursery = await startNursery()));
afterAll(() => nursery.close());

/** The model offers no query, so these rows come from the reading in code. */
test.each([
  ['How many customers do we have?', [[4]]],
  [
    'Sales by country',
    [
      ['Sweden', 35],
      ['UK', 36],
    ],
  ],
  ['How much did we take in March 2024?', [[29]]],
  ['How many orders were placed through 14 June 2024?', [[3]]],
  [
    'Sales per quarter',
    [
      ['2024-Q1', 29],
      ['2024-Q2', 32],
      ['2025-Q1', 10],
    ],
  ],
  [
    'Sales in 2024 vs 2025',
    [
      ['2024', 61],
      ['2025', 10],
    ],
  ],
  ['What do we take on weekends?', [[35]]],
  ['How many customers are in malmo?', [[1]]],
  ['How many customers are in the United Kingdom?', [[2]]],
  ['How many garden trowles did we sell?', [[2]]],
  ['How many products have grade A+?', [[2]]],
  [
    'Revenue by category',
    [
      ['Herbs', 47],
      ['Tools', 24],
    ],
  ],
  ['What is our best selling product?', [['Rosemary', 8]]],
  ['What is the cheapest herb?', [['Lemon Thyme']]],
  ['How much is the watering can?', [[20]]],
  [
    'What was in order 1001?',
    [
      ['Rosemary', 2],
      ['Lemon Thyme', 3],
    ],
  ],
  ['How many orders included herbs?', [[4]]],
  ['Total delivery fee on orders that contained herbs', [[11]]],
  ['Which products have never been sold?', [['Watering Can']]],
  ['Which customers have never bought tools?', [['Omar Reyes'], ['Ines Vogel']]],
  ['Which customers bought both Lemon Thyme and Garden Trowel?', [['John Smith']]],
  ['How many customers have no account rep?', [[1]]],
  ['How many customers have no phone?', [[2]]],
  ["How many orders haven't shipped?", [[2]]],
  ['How many orders were shipped late?', [[1]]],
  ['How many customers ordered more than once?', [[1]]],
  ['Which customers have spent more than 30?', [['John Smith'], ['Mary Smith']]],
  ['What percentage of orders are pending?', [[40]]],
  ['Average number of items per order', [[3]]],
  ['Which products cost more than the average?', [['Garden Trowel'], ['Watering Can']]],
  ['How many orders are between 10 and 20?', [[2]]],
  ['Which products need reordering?', [['Lemon Thyme'], ['Garden Trowel']]],
  ['What is our stock worth at cost?', [[113]]],
  ['What is our total profit?', [[48]]],
  ['Who reports to Ada Quill?', [['Lind'], ['Marsh']]],
  ["Who is Bo Lind's manager?", [['Quill']]],
  ['How many growers do we have?', [[2]]],
  ['How many transfers went to Northfield?', [[1]]],
  ['How many transfers came from Northfield?', [[2]]],
  ['What did we spend on water?', [[25]]],
  [
    'Total expenses',
    [
      ['GBP', 125],
      ['EUR', 40],
    ],
  ],
  [
    'Sales by catagory, biggest first',
    [
      ['Herbs', 47],
      ['Tools', 24],
    ],
  ],
  [
    'Each country’s percentage of total sales',
    [
      ['Sweden', 49.3],
      ['UK', 50.7],
    ],
  ],
  [
    'How many of each herb have we sold?',
    [
      ['Rosemary', 8],
      ['Lemon Thyme', 5],
    ],
  ],
  ['How many orders got free delivery?', [[1]]],
  ['How many orders were shipped in April 2024?', [[1]]],
  ['Sales from March to June 2024', [[61]]],
  ['How did sales change from 2024 to 2025?', [[61, 10, -51]]],
  ['What is the oldest order, with its total?', [[1001, 17]]],
  ['When did John Smith last buy something?', [['2025-02-01 10:00:00']]],
])('%s', async (question, rows) => {
  const answer = await nursery.ask(question, 'CANNOT');
  expect(nursery.shows(answer, rows), `${answer.text} ${answer.sql}`).toBe(true);
  expect(answer.confidence).toBe('checked');
});

test('a list is sorted as asked', async () => {
  const { rows } = await nursery.ask('List product names in descending order of price', 'CANNOT');
  expect(rows.map(([name]) => name)).toEqual(['Watering Can', 'Garden Trowel', 'Rosemary', 'Lemon Thyme']);
});

test('no jumble of known words makes the reading fail', async () => {
  const things =
    'orders|customers|products|product|herbs|Leeds|Rosemary|price|status|stock|2024|last month|5|1001|staff|John Smith|expenses|transfers|shipped|and|of|them|those|only|too';
  const word = fc.oneof(fc.constantFrom(...CUES.keys()), fc.constantFrom(...things.split('|')));
  const before = fc.constantFrom(
    'SELECT c.name, SUM(total) FROM orders o JOIN customers c ON c.id = o.customer_id GROUP BY c.id ORDER BY 2 DESC LIMIT 2',
    'SELECT status, COUNT(*) FROM orders GROUP BY 1',
    'SELECT * FROM products WHERE price > 3',
    'SELECT AVG(total) FROM orders',
    'SELECT 1',
  );
  const property = fc.asyncProperty(fc.array(word, { minLength: 2, maxLength: 6 }), before, async (words, sql) => {
    const history = [{ question: 'Top 2 customers by sales', sql }];
    const answer = await nursery.ask(words.join(' '), 'SELECT COUNT(*) FROM orders', { history });
    expect(answer.kind, answer.text).not.toBe('error');
  });
  await fc.assert(property, { seed: 7, numRuns: 150 });
});
