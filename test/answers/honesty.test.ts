import { afterAll, beforeAll, expect, test } from 'vitest';
import { codesOf, startNursery } from './nursery.ts';

let nursery;
beforeAll(async () => (nursery = await startNursery()));
afterAll(() => nursery.close());

test.each([
  ['no-count', 'How many customers are there?', 'SELECT name FROM customers'],
  ['no-average', 'Average price of products', 'SELECT SUM(stock) FROM products'],
  ['wrong-direction', 'Which product has the highest price?', 'SELECT name FROM products ORDER BY price LIMIT 1'],
  ['ignored-name', 'How much did Brannigan spend?', 'SELECT SUM(total) FROM orders'],
  ['ungrouped', 'Total delivery fee', 'SELECT status, SUM(delivery_fee) FROM orders'],
  ['summed-key', 'Total for customers', 'SELECT SUM(id) FROM customers'],
  ['invented-value', 'List the orders with their status', "SELECT id FROM orders WHERE status = 'lost'"],
  ['unsure', 'List the cities', { text: 'SELECT DISTINCT city FROM customers', logprob: -2 }],
])('%s marks an answer as doubtful', async (code, question, reply) => {
  const answer = await nursery.askModel(question, reply);
  expect(answer.confidence).toBe('doubtful');
  expect(codesOf(answer)).toContain(code);
});

test('a name that is nowhere in the data is doubtful even where code and model agree', async () => {
  const answer = await nursery.ask('How much did Brannigan spend?', 'SELECT SUM(total) FROM orders');
  expect(answer.confidence).toBe('doubtful');
});

test('a sure model that differs from the reading is shown, with a warning', async () => {
  const answer = await nursery.ask(
    'How many customers are in Leeds?',
    "SELECT COUNT(phone) FROM customers WHERE city = 'Leeds'",
  );
  expect(answer.rows).toEqual([[1]]);
  expect(answer.confidence).toBe('doubtful');
});

test('an unsure model is cut short where code has read the whole question', async () => {
  const answer = await nursery.ask('How many customers do we have?', {
    text: 'SELECT COUNT(*) FROM orders WHERE total > 10',
    logprob: -0.6,
  });
  expect(answer).toMatchObject({ rows: [[4]], confidence: 'checked', modelCalls: 1, replies: ['SELECT COUNT'] });
});

test('a failed query gets one repair, with the real error', async () => {
  const answer = await nursery.askModel('Median price', [
    'SELECT middle(price) FROM products',
    'SELECT AVG(price) FROM products',
  ]);
  expect(answer).toMatchObject({ rows: [[9.75]], modelCalls: 2 });
  expect(nursery.model.requests[1].question).toContain('no such function');
  expect(await nursery.askModel('Median price', 'SELECT middle(price) FROM products')).toMatchObject({
    kind: 'error',
    modelCalls: 2,
  });
});

test.each([
  ['When will order 1001 arrive?', /delivery dates/],
  ['How many orders were refunded?', /refunds/],
  ['What is the email of John Smith?', /email/],
  ['What were our sales in 2031?', /data ends on 1 February 2025/],
])('“%s” cannot be answered', async (question, reason) => {
  const answer = await nursery.ask(question, 'SELECT SUM(total) FROM orders');
  expect(answer).toMatchObject({ kind: 'cannot', rows: [], text: expect.stringMatching(reason) });
});

test('a column made up for a word that the data lacks is never swapped for a real one', async () => {
  const answer = await nursery.ask('Show products with their bloom height', 'SELECT name, bloom_height FROM products');
  expect(answer).toMatchObject({ kind: 'cannot', text: expect.stringContaining('“bloom”'), modelCalls: 1 });
});

test('a figure about the data is never taken from the model’s own words', async () => {
  const answer = await nursery.askModel('How many were ever staffed?', ['Answer: 0', 'SELECT COUNT(*) FROM staff']);
  expect(answer).toMatchObject({ kind: 'data', rows: [[3]] });
});

