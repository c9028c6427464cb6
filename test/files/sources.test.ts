import { execFile } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, describe, expect, test } from 'vitest';
import type { ImportChoices } from '../../src/shared/files.ts';
import { sourceApp } from '../sources/source-app.ts';
import { csv, scratchPath } from './harness.ts';

const CLI = join(import.meta.dirname, '../../src/main/cli/main.ts');
const app = sourceApp();
afterAll(() => app.remove());

async function importInto(into: string, path: string, choices: ImportChoices = {}) {
  await app.call('files:preview', { importId: into, paths: [path], into, choices });
  return (await app.call('files:commit', { importId: into })).source.id;
}

const query = (sourceId: string, sql: string) => app.call('answers:sql', { sourceId, sql });
const units = async (sourceId: string) => (await query(sourceId, 'SELECT sum(Units) FROM sales')).rows[0]![0];

/** `limits` are the shell's, such as a largest file size. */
const shoptalk = (args: string[], limits = ':') =>
  promisify(execFile)('bash', ['-c', `${limits}; exec "$@"`, 'bash', process.execPath, CLI, ...args], {
    env: { ...process.env, SHOPTALK_HOME: app.host.home },
  }).catch((failure) => failure);

test('an import can be cancelled and undone, and a full disk changes nothing', async () => {
  const sourceId = await importInto('till', csv('Item,Units\nMug,2'));
  const more = csv('Item,Units\nTea,3');
  const cancelled = app
    .call('files:preview', { importId: 'dropped', paths: [more], into: 'till' })
    .catch(({ code }) => code);
  await app.call('files:cancel', { importId: 'dropped' });
  expect([await cancelled, await units(sourceId)]).toEqual(['stopped', 2]);

  if (process.platform !== 'win32') {
    const { stderr } = await shoptalk(['import', more, '--into', 'till'], "trap '' XFSZ; ulimit -f 250");
    expect(stderr).toContain('The disk is full');
  }
  expect(readdirSync(join(app.host.home, 'imports'), { recursive: true })).toHaveLength(3);

  await importInto('till', more);
  expect(await units(sourceId)).toBe(5);
  await app.call('files:undo', { sourceId });
  expect(await units(sourceId)).toBe(2);
  expect(await app.call('files:undo', { sourceId })).toBeNull();
});

test('a file opened as a source follows the file', async () => {
  const path = csv('Item,Units\nMug,2');
  const { id } = await app.call('files:open', { path });
  writeFileSync(path, 'Item,Units\nMug,2\nTea,40\n');
  expect((await app.call('files:open', { path })).id).toBe(id);
  expect(await units(id)).toBe(42);
});

test.skipIf(process.platform === 'win32')(
  'the command stops at a question, and names the column and the flag',
  async () => {
    const { code, stderr } = await shoptalk(['import', csv('Sold,Units\n03/04/2026,2'), '--into', 'asked']);
    expect([code, app.parts.sources.findImport('asked')]).toEqual([1, undefined]);
    expect(stderr).toMatch(/column "Sold".*--date-order day-first/);
  },
);

test('what the import learnt reaches the first answer', async () => {
  const path = csv(`Item,Qty,Unit Price,Margin,Balance,Paid,Currency,Tips
                    Mug,2,5.00,10%,10.00,10.00,GBP,1.00
                    Tea,1,3.00,50%,13.00,3.00,EUR,Closed
                    Pot,1,9.00,20%,22.00,9.00,GBP,2.00`);
  const sourceId = await importInto('roles', path);
  const notes = async (select: string, rest = 'GROUP BY Currency') =>
    (await query(sourceId, `SELECT ${select} FROM sales ${rest}`)).notes.map(({ code }) => code);
  expect(await notes('sum(Paid)', '')).toEqual(['mixed-currency']);
  expect(await notes('Currency, sum(Paid)')).toEqual([]);
  expect(await notes('sum("Unit Price")')).toEqual(['summed-price']);
  expect(await notes('sum(Balance)')).toEqual(['summed-balance']);
  expect(await notes('avg(Margin)')).toEqual(['folded-rate']);
  expect(await notes('sum(Tips)')).toEqual(['cells-left-out']);
  expect(await query(sourceId, `SELECT * FROM read_csv('${path}')`)).toMatchObject({ kind: 'refused', rows: [] });
});

describe('the shop sample, written out as a flat order export, gives the figures of the database', () => {
  const figures = (sourceId: string, total: string, seller: string) =>
    Promise.all(
      [
        `SELECT round(sum(${total}), 2), count(*), round(avg(${total}), 2) FROM orders`,
        `${seller} GROUP BY 1 ORDER BY 2 DESC LIMIT 1`,
      ].map(async (sql) => (await query(sourceId, sql)).rows),
    );

  test.each([
    ['repeated', 'true'],
    ['on the first line', 'i.id = (SELECT min(id) FROM order_items WHERE order_id = o.id)'],
  ])("with the order's fields %s", async (style, shown) => {
    const fields = { 'Order Date': 'o.order_date', Status: 'o.status', Customer: 'c.name', Total: 'o.total' };
    const { id: resultId } = await (
      await app.open('shop')
    ).run(
      `SELECT o.id AS "Order ID", ${Object.entries(fields).map(([name, sql]) => `CASE WHEN ${shown} THEN ${sql} END AS "${name}"`)},
         p.name AS Product, i.quantity AS Quantity, i.unit_price AS "Unit Price"
       FROM orders o JOIN customers c ON c.id = o.customer_id JOIN order_items i ON i.order_id = o.id
         JOIN products p ON p.id = i.product_id ORDER BY o.id, i.id`,
    );
    const path = scratchPath('export.csv');
    await app.call('files:export', { resultId, format: 'csv', path });
    expect(
      await figures(await importInto(style, path), 'Total', 'SELECT Product, sum(Quantity) FROM order_items'),
    ).toEqual(
      await figures(
        'shop',
        'total',
        'SELECT name, sum(quantity) FROM order_items JOIN products p ON p.id = product_id',
      ),
    );
  });
});
