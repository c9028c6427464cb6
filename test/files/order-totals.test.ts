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

describe('past the rows that are screened', () => {
  const all = orders(9000);
  const text = exportOf(
    all,
    'Order No,Customer,Item,Postage,Order Total',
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
