import { describe, expect, test } from 'vitest';
import { csv, fileOf, imported } from './harness.ts';

/** The same orders every time: each of one to four lines, with postage. */
function orders(count: number) {
  let seed = 7;
  const next = (below: number) => (seed = (seed * 48_271) % 2_147_483_647) % below;
  return Array.from({ length: count }, (_, at) => {
    const lines = Array.from({ length: 1 + next(4) }, () => ({ item: next(40), quantity: 1 + next(3) }));
    const day = new Date(Date.UTC(2026, 0, 1 + Math.floor(at / 9))).toISOString().slice(0, 10);
    const total = lines.reduce((sum, { item, quantity }) => sum + (item + 3) * quantity, 4);
    return { key: `K${at}`, day, customer: `Buyer ${(at * 7) % 500}`, lines, total };
  });
}
type Order = ReturnType<typeof orders>[number];

const exportOf = (
  all: Order[],
  header: string,
  row: (order: Order, line: Order['lines'][number], at: number) => string,
) => [header, ...all.flatMap((order) => order.lines.map((line, at) => row(order, line, at)))].join('\n');
const truthOf = (all: Order[]) => ({ sales: all.reduce((sum, { total }) => sum + total, 0), orders: all.length });

describe("an order's total on each of its lines is counted once", () => {
  const all = orders(60);

  test('under a key that no header or price gives away', async () => {
    const text = exportOf(all, 'Docket,When,Dish,Amount', (o, { item }) => `${o.key},${o.day},D${item},${o.total}`);
    expect(await imported(fileOf(text))).toMatchObject({ figures: truthOf(all), questions: [] });
  });

  test('with no key at all, also after the next export is added', async () => {
    const part = (some: Order[]) =>
      fileOf(
        exportOf(some, 'Date,Customer,Product,Total', (o, { item }) => `${o.day},${o.customer},P${item},${o.total}`),
      );
    const first = await imported(part(all.slice(0, 40)));
    expect(first.figures).toMatchObject(truthOf(all.slice(0, 40)));
    expect((await imported(part(all.slice(40)), {}, first.version)).figures).toMatchObject(truthOf(all));
  });

  test('and two buyers who spend the same on one day are two orders', async () => {
    const twice = all.slice(0, 18).flatMap((order, at) => {
      const day = `2026-02-${at + 10}`;
      return [order, { ...order, customer: 'Twin' }].map((one) => ({ ...one, day }));
    });
    const text = exportOf(
      twice,
      'Date,Customer,Item,Total',
      (o, { item }) => `${o.day},${o.customer},${item},${o.total}`,
    );
    expect((await imported(fileOf(text))).figures).toMatchObject(truthOf(twice));
  });

  test("but a line's own amount is counted each time", async () => {
    const text = exportOf(all, 'Docket,When,Dish,Amount', (o, { item }) => `${o.key},${o.day},D${item},${item}`);
    const { lines, questions } = await imported(fileOf(text));
    expect([lines.length, questions]).toEqual([all.flatMap((order) => order.lines).length, []]);
  });
});

test('where the rows cannot show whose amount it is, the import asks', async () => {
  const path = csv(
    'Slip,Day,Guest,Paid\nA,2026-01-05,Ann,31\nA,2026-01-05,Bob,31\nB,2026-01-06,Cy,24\nB,2026-01-06,Di,24',
  );
  expect((await imported(path)).questions).toMatchObject([{ about: 'split', columns: ['Paid'] }]);
  for (const [split, sum] of [
    [true, 55],
    [false, 110],
  ] as const) {
    const { receipt, questions } = await imported(path, { everyTable: { split } });
    expect([receipt.tables[0]!.totals[0]!.sum, questions]).toEqual([sum, []]);
  }
});

describe('receipts that are numbered from 1 each day', () => {
  const days = (header: string, last: string[]) =>
    csv(`Date,Ticket,Item,Qty,Price,${header}
         2026-03-13,1,Tea,2,3,${last[0]}\n2026-03-13,1,Bun,1,2,${last[1]}\n2026-03-13,2,Tea,1,3,3
         2026-03-14,1,Soup,1,5,5\n2026-03-14,2,Soup,1,5,5`);

  test.each([
    ['with their totals', days('Ticket Total', ['8', '8'])],
    ["with their lines' amounts", days('Amount', ['6', '2'])],
  ])('%s', async (_, path) => {
    const first = await imported(path);
    expect(first.figures).toMatchObject({ sales: 21, tickets: 4 });
    const again = await imported(path, {}, first.version);
    expect([again.found[0]!.addsTo!.key, again.figures]).toEqual([['Date', 'Ticket'], first.figures]);
  });
});

test("an order's count of items is the order's", async () => {
  const { lines } = await imported(
    csv('Order,Total order quantity,Item,Qty,Total\n1,3,Mug,2,34\n1,3,Lamp,1,34\n2,1,Mug,1,9'),
  );
  expect(lines).toEqual(['1|3|34', '2|1|9']);
});

describe('past the rows that are screened', () => {
  const all = orders(9000);
  const text = exportOf(
    all,
    'Order No,First,Item,Postage,Order Total',
    (o, { item }, at) => `${o.key},${o.customer},P${item},${at === 0 ? 4 : ''},${o.total}`,
  );

  test('the split holds, and the flat rows can be put together again', async () => {
    const path = fileOf(text);
    const first = await imported(path);
    expect(first.figures).toMatchObject(truthOf(all));
    const again = await imported(path, {}, first.version);
    expect(again.receipt.changes).toMatchObject([{ added: 0, changed: 0 }]);
    expect(again.figures).toMatchObject(truthOf(all));
  });

  test('a field that turns out to differ within an order stays with its lines', async () => {
    const { rows } = await imported(fileOf(`${text}\nZ,Ann,P1,4,9\nZ,Bob,P2,,9`));
    expect(rows.order_items!.at(-1)).toEqual(['Z', 'Bob', 'P2']);
  });
});
