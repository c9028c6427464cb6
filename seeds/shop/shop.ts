import type { Seed } from '../seed.ts';
import { writeDatabase } from '../write-database.ts';
import { shopRows } from './rows.ts';
import { SAVED_QUESTIONS } from './saved-questions.ts';

const SCHEMA = `
CREATE TABLE customers (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  email TEXT NOT NULL,
  city TEXT NOT NULL,
  signup_date DATE NOT NULL
);
CREATE TABLE products (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  category TEXT NOT NULL,
  price REAL NOT NULL,
  stock INTEGER NOT NULL
);
CREATE TABLE orders (
  id INTEGER PRIMARY KEY,
  customer_id INTEGER NOT NULL REFERENCES customers (id),
  order_date DATE NOT NULL,
  status TEXT NOT NULL,
  total REAL NOT NULL
);
CREATE TABLE order_items (
  id INTEGER PRIMARY KEY,
  order_id INTEGER NOT NULL REFERENCES orders (id),
  product_id INTEGER NOT NULL REFERENCES products (id),
  quantity INTEGER NOT NULL,
  unit_price REAL NOT NULL
);
CREATE TABLE refunds (
  id INTEGER PRIMARY KEY,
  order_id INTEGER NOT NULL REFERENCES orders (id),
  refund_date DATE NOT NULL,
  amount REAL NOT NULL,
  reason TEXT NOT NULL
);
CREATE INDEX orders_by_customer ON orders (customer_id);
CREATE INDEX order_items_by_order ON order_items (order_id);`;

const SOLD_ITEMS = 'order_items i JOIN products p ON p.id = i.product_id';
const NOT_CANCELLED = "JOIN orders o ON o.id = i.order_id WHERE o.status <> 'cancelled'";

export const shop: Seed = {
  name: 'shop',
  description: 'A shop that sells desk and computer goods: customers, products, two years of orders, and refunds.',
  currency: 'GBP',
  suggestions: [
    'What is the total value of order 1001?',
    'How many orders were placed last month?',
    'Show the total of orders by month',
    'Which 5 customers have spent the most?',
    'Which products have fewer than 10 in stock?',
    'What is the total refund amount by reason?',
  ],
  glossary: [],
  examples: [
    { question: 'How many customers are there?', sql: 'SELECT COUNT(*) AS customers FROM customers' },
    {
      question: 'How many orders are there in each status?',
      sql: 'SELECT status, COUNT(*) AS orders FROM orders GROUP BY status',
    },
    { question: 'Which products have fewer than 10 in stock?', sql: 'SELECT name FROM products WHERE stock < 10' },
    { question: 'Which product is the most expensive?', sql: 'SELECT name FROM products ORDER BY price DESC LIMIT 1' },
    {
      question: 'What is the total refund amount by reason?',
      sql: 'SELECT reason, SUM(amount) AS refunded FROM refunds GROUP BY reason',
    },
    {
      question: 'What is the average price in each category?',
      sql: 'SELECT category, AVG(price) AS average_price FROM products GROUP BY category',
    },
    {
      question: 'Which 5 customers have spent the most?',
      sql: 'SELECT c.name, SUM(o.total) AS spent FROM orders o JOIN customers c ON c.id = o.customer_id GROUP BY c.id ORDER BY spent DESC LIMIT 5',
    },
    {
      question: 'How many orders came from customers in Leeds?',
      sql: "SELECT COUNT(*) AS orders FROM orders o JOIN customers c ON c.id = o.customer_id WHERE c.city = 'Leeds'",
    },
    {
      question: 'How many units of the Desk lamp have been ordered?',
      sql: `SELECT SUM(i.quantity) AS units FROM ${SOLD_ITEMS} WHERE p.name = 'Desk lamp'`,
    },
    {
      question: 'How many customers have never ordered?',
      sql: 'SELECT COUNT(*) AS customers FROM customers WHERE id NOT IN (SELECT customer_id FROM orders)',
    },
  ],
  savedQuestions: SAVED_QUESTIONS,
  dataChecks: [],
  tiles: [
    {
      title: 'Sales in the last 30 days',
      sql: "SELECT SUM(total) AS sales FROM orders WHERE status <> 'cancelled' AND order_date > date('now', 'localtime', '-30 days')",
    },
    { title: 'Orders waiting to ship', sql: "SELECT COUNT(*) AS orders FROM orders WHERE status = 'pending'" },
    {
      title: 'Sales by month',
      wide: true,
      sql: "SELECT strftime('%Y-%m', order_date) AS month, SUM(total) AS sales FROM orders WHERE status <> 'cancelled' GROUP BY month ORDER BY month",
    },
    {
      title: 'Sales by category',
      sql: `SELECT p.category, SUM(i.quantity * i.unit_price) AS sales FROM ${SOLD_ITEMS} ${NOT_CANCELLED} GROUP BY p.category ORDER BY sales DESC`,
    },
    {
      title: 'Best sellers',
      sql: `SELECT p.name, SUM(i.quantity) AS units FROM ${SOLD_ITEMS} ${NOT_CANCELLED} GROUP BY p.name ORDER BY units DESC LIMIT 5`,
    },
    { title: 'Running low', sql: 'SELECT name, stock FROM products WHERE stock < 10 ORDER BY stock' },
  ],
  endsToday: true,
  build: (file, today) => writeDatabase(file, SCHEMA, shopRows(today)),
};
