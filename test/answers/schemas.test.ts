import { join } from 'node:path';
import Database from 'better-sqlite3';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { holdsRows } from '../../src/main/agent/review/same-rows.ts';
import { startApp } from '../tools/harness.ts';

let started;
beforeAll(async () => (started = await startApp()));
afterAll(() => started.close());

/** Schemas as other programs name them. Null stands for a question that is declined. */
const SCHEMAS = {
  'shortened and run together': [
    `CREATE TABLE CUSTMST (CUST_NO INTEGER PRIMARY KEY, CUST_NM TEXT, ST TEXT);
     INSERT INTO CUSTMST VALUES (1, 'MILL FORGE', 'TX'), (2, 'QUAY WORKS', 'NY');
     CREATE TABLE INVHDR (INV_NO INTEGER PRIMARY KEY, CUST_NO INTEGER, INV_DT TEXT, INV_AMT REAL, PAID_FLG TEXT);
     INSERT INTO INVHDR VALUES (10, 1, '2025-01-05', 40, 'Y'), (11, 1, '2025-02-05', 25, 'N'), (12, 2, '2026-01-05', 7, 'N');`,
    [
      [
        'Sales by customer',
        [
          ['MILL FORGE', 65],
          ['QUAY WORKS', 7],
        ],
      ],
      ['How many invoices went to Texas?', [[2]]],
      ['How many invoices are unpaid?', [[2]]],
      ['How much are we owed?', [[32]]],
      ['Which customers bought in 2025 but not in 2026?', [['MILL FORGE']]],
      ['How much do we owe Mill Forge?', null],
      ['How many employees does Mill Forge have?', null],
    ],
  ],
  'named by a framework': [
    `CREATE TABLE django_content_type (id INTEGER PRIMARY KEY, model TEXT); INSERT INTO django_content_type VALUES (1, 'lamp'), (2, 'order');
     CREATE TABLE auth_user (id INTEGER PRIMARY KEY, username TEXT); INSERT INTO auth_user VALUES (1, 'wren'), (2, 'kit');
     CREATE TABLE orders_order (id INTEGER PRIMARY KEY, name TEXT, user_id INTEGER REFERENCES auth_user, created_at TEXT, shipped_at TEXT, subtotal REAL, tax REAL, total REAL);
     INSERT INTO orders_order VALUES (1, '#1001', 1, '2025-01-01 08:30:00', '2025-01-03 08:30:00', 10, 2, 12), (2, '#1002', 1, '2025-01-31 17:00:00', '2025-02-06 17:00:00', 20, 4, 24);`,
    [
      ['How many customers have never ordered?', [[1]]],
      ['Total sales before tax', [[30]]],
      ['How many orders were placed before 9am?', [[1]]],
      ['How many orders were placed after 5pm?', [[1]]],
      ['How many orders took more than 3 days to ship?', [[1]]],
      ['What is the tax on order #1002?', [[4]]],
    ],
  ],
  'with names in a table of their own': [
    `CREATE TABLE cart_product (product_id INTEGER PRIMARY KEY, price REAL); INSERT INTO cart_product VALUES (1, 5), (2, 9);
     CREATE TABLE cart_product_description (product_id INTEGER REFERENCES cart_product, language_id INTEGER, name TEXT);
     INSERT INTO cart_product_description VALUES (1, 1, 'Reed Mat'), (2, 1, 'Cane Stool');`,
    [['What is the dearest product?', [['Cane Stool']]]],
  ],
  'in cents, as a payment provider keeps them': [
    `CREATE TABLE charges (id TEXT PRIMARY KEY, created_at TEXT, amount INTEGER, currency TEXT, disputed INTEGER);
     INSERT INTO charges VALUES ('ch_a', '2025-01-01', 1250, 'usd', 0), ('ch_b', '2025-01-02', 300, 'usd', -1);`,
    [
      ['Total sales', [[15.5]]],
      ['How many charges are over 10?', [[1]]],
      ['How many charges are disputed?', [[1]]],
    ],
  ],
  'with two lines of business': [
    `CREATE TABLE clients (id INTEGER PRIMARY KEY, name TEXT); INSERT INTO clients VALUES (1, 'Una Pike');
     CREATE TABLE trainers (id INTEGER PRIMARY KEY, name TEXT, email TEXT); INSERT INTO trainers VALUES (1, 'Lev Orr', 'lev@example.com');
     CREATE TABLE appointments (id INTEGER PRIMARY KEY, client_id INTEGER REFERENCES clients, trainer_id INTEGER REFERENCES trainers, day DATE, amount_paid REAL);
     INSERT INTO appointments VALUES (1, 1, 1, '2025-01-01', 30), (2, 1, 1, '2025-01-08', 35);
     CREATE TABLE sales (id INTEGER PRIMARY KEY, client_id INTEGER REFERENCES clients, day DATE, quantity INTEGER, amount REAL);
     INSERT INTO sales VALUES (1, 1, '2025-01-01', 1, 4);`,
    [
      ['Revenue by trainer', [['Lev Orr', 65]]],
      ['How many apointments are there?', [[2]]],
      ['How much did we spend on leaflets?', null],
    ],
  ],
};

describe.each(Object.entries(SCHEMAS))('%s', (name, [script, cases]) => {
  let sourceId;
  beforeAll(async () => {
    const target = join(started.home, `${name}.sqlite`);
    new Database(target).exec(script).close();
    sourceId = (await started.app.call('sources:open', { target })).id;
    await (await started.app.parts.sources.get(sourceId)).catalog(60_000);
  });

  test.each(cases)('%s', async (question, rows) => {
    started.model.reply(rows ? 'CANNOT' : 'Answer: About forty.');
    const answer = await started.ask(question, sourceId);
    if (!rows) return expect(answer.kind, answer.text).not.toMatch(/data|general/);
    expect(holdsRows(answer.rows, rows), `${answer.text} ${answer.sql}`).toBe(true);
    expect(answer.confidence).toBe('checked');
  });
});

test('a name of several words that the model left bare is quoted, and a text is left alone', async () => {
  const target = join(started.home, 'spaced.sqlite');
  const script = `CREATE TABLE "Till Log" (Note TEXT, "Net Sales" REAL); INSERT INTO "Till Log" VALUES ('Net Sales', 3), ('other', 4)`;
  new Database(target).exec(script).close();
  const { id } = await started.app.call('sources:open', { target });
  started.model.reply("SELECT MAX(Net Sales) * 2 FROM Till Log WHERE Note = 'Net Sales'");
  expect((await started.ask('Twice the till log figure', id)).rows).toEqual([[6]]);
});
