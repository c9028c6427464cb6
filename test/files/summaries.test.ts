import { describe, expect, test } from 'vitest';
import { csv, imported } from './harness.ts';

type Imported = Awaited<ReturnType<typeof imported>>;

const sums = ({ receipt }: Imported) =>
  Object.fromEntries(receipt.tables.flatMap(({ totals }) => totals.map(({ column, sum }) => [column, sum])));

describe('a row that sums up an order is not one of its lines', () => {
  test('above orders of several items only, as on eBay', async () => {
    const result = await imported(
      csv(`,,,,,,,
           Order Number,Buyer Name,Item Number,Item Title,Quantity,Sold For,Postage,Total Price
           ,,,,,,,
           11-1,Ann,220000000001,Mug,2,£9.00,£3.00,£21.00
           11-2,Bob,,,3,£41.00,£4.00,£45.00
           11-2,,220000000002,Pot,2,£13.00,,
           11-2,,220000000003,Tin,1,£15.00,,

           2,record(s) downloaded,`),
    );
    expect(result.lines).toEqual(['11-1|Ann|3.00|21.00', '11-2|Bob|4.00|45.00']);
    expect(sums(result)).toEqual({ Quantity: 5, Postage: 7, 'Total Price': 66 });
    expect(result.receipt).toMatchObject({ rowsRead: 5, rowsKept: 3 });
  });

  test('with payments among the lines', async () => {
    const result = await imported(
      csv(`Receipt Number,Line Type,Customer,Quantity,Total,Paid,Details,Sku
           1,Sale,Ann,3,30,,2 X Mug + 1 X Lamp,
           1,Sale Line,,2,12,,Mug,M
           1,Sale Line,,1,18,,Lamp,L
           1,Payment,,,,30,Cash,
           2,Sale,,1,6,,1 X Mug,
           2,Sale Line,,1,6,,Mug,M
           2,Payment,,,,6,Card,`),
    );
    expect(sums(result)).toEqual({ Quantity: 4, Total: 36, Paid: 36 });
  });

  test('and its postage is not lost where one column holds both kinds of total', async () => {
    const result = await imported(
      csv(
        'Order,Buyer,Product,Qty,Total\n1,Ann,,3,34.00\n1,,Mug,2,10.00\n1,,Lamp,1,20.00\n2,Bob,,1,8.00\n2,,Tea,1,4.00',
      ),
    );
    expect(sums(result)).toEqual({ 'Order Total': 42, Qty: 4, Total: 34 });
    expect(result.figures).toMatchObject({ sales: 42, orders: 2 });
  });

  test('where only its type sets it apart, as on PayPal', async () => {
    const result = await imported(
      csv(`Type,Gross,Fee,Transaction ID,Item Title,Quantity
           Website Payment,30.00,-1.17,1AB,Shopping Cart,3
           Shopping Cart Item,10.00,,1AB,Mug,2
           Shopping Cart Item,20.00,,1AB,Lamp,1
           Website Payment,5.00,-0.45,2CD,Shopping Cart,1
           Shopping Cart Item,5.00,,2CD,Mug,1`),
    );
    expect(sums(result)).toEqual({ Gross: 35, Fee: -1.62, Quantity: 4 });
    expect(result.column('Type')).toEqual(['Website Payment', 'Website Payment']);
  });

  test('below its lines, with every cell filled', async () => {
    const { figures } = await imported(
      csv(`Invoice No,Date,Description,Amount
           A1,2026-01-05,Mug,10.00
           A1,2026-01-05,Lamp,20.00
           A1,2026-01-05,Invoice total,30.00
           A2,2026-01-06,Tea,4.00
           A2,2026-01-06,Invoice total,4.00`),
    );
    expect(figures).toMatchObject({ sales: 34, invoices: 2 });
  });
});

describe('subtotals without the word', () => {
  test('below their rows, and a grand total that then agrees', async () => {
    const result = await imported(
      csv('Date,Item,Amount\n2026-01-05,Mug,10\n2026-01-05,Lamp,21\n,,31\n2026-01-06,Tea,4\n,,4\nTotal,,35'),
    );
    expect([sums(result), result.doubts]).toEqual([{ Amount: 35 }, []]);
  });

  test('and a sum typed under them all', async () => {
    const result = await imported(csv('Item,Amount\nMug,10\nLamp,21\n,31\nTea,4\nPot,2\n,6\n,74'));
    expect(sums(result)).toEqual({ Amount: 37 });
  });

  test("under a month's name, or named by it", async () => {
    const named = await imported(
      csv('Date,Cash\n2026-01-13,1\n2026-01-14,2\nJanuary,3\n2026-02-13,4\n2026-02-14,5\nFebruary,9'),
    );
    expect(named.lines).toEqual(['2026-01-13|1', '2026-01-14|2', '2026-02-13|4', '2026-02-14|5']);
    const headed = await imported(
      csv('Date,Cash\nJanuary\n2026-01-13,1\n2026-01-14,2\n,3\nFebruary\n2026-02-13,4\n2026-02-14,5\n,9'),
    );
    expect(sums(headed)).toEqual({ Cash: 12 });
  });

  test('above their rows, which take their name', async () => {
    const { lines } = await imported(csv('Aisle,Item,Sales\nDrinks,,75\n,Tea,15\n,Coffee,60\nFood,,8\n,Bun,8'));
    expect(lines).toEqual(['Drinks|Tea|15', 'Drinks|Coffee|60', 'Food|Bun|8']);
  });

  test('in the one label column of a pivot table', async () => {
    const { lines, doubts } = await imported(
      csv(`Row Labels,Sum of Sales
           North,35\nKitchen,30\nMug,10\nPlate,20\nOffice,5\nPen,5
           South,7\nOffice,7\nPen,7
           Grand Total,42`),
    );
    expect(lines).toEqual([
      'Mug|10|North|Kitchen',
      'Plate|20|North|Kitchen',
      'Pen|5|North|Office',
      'Pen|7|South|Office',
    ]);
    expect(doubts).toEqual([]);
  });
});

test.each([
  ['a postage line', 'Order,Item,SKU,Qty,Price\n1,Postage,,1,5\n1,Mug,M,1,5\n2,Postage,,1,5\n2,Mug,M,1,5\n2,Pot,P,1,9'],
  ['postage that is more than the goods', 'Order,Product,Total\n1,Pin,2\n1,Pen,3\n1,,4.8\n2,Pen,3\n2,Tag,1\n2,,4.8'],
  ['a line without a code', 'Order,Item,SKU,Qty,Price\n1,Gift,,2,7\n1,Mug,M,1,5\n1,Pot,P,1,9\n2,Mug,M,1,5'],
  ['a line that costs as much as the rest', 'Order,Item,Amount\n1,Lamp,20\n1,Mug,5\n1,Pot,15\n2,Mug,5'],
  [
    'an invoice that is paid later',
    `Invoice,Date,Type,Amount
     1,2026-01-01,Invoice,20\n1,2026-01-09,Payment,5\n1,2026-01-20,Payment,15
     2,2026-01-02,Invoice,8\n2,2026-01-21,Payment,8`,
  ],
])('%s is kept', async (_, text) => expect((await imported(csv(text))).receipt.setAside).toEqual([]));