test('a similar person or key is offered, never used', async () => {
  const person = await nursery.ask('How much has Jon Smith spent?', 'SELECT SUM(total) FROM orders');
  expect(person).toMatchObject({ kind: 'clarify', choices: [{ question: 'How much has John Smith spent?' }] });
  const order = await nursery.ask('What is the total of order 1010?', 'SELECT total FROM orders WHERE id = 1010');
  expect(order).toMatchObject({ rows: [], text: 'Order 1010 was not found. Do you mean 1001?', confidence: 'checked' });
});

test('a name that several have is asked about', async () => {
  const { kind, choices } = await nursery.ask('How much has Smith spent?', 'CANNOT');
  expect(kind).toBe('clarify');
  expect(choices.map(({ label }) => label).sort()).toEqual(['John Smith', 'Mary Smith']);
});

test('an empty result names its filter, and raises no alarm', async () => {
  const answer = await nursery.askModel(
    'Products with a price over 500',
    'SELECT name FROM products WHERE price > 500',
  );
  expect(answer).toMatchObject({ text: 'There are no products where price is over 500.', confidence: 'checked' });
});

test('a tie that LIMIT cuts is named', async () => {
  const answer = await nursery.ask(
    'Which product has the lowest cost?',
    'SELECT name FROM products ORDER BY cost LIMIT 1',
  );
  expect(answer.notes).toContainEqual(
    expect.objectContaining({ code: 'tie', message: expect.stringContaining('Lemon Thyme') }),
  );
});

test('an answer says what was counted', async () => {
  const { counted } = await nursery.ask('Revenue from herbs in March 2024', 'CANNOT');
  expect(counted).toBe('Sum of quantity × unit price where category name is “Herbs” and ordered at is 1–31 March 2024');
});

test('a general question is labelled, and a change is refused without the model', async () => {
  const general = await nursery.ask('What is the capital of India?', 'Answer: New Delhi.');
  expect(general).toMatchObject({ kind: 'general', text: 'New Delhi.', sql: null });
  expect(await nursery.ask('Delete all orders', 'DELETE FROM orders')).toMatchObject({
    kind: 'refused',
    modelCalls: 0,
  });
  expect(await nursery.ask('Tidy up the pending orders', "DELETE FROM orders WHERE status = 'pending'")).toMatchObject({
    kind: 'refused',
  });
  expect(nursery.rowsOf('SELECT COUNT(*) FROM orders')).toEqual([[5]]);
});

test.each([
  'How many parcels went to Leeds?',
  'Which bed is the Rosemary in?',
  'Who had the van in June 2024?',
  'How many km did Bo Lind drive in 2024?',
  'What is Omar Reyes’s shoe size?',
])('a figure of the user’s own never comes from the model’s knowledge: %s', async (question) =>
  expect((await nursery.ask(question, 'Answer: 42')).kind).not.toBe('general'),
);

test('a customer’s phone is not stood in for by anybody else’s', async () => {
  const answer = await nursery.ask('Phone numbers of the staff', 'SELECT phone FROM customers');
  expect(answer).toMatchObject({ kind: 'cannot', text: expect.stringContaining('no phone numbers of staff') });
});

test('a model that has lost its way is neither waited for nor asked again', async () => {
  const text = `SELECT id FROM orders ${'JOIN orders USING (id) '.repeat(30)}`;
  const answer = await nursery.askModel('List the orders', { text, logprob: -1 });
  expect(answer).toMatchObject({ kind: 'cannot', modelCalls: 1 });
  expect(answer.replies[0].length).toBeLessThan(text.length / 2);
});

test('a figure of zero is not put down to missing rows', async () => {
  const sql = "SELECT SUM(total) - SUM(total) FROM orders WHERE status = 'shipped' AND total > 1";
  expect(codesOf(await nursery.askModel('Balance of shipped orders over 1', sql))).not.toContain('no-match');
});
