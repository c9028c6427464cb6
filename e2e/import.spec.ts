import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from './fixtures.ts';

const HEADER = 'Order No,Date,Status,Customer,Item,Qty,Price,Order Total,Tip';
const MARCH = `Sales report\n\n${HEADER}
1001,03/03/2026,paid,Ann Lee,Mug,2,£5.00,£30.00,1.00
1001,03/03/2026,paid,Ann Lee,Lamp,1,£20.00,£30.00,0
1002,04/03/2026,paid,Bo Chen,Mug,1,£5.00,£5.00,Closed`;
const APRIL = `${HEADER}
1002,04/03/2026,refunded,Bo Chen,Mug,1,£5.00,£5.00,0
1003,02/04/2026,paid,Cy Diaz,Teapot,1,£12.00,£12.00,0`;

test('an export is previewed, imported, brought up to date and undone', async ({ app }) => {
  const { page } = app;
  const [march, april] = [join(app.folder, 'till.csv'), join(app.folder, 'april.csv')];
  await Promise.all([writeFile(march, MARCH), writeFile(april, APRIL)]);
  const dialog = page.getByRole('dialog');
  const press = (name: string) => dialog.getByRole('button', { name, exact: true }).click();
  const receipt = dialog.getByRole('region', { name: 'Receipt' });
  const sales = () => app.ask('SELECT sum("Order Total") FROM orders', 'SQL');

  await app.chooseFiles([march], () => app.chooseInSourceMenu(/Open a database or spreadsheet/));
  await expect(dialog).toContainText('could be day first or month first');
  await expect(dialog.getByRole('button', { name: 'Import', exact: true })).toBeDisabled();
  await app.review('import-question');
  await press('Day first (31/12/2026)');
  await expect(receipt).toContainText('2026-03-03 to 2026-03-04');
  await expect(receipt).toContainText('leave out 1 cell');
  await dialog.getByLabel('Type of Qty').selectOption('Text');
  await expect(receipt).not.toContainText('Sum of Qty');
  await press('Import');
  await expect(page.getByRole('button', { name: 'Source: till' })).toBeVisible();
  await expect(await sales()).toContainText('£35');

  await app.chooseFiles([april], () => app.chooseInSourceMenu(/Add a newer export/));
  await press('Replace the old rows');
  await expect(receipt).toContainText('1002: Status paid → refunded');
  await app.review('import-changes');
  await press('Import');
  await expect(dialog).toBeHidden();
  await expect(await sales()).toContainText('£47');

  await app.chooseInSourceMenu(/Import receipt/);
  await expect(receipt).toContainText('2 rows read');
  await app.review('import-receipt');
  await press('Undo import…');
  await page.getByRole('button', { name: 'Undo import', exact: true }).click();
  await expect(page.getByText('The import is undone.')).toBeVisible();
  await expect(await sales()).toContainText('£35');
});

test("an amount that may be an order's or a line's is asked about", async ({ app }) => {
  const path = join(app.folder, 'bills.csv');
  await writeFile(path, 'Order,Guest,Paid\nA,Ann,31\nA,Bo,31\nB,Cy,24');
  await app.chooseFiles([path], () => app.chooseInSourceMenu(/Open a database or spreadsheet/));
  const dialog = app.page.getByRole('dialog');
  await expect(dialog.getByRole('button', { name: 'Import', exact: true })).toBeDisabled();
  await dialog.getByRole('button', { name: 'Count it once' }).click();
  await expect(dialog.getByRole('region', { name: 'Receipt' })).toContainText('55');
  await expect(dialog.getByRole('button', { name: 'Import', exact: true })).toBeEnabled();
});

test('a dropped file is previewed, and Cancel imports nothing', async ({ app }) => {
  test.skip(Boolean(app.electron), 'On the desktop, a file that a script makes has no path.');
  const dataTransfer = await app.page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'dropped.csv'));
    return transfer;
  }, APRIL);
  await app.page.dispatchEvent('body', 'drop', { dataTransfer });
  const dialog = app.page.getByRole('dialog', { name: 'Import dropped.csv' });
  await expect(dialog.getByRole('group', { name: 'Table dropped' })).toContainText('Teapot');
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  await app.page.getByRole('button', { name: /^Source:/ }).click();
  await expect(app.page.getByRole('menuitem', { name: /Open a database/ })).toBeVisible();
  await expect(app.page.getByRole('menuitem', { name: 'dropped' })).toBeHidden();
});
