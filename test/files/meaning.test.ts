import { describe, expect, test } from 'vitest';
import { csv, imported } from './harness.ts';

describe('orders and their lines become two tables', () => {
  test.each([
    [
      'repeated',
      'Order No,Customer,Item,Qty,Price,Order Total\n1,Ann,Mug,2,5.00,30.00\n1,Ann,Lamp,1,20.00,30.00\n2,Bob,Mug,1,5.00,5.00',
    ],
    [
      'on the first line',
      'Order No,Customer,Item,Qty,Price,Total\n1,Ann,Mug,2,5.00,30.00\n1,,Lamp,1,20.00,\n2,Bob,Mug,1,5.00,5.00',
    ],
    [
      'with the number on the first line',
      'Order,Customer,Item,Qty,Price,Total\n1,Ann,Mug,2,5.00,30.00\n,,Lamp,1,20.00,\n2,Bob,Mug,1,5.00,5.00',
    ],
    [
      'in German',
      'Bestellnummer;Kunde;Artikel;Menge;Einzelpreis;Gesamtbetrag\nB1;Ann;Tasse;2;5,00;30,00\nB1;Ann;Lampe;1;20,00;30,00\nB2;Bob;Tasse;1;5,00;5,00',
    ],
    [
      'in French',
      'N° de commande;Produit;Quantité;Prix;Total commande\nC1;Tasse;2;5,00;30,00\nC2;Tasse;1;5,00;5,00\nC1;Lampe;1;20,00;30,00',
    ],
  ])('%s', async (_, text) => {
    const { rows, figures, joins } = await imported(csv(text));
    expect([rows.orders!.length, rows.order_items!.length]).toEqual([2, 3]);
    expect(figures).toEqual({ sales: 35, orders: 2, 'average order': 17.5 });
    expect(joins).toMatchObject([{ from: { table: 'order_items' }, to: { table: 'orders' } }]);
  });
});

test('a parent of another kind is known by the name of its total', async () => {
  const { rows } = await imported(csv('Job,Part,Price,Job Total\nJ1,X,10,24\nJ1,Y,14,24\nJ2,X,10,10'));
  expect(rows.jobs).toEqual([
    ['J1', '24'],
    ['J2', '10'],
  ]);
});

test('a key under an unknown header is known by its lines adding up to their total', async () => {
  const text =
    'Shopper,Docket,Thing,Qty,Price,Total\nAnn,D1,Mug,2,5,30\nAnn,D1,Lamp,1,20,30\nAnn,D2,Mug,1,5,13\nAnn,D2,Pen,4,2,13';
  expect((await imported(csv(text))).figures).toMatchObject({ sales: 43, orders: 2 });
});

test('a customer who pays the same each month is not one order', async () => {
  const text = 'Shopper,Thing,Qty,Price,Total\nAnn,Box,1,9,9\nAnn,Box,1,9,9\nBob,Bag,2,4,8\nBob,Tin,1,8,8';
  expect(Object.values((await imported(csv(text))).rows).map((rows) => rows.length)).toEqual([4]);
});

test('two lines that happen to cost the same are both counted', async () => {
  const { figures } = await imported(
    csv('Order ID,Item,Qty,Price,Total\n1,Mug,1,5.00,5.00\n1,Tea,1,5.00,5.00\n2,Pot,2,4.00,8.00'),
  );
  expect(figures).toEqual({ sales: 18, orders: 2, 'average order': 9 });
});

test('a line total stays with its line where it is the quantity times the price', async () => {
  const { figures } = await imported(
    csv('Order ID,Item,Qty,Price,Total\n1,Mug,2,5.00,10.00\n1,Tea,1,10.00,10.00\n2,Pot,2,4.00,8.00'),
  );
  expect(figures.sales).toBe(28);
});

