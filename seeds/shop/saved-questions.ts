import type { SavedQuestion } from '../../src/shared/tools.ts';

export const SAVED_QUESTIONS: SavedQuestion[] = [
  {
    id: 'get_order_total',
    name: 'get_order_total',
    wordings: ['What is the total value of order {order_id}?'],
    parameters: [{ name: 'order_id', type: 'integer', example: '1001', column: { table: 'orders', name: 'id' } }],
    query: [
      'SELECT SUM(quantity) AS items, ROUND(SUM(quantity * unit_price), 2) AS total FROM order_items WHERE order_id = ',
      { parameter: 'order_id' },
    ],
  },
  {
    id: 'look_up_customer',
    name: 'look_up_customer',
    wordings: ['Look up customer {customer_name}', 'Look up {customer_name}'],
    parameters: [
      { name: 'customer_name', type: 'text', example: 'Sarah Jones', column: { table: 'customers', name: 'name' } },
    ],
    query: [
      'SELECT name, email, city, signup_date FROM customers WHERE name = ',
      { parameter: 'customer_name', quoted: ['', ''] },
    ],
  },
  {
    id: 'check_stock',
    name: 'check_stock',
    wordings: ['What is the stock of {product_name}?', 'How many {product_name} are in stock?'],
    parameters: [
      { name: 'product_name', type: 'text', example: 'Desk lamp', column: { table: 'products', name: 'name' } },
    ],
    query: ['SELECT name, stock FROM products WHERE name = ', { parameter: 'product_name', quoted: ['', ''] }],
  },
];
