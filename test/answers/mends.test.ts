import * as fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startNursery } from './nursery.ts';

let nursery;
beforeAll(async () => (nursery = await startNursery()));
afterAll(() => nursery.close());

const LINES = 'orders o JOIN order_lines l ON l.order_id = o.id';

/** The last item, where there is one, is what the sentence must say about the change. */
test.each([
  [
    'a wrong alias',
    'Order totals of John Smith',
    "SELECT c.total FROM orders o JOIN customers c ON c.id = o.customer_id WHERE c.name = 'John Smith'",
    [[17], [12], [6]],
  ],
  ['a near-miss name', 'Total delivery fee', 'SELECT SUM(deliveryFees) FROM order_', [[14]]],
  [
    'a table that was not joined',
    'Sales by city',
    'SELECT city, SUM(total) FROM orders GROUP BY city',
    [
      ['Malmö', 35],
      ['Leeds', 36],
    ],
  ],
  [
    'a value in the wrong column',
    'How many customers are in Leeds?',
    "SELECT COUNT(*) FROM customers WHERE country = 'Leeds'",
    [[2]],
    /Leeds” in city/,
  ],
  [
    'a join on the wrong key',
    'How many orders are from Leeds?',
    "SELECT COUNT(*) FROM orders o JOIN customers c ON c.id = o.id WHERE city = 'Leeds'",
    [[2]],
  ],
  [
    'the other of two keys',
    'Pallets moved from Southgate',
    "SELECT SUM(pallets) FROM transfers t JOIN depots d ON d.id = t.to_depot_id WHERE name = 'Southgate'",
    [[9]],
    /from depot/,
  ],
  [
    'a join with no condition',
    'How many orders are from Leeds?',
    "SELECT COUNT(*) FROM orders JOIN customers WHERE city = 'Leeds'",
    [[2]],
  ],
  [
    'case, accents and double quotes',
    'Customers in malmo',
    'SELECT name FROM customers WHERE city = "malmo"',
    [['John Smith']],
  ],
  ['a misspelt value', 'Price of rosemry', "SELECT price FROM products WHERE name = 'rosemry'", [[4]], /“Rosemary”/],
  [
    'a sign that tells values apart',
    'Products of grade a-',
    "SELECT name FROM products WHERE grade = 'a-'",
    [['Lemon Thyme'], ['Watering Can']],
  ],
  [
    'another dialect',
    'Sales per year',
    'SELECT YEAR(ordered_at), SUM(total) FROM orders GROUP BY 1',
    [
      [2024, 61],
      [2025, 10],
    ],
  ],
  [
    'a year that is a number',
    'Orders in 2024 or 2023',
    "SELECT COUNT(*) FROM orders WHERE strftime('%Y', ordered_at) IN (2023, 2024)",
    [[3]],
  ],
  [
    'a sum that a join inflates',
    'Total delivery fee and quantity',
    `SELECT SUM(delivery_fee), SUM(quantity) FROM ${LINES}`,
    [[14, 15]],
    /each order once/,
  ],
  [
    'a count that a join inflates',
    'How many orders have a quantity over 0?',
    `SELECT COUNT(*) FROM ${LINES} WHERE quantity > 0`,
    [[5]],
    /each order once/,
  ],
  [
    'lines counted for units',
    'How many Rosemary were sold?',
    "SELECT COUNT(*) FROM order_lines l JOIN products p ON p.id = product_id WHERE name = 'Rosemary'",
    [[8]],
    /quantities/,
  ],
  [
    'integer division',
    'Ratio of stock to reorder level for Garden Trowel',
    "SELECT stock / reorder_level FROM products WHERE name = 'Garden Trowel'",
    [[0.8]],
    /fractions/,
  ],
  [
    'a dropped last day',
    'Orders in March 2024',
    "SELECT id FROM orders WHERE ordered_at BETWEEN '2024-03-01' AND '2024-03-31'",
    [[1001], [1002]],
  ],
  ['a period that was left out', 'Total sales in 2025', 'SELECT SUM(total) FROM orders', [[10]]],
  [
    'NOT IN over a NULL',
    'Staff with no orders',
    'SELECT last_name FROM staff WHERE id NOT IN (SELECT staff_id FROM orders)',
    [['Quill']],
    /blanks/,
  ],
  ['an ignored value', 'How many orders are pending?', 'SELECT COUNT(*) FROM orders', [[2]], /pending/],
  [
    'an invented condition',
    'How many orders are there?',
    "SELECT COUNT(*) FROM orders WHERE status = 'shipped'",
    [[5]],
    /did not ask for/,
  ],
  [
    'a LIMIT nobody asked for',
    'List the category names',
    'SELECT name FROM categories LIMIT 1',
    [['Herbs'], ['Tools']],
    /every row/,
  ],
  [
    'a forgotten GROUP BY',
    'Number of orders for each status',
    'SELECT status, COUNT(*) FROM orders',
    [
      ['shipped', 3],
      ['pending', 2],
    ],
  ],
  [
    'mixed currencies',
    'Total amount of expenses',
    'SELECT SUM(amount) FROM expenses',
    [
      [125, 'GBP'],
      [40, 'EUR'],
    ],
    /each currency/,
  ],
  ['numbers kept as text', 'Maximum height', 'SELECT MAX(height_cm) FROM products', [[100]]],
])('%s is mended', async (_fault, question, sql, rows, said = /./) => {
  const answer = await nursery.askModel(question, sql);
  expect(nursery.shows(answer, rows), `${answer.text} ${answer.sql}`).toBe(true);
  expect(answer.text).toMatch(said);
});