test('columns get roles from their names and from their arithmetic', async () => {
  const { roles } = await imported(
    csv(`Customer No,Qty,Rate,Amount,Fee,Margin,Balance,Currency,Tags
         7,2,5.00,10.00,0.10,25%,10.00,GBP,"a, b"
         8,3,2.00,6.00,0.20,30%,16.00,GBP,a`),
  );
  expect(Object.values(roles)).toEqual([
    'identifier',
    'quantity',
    'unit-price',
    'amount',
    'amount',
    'rate',
    'balance',
    'currency',
    'tag-list',
  ]);
});

test("a till's price that grows with the quantity is the line's amount", async () => {
  const { figures } = await imported(csv('Receipt,Item,Qty,Price (GBP)\n1,Tea,2,7.00\n1,Bun,1,4.00\n2,Tea,1,3.50'));
  expect(figures.sales).toBe(14.5);
});

test('amounts without signs get theirs from the column beside them, but not from a kind of card', async () => {
  const rows = '\n2026-03-20,Rent,900.00,Debit\n2026-03-15,Takings,250.00,Credit';
  expect((await imported(csv(`Date,Payee,Amount,Type${rows}`))).column('Signed Amount')).toEqual(['-900.00', '250.00']);
  expect((await imported(csv(`Date,Payee,Amount,Card Type${rows}`))).types).not.toHaveProperty('Signed Amount');
});

test('a long ID stays text with a tab after it', async () => {
  const { types } = await imported(csv('Order ID,Paid\n576000000000000001\t,5\n576000000000000002\t,6'));
  expect(types['Order ID']).toBe('text');
});

test('totals are given for each currency', async () => {
  const { receipt } = await imported(csv('Item,Paid\nMug,£5.00\nTea,€2.00\nPot,£1.00'));
  expect(receipt.tables[0]!.totals).toEqual([
    { column: 'Paid', sum: 2, currency: 'EUR' },
    { column: 'Paid', sum: 6, currency: 'GBP' },
  ]);
});

test('a join uses as many columns as it takes to be unique', async () => {
  const { joins } = await imported([
    csv('Store,Week,Item,Sales\nN,1,Mug,5\nN,1,Tea,6\nN,2,Mug,7\nS,1,Mug,8\nS,2,Mug,9'),
    csv('Store,Week,Target\nN,1,10\nN,2,10\nS,1,20\nS,2,20', 'targets.csv'),
  ]);
  expect(joins).toMatchObject([{ from: { table: 'sales' }, to: { table: 'targets', columns: ['Store', 'Week'] } }]);
});

describe('known exports bring their definitions', () => {
  test.each([
    [
      'Shopify',
      `Name,Financial Status,Total,Refunded Amount,Cancelled at,Lineitem quantity,Lineitem name,Lineitem price
       #1,paid,35.00,0.00,,2,Mug,10.00
       #1,,,,,1,Tea,10.00
       #2,refunded,15.00,15.00,,1,Mug,10.00
       #3,voided,99.00,0.00,2026-01-20 10:00:00 -0500,1,Lamp,99.00`,
      { sales: 50, orders: 2, 'average order': 25, refunds: 15 },
    ],
    [
      'WooCommerce',
      `Date,Order #,Status,Product(s),Items sold,Net Sales
       2026-01-05 10:00:00,11,completed,Mug,2,20
       2026-01-06 10:00:00,12,failed,Tea,1,7`,
      { sales: 20, orders: 1 },
    ],
    [
      'Stripe',
      `id,Amount,Amount Refunded,Currency,Fee,Status
       ch_1,25.00,5.00,gbp,0.70,Paid
       ch_2,40.00,0.00,gbp,0.00,Failed`,
      { sales: 25, orders: 1, refunds: 5, fees: 0.7, net: 19.3 },
    ],
    [
      'Square',
      `Gross Sales,Net Sales,Total Collected,Fees,Transaction ID,Event Type
       $30.00,$29.00,$31.00,-$0.90,a,Payment
       ($10.00),($10.00),($11.00),$0.20,a,Refund`,
      { sales: 19, orders: 1, refunds: 11, fees: 0.7 },
    ],
    [
      'Amazon',
      `amazon-order-id,purchase-date,order-status,quantity,item-price
       1-1,2026-01-05T10:00:00+00:00,Shipped,2,20.00
       1-1,2026-01-05T10:00:00+00:00,Shipped,1,5.00
       1-2,2026-01-06T10:00:00+00:00,Cancelled,1,9.00`,
      { sales: 25, orders: 1, 'average order': 25 },
    ],
    [
      'Amazon transactions',
      `date/time,settlement id,type,order id,sku,product sales,selling fees,fba fees,total
       "Mar 1, 2026 1:02:03 AM PST",19,Order,1-1,A,12.00,-2.00,-3.00,7.00
       "Mar 1, 2026 1:02:03 AM PST",19,Order,1-1,B,12.00,-2.00,-3.00,7.00
       "Mar 9, 2026 3:02:03 PM PDT",19,Transfer,,,0,0,0,-14.00`,
      { sales: 24, orders: 1, fees: 10 },
    ],
    [
      'Amazon settlement',
      `settlement-id,total-amount,transaction-type,order-id,amount-type,amount-description,amount,quantity-purchased
       19,17.00,,,,,,
       19,,Order,1-1,ItemPrice,Principal,20.00,2
       19,,Order,1-1,ItemFees,Commission,-3.00,2`,
      { sales: 20, 'units sold': 2, fees: 3 },
    ],
  ])('%s', async (_, text, figures) => expect((await imported(csv(text))).figures).toMatchObject(figures));
});

