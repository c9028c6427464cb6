import type { Locator } from '@playwright/test';
import { expect, test } from './fixtures.ts';

const numbers = (count: number) => `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count})
SELECT i AS id, 'Item ' || (i % 100) AS item, i * 1.5 AS weight FROM n`;

const cell = (turn: Locator, row: number, column: number) => turn.locator(`[row-index="${row}"] [col-id="${column}"]`);

for (const count of [300, 30_000]) {
  test(`a grid of ${count} rows sorts, filters, copies and exports the whole of them`, async ({ app }) => {
    const { page } = app;
    const turn = await app.ask(numbers(count), 'SQL');
    const shown = (rows: number) => rows.toLocaleString('en-GB');
    await expect(turn.getByText(`${shown(count)} rows`, { exact: true })).toBeVisible();
    await expect(turn.getByRole('grid')).toHaveAttribute('aria-rowcount', String(count + 1));

    await turn.getByRole('columnheader', { name: 'weight' }).click();
    await turn.getByRole('columnheader', { name: 'weight' }).click();
    await expect(cell(turn, 0, 0)).toHaveText(String(count));
    await expect(cell(turn, 0, 2)).toHaveText(shown(count * 1.5));

    await turn.getByRole('columnheader', { name: 'item' }).locator('.ag-header-cell-filter-button').click();
    await page.getByRole('textbox', { name: 'Filter Value' }).fill('item 42');
    await expect(turn).toContainText(`${shown(count / 100)} of ${shown(count)} rows`);
    if (count > 300) await app.review('grid-filtered');
    await page.keyboard.press('Escape');

    await turn.getByRole('button', { name: 'Copy all rows' }).click();
    await expect(page.getByText(`Copied ${count / 100} rows.`)).toBeVisible();
    const copied = (await app.clipboard()).split('\n');
    expect([copied.length, copied[1]]).toEqual([count / 100 + 1, `${count - 58}\tItem 42\t${(count - 58) * 1.5}`]);

    await turn.getByRole('button', { name: 'Export' }).click();
    const csv = await app.savedFile(() => page.getByRole('menuitem', { name: 'CSV' }).click());
    expect(String(csv).trim().split('\r\n')).toEqual(copied.map((line) => line.replaceAll('\t', ',')));
  });
}

test('a query that fails after its first rows says so', async ({ app }) => {
  const failingLate = numbers(2_000_000).replace('i * 1.5', "iif(i < 300000, 1, json('broken'))");
  await expect((await app.ask(failingLate, 'SQL')).getByRole('alert')).toContainText('malformed JSON');
});

test('cells are text, and NULL is not empty text', async ({ app }) => {
  const markup = '<img src="http://127.0.0.1:1/x.png"><b>bold</b>';
  const turn = await app.ask(`SELECT '${markup}' AS "<i>note</i>" UNION ALL SELECT NULL UNION ALL SELECT ''`, 'SQL');
  await expect(turn.getByRole('gridcell')).toHaveText([markup, 'NULL', '']);
  await expect(turn.locator('img, b, i')).toHaveCount(0);

  await cell(turn, 1, 0).dblclick({ position: { x: 24, y: 14 } });
  expect(await app.page.evaluate(() => String(getSelection()))).toBe('NULL');
});

test('a chart changes its kind, saves as a picture, and opens the rows behind a click', async ({ app }) => {
  const { page } = app;
  await app.chooseInSourceMenu('insurance');
  const turn = await app.ask(
    'SELECT City, sum(PremiumAmount) AS premium FROM Policies JOIN Customers USING (CustomerID) GROUP BY City ORDER BY premium DESC',
    'SQL',
  );
  const chart = turn.getByRole('img', { name: /bar chart/ });
  await expect(turn).toContainText('see what is behind it');
  const { width, height } = (await chart.boundingBox())!;
  await chart.click({ position: { x: width * 0.31, y: height * 0.6 } });
  const dialog = page.getByRole('dialog', { name: 'The rows behind it' });
  await expect(dialog).toContainText('New York');
  await expect(dialog.getByText('3 rows', { exact: true })).toBeVisible();
  await app.review('drill');
  await page.keyboard.press('Escape');

  await turn.getByRole('gridcell', { name: 'Chicago' }).click();
  await expect(dialog.getByText('1 row', { exact: true })).toBeVisible();
  await page.keyboard.press('Escape');

  await turn.getByRole('radio', { name: 'Pie chart' }).click();
  await expect(turn.getByRole('img', { name: /pie chart/ })).toBeVisible();
  await turn.getByRole('button', { name: 'Export' }).click();
  const picture = await app.savedFile(() => page.getByRole('menuitem', { name: 'Chart as PNG' }).click());
  expect([picture.toString('latin1', 1, 4), picture.readUInt32BE(16)]).toEqual(['PNG', 1920]);
});