test('a sum of ones counts the joined rows, and is left alone', async () => {
  const sql =
    "SELECT SUM(CASE WHEN city = 'Malmö' THEN 1 ELSE 0 END) FROM orders o JOIN customers c ON c.id = o.customer_id";
  expect(await nursery.askModel('Orders from Malmö', sql)).toMatchObject({ sql, rows: [[3]] });
});

test('a right query keeps its result', async () => {
  const measure = fc.constantFrom(
    ['Number of orders', 'COUNT(*)'],
    ['Sum of the order total', 'SUM(o.total)'],
    ['Average delivery fee', 'AVG(o.delivery_fee)'],
    ['Highest delivery fee', 'MAX(o.delivery_fee)'],
  );
  const filter = fc.constantFrom(
    ['from Leeds', "c.city = 'Leeds'"],
    ['with status shipped', "o.status = 'shipped'"],
    ['in 2024', "strftime('%Y', o.ordered_at) = '2024'"],
    ['with a total over 5', 'o.total > 5'],
    [
      'that contain Rosemary',
      "o.id IN (SELECT order_id FROM order_lines l JOIN products p ON p.id = l.product_id WHERE p.name = 'Rosemary')",
    ],
  );
  const group = fc.option(
    fc.constantFrom(['country', 'c.country'], ['customer', 'c.name'], ['month', "strftime('%Y-%m', o.ordered_at)"]),
  );
  const join = fc.constantFrom(
    'orders o JOIN customers c ON c.id = o.customer_id',
    'customers AS c INNER JOIN "orders" o ON o.customer_id = c.id',
  );
  const property = fc.asyncProperty(
    measure,
    fc.uniqueArray(filter, { maxLength: 2 }),
    group,
    join,
    async ([asked, figure], filters, by, from) => {
      const question = [asked, ...filters.map(([words]) => words), by ? `for each ${by[0]}` : ''].join(' ');
      const where = filters.length ? ` WHERE ${filters.map(([, sql]) => sql).join(' AND ')}` : '';
      const sql = `SELECT ${by ? `${by[1]}, ` : ''}${figure} FROM ${from}${where}${by ? ` GROUP BY ${by[1]}` : ''}`;
      const rows = nursery.rowsOf(sql);
      fc.pre(rows.length > 0 && rows[0][0] !== null);
      const answer = await nursery.askModel(question, sql);
      expect(nursery.shows(answer, rows), `${question}: ${answer.sql}`).toBe(true);
    },
  );
  await fc.assert(property, { seed: 11, numRuns: 80 });
});

test('a number that the query holds in other units is no invented condition', async () => {
  const answer = await nursery.askModel(
    'How many products are longer than 2 hours?',
    'SELECT COUNT(*) FROM products WHERE reorder_level > 6',
  );
  expect(answer.rows).toEqual([[2]]);
});