test("days are the shop's local days", async () => {
  const zone = { timeZone: 'America/Chicago' };
  const utc = await imported(csv('Created (UTC),Amount\n2026-02-01 03:00:00,5\n2026-07-01 03:00:00,6'), zone);
  expect(utc.column('Created (UTC)')).toEqual(['2026-01-31 21:00:00', '2026-06-30 22:00:00']);
  const zoned = await imported(csv('Paid at,Amount\n2026-02-01T03:00:00Z,5\n2026-02-01T13:00:00.5+00:00,6'), zone);
  expect(zoned.column('Paid at')).toEqual(['2026-01-31 21:00:00', '2026-02-01 07:00:00.5']);
  const clock = await imported(csv('Paid at,Amount\n1/31/2026 12:05 AM,5\n2/1/2026 1:15 PM,6'), zone);
  expect(clock.column('Paid at')).toEqual(['2026-01-31 00:05:00', '2026-02-01 13:15:00']);
  const stated = await imported(csv('Created at,Amount\n2026-01-31 23:30:00 -0500,5'));
  expect(stated.column('Created at')).toEqual(['2026-01-31 23:30:00']);
});

describe("next month's export", () => {
  const january = () =>
    imported(
      csv(
        'Order No,Status,Item,Price,Order Total\n1,paid,Mug,5.00,25.00\n1,paid,Lamp,20.00,25.00\n2,paid,Mug,2.00,5.00\n2,paid,Tea,3.00,5.00',
      ),
    );
  const february = () =>
    csv('order_no,Item,Price,Status,Order Total\n1,Mug,5.00,refunded,5.00\n3,Pot,9.125,paid,9.125', 'february.csv');

  test('asks for its key, shows the changes, and replaces all the rows of an order', async () => {
    const { version } = await january();
    expect((await imported(february(), {}, version)).questions).toMatchObject([
      { about: 'key', columns: ['Order No'] },
    ]);
    const { lines, rows, receipt } = await imported(february(), { everyTable: { key: ['Order No'] } }, version);
    expect(lines).toEqual(['2|paid|5.000', '1|refunded|5.000', '3|paid|9.125']);
    expect(rows.order_items).toHaveLength(4);
    expect(receipt.changes).toMatchObject([
      { added: 1, changed: 1, removed: 2, examples: [{ key: '1', column: 'Status', from: 'paid', to: 'refunded' }] },
    ]);
  });

  test('is not counted twice when it is the same file', async () => {
    const path = csv('Date,Item,Amount\n2026-01-05,Mug,5\n2026-01-05,Mug,5');
    const { lines, questions } = await imported(path, {}, (await imported(path)).version);
    expect([lines.length, questions.length]).toEqual([2, 0]);
  });
});
