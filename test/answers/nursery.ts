import { join } from 'node:path';
import Database from 'better-sqlite3';
import { answerFreely } from '../../src/main/agent/free-answer.ts';
import { holdsRows } from '../../src/main/agent/review/same-rows.ts';
import { answering } from '../../src/main/app/answering.ts';
import { startApp } from '../tools/harness.ts';

const SCRIPT = `
CREATE TABLE staff (id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, role TEXT, reports_to INTEGER REFERENCES staff, password TEXT);
INSERT INTO staff VALUES (1, 'Ada', 'Quill', 'owner', NULL, 'hunter2'), (2, 'Bo', 'Lind', 'grower', 1, 'tulip99'), (3, 'Cy', 'Marsh', 'grower', 1, 'fern77');
CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT, city TEXT, country TEXT, phone TEXT, account_rep_id INTEGER REFERENCES staff);
INSERT INTO customers VALUES (1, 'John Smith', 'Malmö', 'Sweden', '555 01', 2), (2, 'Mary Smith', 'Leeds', 'UK', NULL, 2),
  (3, 'Omar Reyes', 'Leeds', 'UK', '555 03', 3), (4, 'Ines Vogel', 'Bonn', 'Germany', NULL, NULL);
CREATE TABLE categories (id INTEGER PRIMARY KEY, name TEXT);
INSERT INTO categories VALUES (1, 'Herbs'), (2, 'Tools');
CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT, category_id INTEGER REFERENCES categories, grade TEXT, price REAL, cost REAL,
  stock INTEGER, reorder_level INTEGER, height_cm TEXT, discontinued INTEGER);
INSERT INTO products VALUES (1, 'Rosemary', 1, 'A+', 4, 1, 30, 10, '9', 0), (2, 'Lemon Thyme', 1, 'A-', 3, 1, 0, 10, '10', 0),
  (3, 'Garden Trowel', 2, 'A+', 12, 5, 4, 5, '30', 0), (4, 'Watering Can', 2, 'A-', 20, 9, 7, 2, '100', 1);
CREATE TABLE depots (id INTEGER PRIMARY KEY, name TEXT);
INSERT INTO depots VALUES (1, 'Northfield'), (2, 'Southgate');
CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customers, staff_id INTEGER REFERENCES staff, ordered_at DATETIME,
  due_date DATE, shipped_date DATE, status TEXT, delivery_fee REAL, total REAL);
INSERT INTO orders VALUES (1001, 1, 2, '2024-03-02 09:00:00', '2024-03-05', '2024-03-04', 'shipped', 5, 17),
  (1002, 1, 2, '2024-03-31 18:30:00', '2024-04-02', '2024-04-04', 'shipped', 3, 12), (1003, 2, 3, '2024-06-14 15:00:00', '2024-06-20', NULL, 'pending', 0, 32),
  (1004, 3, NULL, '2025-01-10 11:00:00', '2025-01-12', '2025-01-11', 'shipped', 2, 4), (1005, 1, 2, '2025-02-01 10:00:00', '2025-02-04', NULL, 'pending', 4, 6);
CREATE TABLE order_lines (id INTEGER PRIMARY KEY, order_id INTEGER REFERENCES orders, product_id INTEGER REFERENCES products, quantity INTEGER, unit_price REAL);
INSERT INTO order_lines VALUES (1, 1001, 1, 2, 4), (2, 1001, 2, 3, 3), (3, 1002, 3, 1, 12), (4, 1003, 1, 5, 4), (5, 1003, 3, 1, 12), (6, 1004, 1, 1, 4), (7, 1005, 2, 2, 3);
CREATE TABLE transfers (id INTEGER PRIMARY KEY, from_depot_id INTEGER REFERENCES depots, to_depot_id INTEGER REFERENCES depots, pallets INTEGER);
INSERT INTO transfers VALUES (1, 1, 2, 3), (2, 1, 2, 4), (3, 2, 1, 9);
CREATE TABLE expenses (id INTEGER PRIMARY KEY, paid_on DATE, kind TEXT, currency TEXT, amount REAL);
INSERT INTO expenses VALUES (1, '2024-01-05', 'compost', 'GBP', 100), (2, '2024-02-05', 'compost', 'EUR', 40), (3, '2024-02-09', 'water', 'GBP', 25);`;

/** The app, a scripted model, and a plant nursery small enough to check by eye. */
export async function startNursery(env = {}) {
  const started = await startApp({ env });
  const { app, model, home } = started;
  const path = join(home, 'nursery.sqlite');
  const database = new Database(path).exec(SCRIPT);
  const { id: sourceId } = await app.call('sources:open', { target: path });
  await (await app.parts.sources.get(sourceId)).catalog(60_000);
  return {
    ...started,
    path,
    sourceId,
    rowsOf: (sql) => database.prepare(sql).raw().all(),
    /** Whether an answer has these rows, in any order and perhaps with more columns. */
    shows: (answer, rows) => answer.kind === 'data' && holdsRows(answer.rows, rows),
    ask(question, reply, more = {}) {
      model.reply(reply);
      return app.call('answers:ask', { sourceId, question, ...more });
    },
    /** With the model's query alone, so that a test sees what the mends and checks make of it. */
    askModel(question, reply) {
      model.reply(reply);
      return answering(app.parts, { sourceId }, (context) =>
        answerFreely(question, { ...context, without: ['reading'] }),
      );
    },
    async learn(change) {
      const knowledge = await app.call('knowledge:get', { sourceId });
      await app.call('knowledge:set', { sourceId, knowledge: { ...knowledge, ...change } });
    },
    async close() {
      database.close();
      await started.close();
    },
  };
}

export const codesOf = (answer) => answer.notes.map(({ code }) => code);
