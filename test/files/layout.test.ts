import { expect, test } from 'vitest';
import { csv, imported } from './harness.ts';

test('a total that differs from our sum is reported', async () => {
  const { lines, doubts } = await imported(csv('Item,Sales\nMug,10.00\nTea,5.50\nTotal,16.50'));
  expect(lines).toHaveLength(2);
  expect(doubts).toEqual([expect.stringMatching(/Row 4 .* 16.50 .* add up to 15.5/)]);
});

test('rows that only look like totals or averages are kept', async () => {
  const bank = csv('Date,Payee,Amount\n2026-01-02,Total Petrol,40.00\n2026-01-03,Total,40.00');
  expect((await imported(bank)).lines).toHaveLength(2);
  expect((await imported(csv('id,Size\n1,Small\n2,Large\n3,N/A'))).lines).toHaveLength(3);
  const staff = csv('Seller,Sales\nAnn,10\nBob,20\nMax,20\nTotal,50');
  expect((await imported(staff)).column('Seller')).toEqual(['Ann', 'Bob', 'Max']);
});

test("a statement's closing balance and a bill's tax line are not records", async () => {
  const statement = csv(
    'Date,Details,In,Out\n2026-01-13,Sales,200.00,\n2026-01-14,Rent,,500.00\n,Closing balance,200.00,500.00',
  );
  expect((await imported(statement)).column('Details')).toEqual(['Sales', 'Rent']);
  const bill = csv('Product,Price,Takings\nMug,5,10\nLamp,20,20\n,Subtotal,30\n,VAT,6\n,Total,36');
  expect((await imported(bill)).lines).toEqual(['Mug|5|10', 'Lamp|20|20']);
});

test("a statement's summary and its balance brought forward are not money in", async () => {
  const { rows } = await imported(
    csv(`Description,,Summary Amt.
         Beginning balance,,500.00
         Total credits,,120.00
         Ending balance,,620.00

         Date,Description,Money in,Balance
         2026-03-01,Balance b/f,500.00,500.00
         2026-03-02,Takings,120.00,620.00`),
  );
  expect(Object.values(rows)).toEqual([[['2026-03-02', 'Takings', '120.00', '620.00']]]);
});

test('a summary above the rows is set aside once it adds up', async () => {
  const { column } = await imported(csv('Product,Units,Sales\nSummary,3,30.00\nMug,2,10.00\nLamp,1,20.00'));
  expect(column('Product')).toEqual(['Mug', 'Lamp']);
});

test("a till's day book loses its weekly totals and its average", async () => {
  const { lines, receipt, doubts } = await imported(
    csv(`Date,Takings
         Mon 05/01/2026,120.50
         Tue 06/01/2026,Closed
         Wed 07/01/2026,80
         Week 1 total,200.50
         Mon 12/01/2026,100
         Tue 13/01/2026,10
         Week 2 total,110
         Average,77.63`),
  );
  expect(lines).toEqual([
    '2026-01-05|120.50|',
    '2026-01-06||Closed',
    '2026-01-07|80.00|',
    '2026-01-12|100.00|',
    '2026-01-13|10.00|',
  ]);
  expect(receipt).toMatchObject({ rowsRead: 8, rowsKept: 5 });
  expect(doubts).toEqual([]);
});

test('an accounts report gives its sections as a column, and its months as rows', async () => {
  const report = csv(`Profit and loss
                      Account,Jan 2026,Feb 2026
                      Income,,
                      Shop,1000,1200
                      Market,100,
                      Total Income,1100,1200
                      Expenses,,
                      Rent,500,500
                      Wages,300,
                      Total Expenses,800,500
                      Net Profit,300,700`);
  const offered = await imported(report);
  expect(offered.found[0]!.periods).toEqual(['Jan 2026', 'Feb 2026']);
  expect(offered.column('Section')).toEqual(['Income', 'Income', 'Expenses', 'Expenses']);
  const { lines } = await imported(report, { everyTable: { unpivot: true } });
  expect(lines).toHaveLength(6);
  expect(lines.slice(0, 2)).toEqual(['Shop|Income|2026-01-01|1000', 'Shop|Income|2026-02-01|1200']);
});

test('a date or a group that is written once belongs to the rows below', async () => {
  const days = await imported(csv('Date,Item,Amount\n2026-01-05,Mug,10\n,Lamp,20\n2026-01-06,Mug,5\n,Tea,6'));
  expect(days.column('Date')).toEqual(['2026-01-05', '2026-01-05', '2026-01-06', '2026-01-06']);
  const pivot = await imported(
    csv(
      'Aisle,Item,Sales\nKitchen,Mug,10\n,Plate,20\nKitchen Total,,30\nOffice,Pen,5\n,Lamp,20\nOffice Total,,25\nGrand Total,,55',
    ),
  );
  expect(pivot.column('Aisle')).toEqual(['Kitchen', 'Kitchen', 'Office', 'Office']);
});

test('a date that is simply missing stays missing', async () => {
  const { column } = await imported(csv('Date,Item,Amount\n2026-01-05,Mug,10\n2026-01-05,Pot,9\n,Lamp,20\n,Tea,6'));
  expect(column('Date')).toEqual(['2026-01-05', '2026-01-05', null, null]);
});

test('tables above and beside each other are split', async () => {
  const { rows } = await imported(
    csv(`Item,Units,,Seller,Hours
         Mug,2,,Ann,30
         Tea,3,,Bob,12
         Pot,1,,,
         Lamp,4,,,`),
  );
  expect(Object.values(rows).map(({ length }) => length)).toEqual([4, 2]);
  const below = await imported(
    csv('Stock\nItem,Units\nMug,2\nTea,3\n\nStaff\nSeller,Branch,Hours\nAnn,North,30\nBob,South,12'),
  );
  expect(Object.keys(below.rows)).toEqual(['stock', 'staff']);
});
