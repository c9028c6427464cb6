import type { AskingSet } from './score.ts';

const SAVED = {
  'How many orders are shipped?': "SELECT COUNT(*) AS shipped_orders FROM orders WHERE status = 'shipped'",
  'Total sales in March 2026':
    "SELECT SUM(total) AS sales FROM orders WHERE order_date >= '2026-03-01' AND order_date < '2026-04-01'",
  'Which products cost more than 50?': 'SELECT name FROM products WHERE price > 50',
  'Show the top 3 customers in Leeds':
    "SELECT c.name, SUM(o.total) AS spent FROM customers c JOIN orders o ON o.customer_id = c.id WHERE c.city = 'Leeds' GROUP BY c.id ORDER BY spent DESC LIMIT 3",
  'Customers per city': 'SELECT city, COUNT(*) AS customers FROM customers GROUP BY city',
};

const NEAR_MISSES = `What is the average value of order 1001?
What is the total quantity of order 1001?
What is the total value of orders over 1001?
What is the total value of order 1001 excluding cables?
What is the total value of order 1001 after refunds?
What is the total value of refund 1001?
What is the total value of customer 1001?
What is the total value of order 1001 and 1002?
What is the total value of order 1001-1005?
What is the total value of order > 1001?
What is the total value of order 10.01?
What is the total value of order -1001?
What is the total value of order items?
What is the total value of order 1001 in dollars?
What is not the total value of order 1001?
What is the total value of every order but 1001?
How many orders are not shipped?
How many orders aren't shipped?
How many orders are unshipped?
How many orders are shipped late?
How many orders are shipped or pending?
How many orders are shipped to Leeds?
How many orders are shipped today?
How many items are shipped?
Which orders are shipped?
How many orders are never shipped?
Average sales in March 2026
Total refunds in March 2026
Total sales before March 2026
Total sales since March 2026
Total sales not in March 2026
Total sales in March 2026 by city
Total sales in Leeds
Total sales in March 2026 and May 2026
Total sales
Which products cost less than 50?
Which products cost no more than 50?
Which products cost more than 50%?
Which products cost more than 50 pence?
Which products cost more than average?
How many products cost more than 50?
Show the bottom 3 customers in Leeds
Show the top 3 customers not in Leeds
Show the top 3 products in Leeds
Show the top 3 customers in Leeds last year
Show the top 3% customers in Leeds
Cities per customer
New customers per city
What was the stock of Desk lamp?
How many Desk lamps are out of stock?`.split('\n');

const ASKINGS: AskingSet['askings'] = [
  ['What is the total value of order 1002?', '= 1002'],
  ['what is the total value of order 1001', '= 1001'],
  ['WHAT IS THE TOTAL VALUE OF ORDER 1003???', '= 1003'],
  ["What's the total value of order #1004?", '= 1004'],
  ['What’s the total value of order no. 1005', '= 1005'],
  ['Please tell me the total value of order 1006.', '= 1006'],
  ['Could you tell me what the total value of order 1007 is?', '= 1007'],
  ['Hi, what is the total value of order 1008? Thanks!', '= 1008'],
  ['total value of order 9999 please', '= 9999'],
  ['  What is the   total value of order number 1010 ', '= 1010'],
  ["I'd like to know the total value of order 1011", '= 1011'],
  ['Show me the total value of order 1,012', '= 1012'],
  ['How many orders are pending?', "= 'pending'"],
  ['how many orders are CANCELLED', "= 'cancelled'"],
  ['How many orders are "shipped"?', "= 'shipped'"],
  ['Can you tell me how many orders are pending, please?', "= 'pending'"],
  ['Hey, how many orders are cancelled? Thank you', "= 'cancelled'"],
  ['Do you know how many orders are shipped?', "= 'shipped'"],
  ['Total sales in April 2026', ">= '2026-04-01' AND order_date < '2026-05-01'"],
  ['total sales in 2025', ">= '2025-01-01' AND order_date < '2026-01-01'"],
  ['Total sales for Q2 2026?', ">= '2026-04-01' AND order_date < '2026-07-01'"],
  ['Total sales on 3 August 2026', ">= '2026-08-03' AND order_date < '2026-08-04'"],
  ['Total sales from 1 May 2026 to 14 June 2026', ">= '2026-05-01' AND order_date < '2026-06-15'"],
  ['What are the total sales this year?', `>= '${new Date().getFullYear()}-01-01'`],
  ['Please give me total sales last year.', `>= '${new Date().getFullYear() - 1}-01-01'`],
  ['Total sales during feb 2026, thanks', ">= '2026-02-01'"],
  ['Which products cost more than 100?', '> 100'],
  ['which products cost more than 19.95', '> 19.95'],
  ['Which products cost more than £75?', '> 75'],
  ['What products cost more than 1,000?', '> 1000'],
  ['Kindly tell me which products cost more than ten', '> 10'],
  ['WHICH PRODUCTS COST MORE THAN 5!', '> 5'],
  ['Show the top 5 customers in London', "= 'London' GROUP BY c.id ORDER BY spent DESC LIMIT 5"],
  ['show top ten customers in bristol', "= 'Bristol' GROUP BY c.id ORDER BY spent DESC LIMIT 10"],
  ['Would you show me the top 2 customers in CARDIFF?', "= 'Cardiff'"],
  ['Top 3 customers in Glasgow, please.', "= 'Glasgow'"],
  ['List the top 4 customers in Belfast for me', "= 'Belfast'"],
  ['customers per city', 'GROUP BY city'],
  ['Customers, per city?', 'GROUP BY city'],
  ['Good morning! Could I see the customers per city?', 'GROUP BY city'],
  ['Look up customer Oliver Smith', "= 'Oliver Smith'"],
  ['look up customer sarah jones', "= 'Sarah Jones'"],
  ['Please look up customer “Amelia Patel”.', "= 'Amelia Patel'"],
  ['Can you look up Harry Taylor for me?', "= 'Harry Taylor'"],
  ['What is the stock of Webcam?', "= 'Webcam'"],
  ["what's the stock of the usb-c cable", "= 'USB-C cable'"],
  ['How many USB C cables are in stock?', "= 'USB-C cable'"],
  ['how many wireless earbuds are in stock', "= 'Wireless earbuds'"],
  ['Sorry, how many Desk lamps are in stock?', "= 'Desk lamp'"],
  ['What is the stock of POWER BANK, if you don’t mind?', "= 'Power bank'"],
];

/** The first set that the matcher was written against. */
export const shop: AskingSet = { sourceId: 'shop', saved: SAVED, nearMisses: NEAR_MISSES, askings: ASKINGS };
