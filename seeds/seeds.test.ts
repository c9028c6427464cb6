import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { afterAll, describe, expect, test } from 'vitest';
import { findSeed, seeds } from './index.ts';

const folder = mkdtempSync(join(tmpdir(), 'seeds-'));
afterAll(() => rmSync(folder, { recursive: true }));

let built = 0;
function open(name, day = '2027-01-02') {
  const file = join(folder, `${built++}.sqlite`);
  findSeed(name).build(file, new Date(`${day}T12:00`));
  const db = new Database(file, { readonly: true });
  return (sql) => db.prepare(sql).raw().all();
}

describe.each(['2025-03-01', '2026-08-03', '2027-01-02', '2031-06-30'])('the shop built on %s', (day) => {
  const rows = open('shop', day);

  test('has order 1001 and no order 9999', () => {
    expect(
      rows(`SELECT c.name, o.order_date, o.total, p.name, i.quantity, i.unit_price FROM orders o
            JOIN customers c ON c.id = o.customer_id JOIN order_items i ON i.order_id = o.id
            JOIN products p ON p.id = i.product_id WHERE o.id IN (1001, 9999) ORDER BY i.id`),
    ).toEqual([
      ['Sarah Jones', '2026-08-03', 96.95, 'Mechanical keyboard', 1, 79.95],
      ['Sarah Jones', '2026-08-03', 96.95, 'USB-C cable', 2, 8.5],
    ]);
    expect(rows('SELECT * FROM refunds WHERE order_id = 1001')).toEqual([]);
  });

  test('runs up to that day, with totals that match their items', () => {
    expect(rows('SELECT max(order_date) FROM orders WHERE id <> 1001')).toEqual([[day]]);
    expect(
      rows(`SELECT id FROM orders
            WHERE total <> (SELECT round(sum(quantity * unit_price), 2) FROM order_items WHERE order_id = orders.id)`),
    ).toEqual([]);
    expect(rows('SELECT name FROM customers GROUP BY name HAVING count(*) > 1')).toEqual([]);
  });
});

test('a later build leaves past orders as they were', () => {
  const sql = "SELECT * FROM orders WHERE order_date LIKE '2026-0%'";
  expect(open('shop', '2027-03-01')(sql)).toEqual(open('shop')(sql));
});

test('insurance premiums by city', () => {
  expect(open('insurance')(findSeed('insurance').examples[0].sql)).toEqual([
    ['Chicago', 400],
    ['New York', 1500],
  ]);
});

test.each(seeds)('every query that comes with $name finds rows', (seed) => {
  const rows = open(seed.name);
  expect([...seed.examples, ...seed.tiles].filter(({ sql }) => rows(sql).length === 0)).toEqual([]);
});

test.each([
  ['silver bookings are missing', [5021, 5085, 5086, 5172]],
  ['in the source but not', [7007, 7019, 7042]],
  ['in the target but not', [7061, 7062]],
  ['different amount or status', [7011, 7023, 7035, 7050]],
  ['SCD type 2', [5, 9, 14, 26, 33]],
  ['out of balance', [4, 8]],
  ['neither silver nor quarantine', ['E1064', 'E1070', 'E1149']],
  ['gold revenue differ', ['2026-03-06']],
  ['more than one current row', [30]],
])('the pipeline question on "%s" finds the planted fault', (words, planted) => {
  const { sql } = findSeed('pipeline').examples.find(({ question }) => question.includes(words));
  expect(new Set(open('pipeline')(sql).flat())).toEqual(new Set(planted));
});
