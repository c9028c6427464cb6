import { afterAll, beforeAll, expect, test } from 'vitest';
import { pastTurn } from '../../src/shared/answer.ts';
import { codesOf, startNursery } from './nursery.ts';

let nursery;
beforeAll(async () => (nursery = await startNursery()));
afterAll(() => nursery.close());

/** The model offers no query, so the last answer comes from the reading in code. */
async function lastAnswer(questions, history = []) {
  let answer;
  for (const question of questions) {
    answer = await nursery.ask(question, 'CANNOT', { history });
    history.push(pastTurn(question, answer));
  }
  return answer;
}

test.each([
  [
    'Total sales in 2024 > and by month?',
    [
      ['2024-03', 29],
      ['2024-06', 32],
    ],
  ],
  ['Total sales in 2024 > and by month? > only Sweden', [['2024-03', 29]]],
  [
    'Total sales in 2024 > by category',
    [
      ['Herbs', 37],
      ['Tools', 24],
    ],
  ],
  ['Total sales in 2024 > 2025?', [[10]]],
  ['Total sales in 2025 > and the year before?', [[61]]],
  ['Total sales in March 2024 > what about June?', [[32]]],
  ['Total sales in April 2024 > and the month before?', [[29]]],
  [
    'Total sales in 2025 > compared with 2024',
    [
      ['2025', 10],
      ['2024', 61],
    ],
  ],
  [
    'Sales by country > as a percentage',
    [
      ['Sweden', 49.3],
      ['UK', 50.7],
    ],
  ],
  [
    'Top 2 products by revenue > by units instead',
    [
      ['Rosemary', 8],
      ['Lemon Thyme', 5],
    ],
  ],
  ['Total sales in 2025 > and the average?', [[5]]],
  ['Total sales in 2024 > how many orders was that?', [[3]]],
  [
    'Sales by customer > just the top 2',
    [
      ['John Smith', 35],
      ['Mary Smith', 32],
    ],
  ],
  ['Sales by customer > which is worst?', [['Omar Reyes', 4]]],
  ['Sales by customer > only those over 30', [['John Smith'], ['Mary Smith']]],
  [
    'Sales by country > break that down by year',
    [
      ['Sweden', '2024', 29],
      ['Sweden', '2025', 6],
      ['UK', '2024', 32],
      ['UK', '2025', 4],
    ],
  ],
  [
    'Top 2 customers by sales > show their cities too',
    [
      ['John Smith', 'Malmö', 35],
      ['Mary Smith', 'Leeds', 32],
    ],
  ],
  ['Top 2 customers by sales > how many of them are in Leeds?', [[1]]],
  [
    'Top 2 customers by sales > how many orders did they place?',
    [
      ['John Smith', 3],
      ['Mary Smith', 1],
    ],
  ],
  ['Which customers are in Leeds? > which of them spent most?', [['Mary Smith', 32]]],
  ['Which customers are in Leeds? > how many of them have never bought tools?', [[1]]],
  ['How many customers are in Leeds? > who are they?', [['Mary Smith'], ['Omar Reyes']]],
  ['How many customers are in Leeds? > also Bonn', [[3]]],
  ['How many customers ordered more than once? > list them', [['John Smith']]],
  ['How many orders are pending? > whose are they?', [['John Smith'], ['Mary Smith']]],
  ['How many customers do we have? > and products?', [[4]]],
  ['How many orders did Bo Lind take? > and Cy Marsh?', [[1]]],
  ['What is the biggest order? > Who was the customer?', [['Mary Smith']]],
])('%s', async (conversation, rows) => {
  const answer = await lastAnswer(conversation.split(' > '));
  expect(nursery.shows(answer, rows), `${answer.text} ${answer.sql}`).toBe(true);
  expect(answer.confidence).toBe('checked');
});

test.each([
  ['List the customers and their cities', 4],
  ['In 2025, how many orders did we get?', 1],
])('a question with its own subject starts afresh: %s', async (question, rowCount) => {
  const answer = await lastAnswer(['How many customers are in Bonn?', question]);
  expect(answer.rowCount).toBe(rowCount);
  expect(answer.sql).not.toContain('Bonn');
});

test('the sentence names what is listed, and what picked it', async () => {
  const answer = await lastAnswer(['Top 2 products by revenue', 'who bought them?']);
  expect(answer.text).toMatch(/^3 customers where product is among the top 2 by sum of quantity × unit price: /);
});

const SHIPPED_SALES = { question: 'Total sales', sql: "SELECT SUM(o.total) FROM orders o WHERE o.status = 'shipped'" };

test('a follow-up builds on the query that was shown, whoever wrote it', async () => {
  const { rows } = await lastAnswer(['by year'], [SHIPPED_SALES]);
  expect(rows).toEqual([
    ['2024', 29],
    ['2025', 4],
  ]);
});

test('a condition that the model carries over is kept', async () => {
  const reply = "SELECT SUM(total) FROM orders WHERE status = 'shipped' AND staff_id = 2";
  const answer = await nursery.ask('only Bo Lind', reply, { history: [SHIPPED_SALES] });
  expect(answer.rows).toEqual([[29]]);
});

test('doubt about an answer passes to its follow-up', async () => {
  const answer = await lastAnswer(['by year'], [{ ...SHIPPED_SALES, confidence: 'doubtful' }]);
  expect(answer.confidence).toBe('doubtful');
  expect(codesOf(answer)).toContain('earlier-doubt');
});

test('every follow-up that is suggested can be answered', async () => {
  for (const question of ['Total sales', 'Sales by customer', 'Which orders are pending?']) {
    const first = await nursery.ask(question, 'CANNOT');
    expect(first.followUps).not.toEqual([]);
    for (const followUp of first.followUps) {
      const answer = await lastAnswer([followUp], [pastTurn(question, first)]);
      expect(answer, `${question} > ${followUp}`).toMatchObject({ kind: 'data', confidence: 'checked' });
    }
  }
});
