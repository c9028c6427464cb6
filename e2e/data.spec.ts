import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from './fixtures.ts';

test('tables are browsed, described and hidden', async ({ app }) => {
  const { page } = app;
  await app.open('Data');
  await page.getByRole('searchbox', { name: 'Find a table or column' }).fill('order_date');
  await page.getByLabel('Description of orders.status').fill('Where the parcel is');
  await page.getByRole('radio', { name: 'Joins' }).click();
  await app.review('data-joins');
  await page.getByRole('button', { name: 'customers', exact: true }).click();
  await page.getByRole('radio', { name: 'Rows' }).click();
  await expect(page.getByRole('gridcell').first()).toBeVisible();
  await app.review('data-rows');

  await page.getByRole('switch', { name: 'Hide from questions' }).press('Space');
  await expect(page.getByText('This table is hidden')).toBeVisible();
  await app.open('Chat');
  await expect(await app.ask('SELECT * FROM customers', 'SQL')).toContainText('hidden');

  await app.restart();
  await app.open('Data');
  await expect(app.page.getByRole('radio', { name: 'customers (hidden)' })).toBeVisible();
  await app.page.getByRole('radio', { name: 'orders', exact: true }).check();
  await expect(app.page.getByLabel('Description of orders.status')).toHaveValue('Where the parcel is');
  await app.review('data-columns');

  await app.page.getByLabel('Description of orders.total').fill('With tax');
  await app.page.keyboard.press('ControlOrMeta+,');
  await expect(app.page.getByRole('heading', { name: 'Settings' })).toBeVisible();
  await app.open('Data');
  await app.page.getByRole('radio', { name: 'orders', exact: true }).check();
  await expect(app.page.getByLabel('Description of orders.total')).toHaveValue('With tax');
});

test('the glossary, examples and currency are edited', async ({ app }) => {
  const { page } = app;
  await app.open('Data');
  await page.getByRole('tab', { name: 'Glossary' }).click();
  await page.getByRole('button', { name: 'Add a term' }).click();
  await page.getByLabel('Term', { exact: true }).fill('footfall');
  await page.getByLabel('Meaning').fill('The number of orders');
  await page.getByRole('textbox', { name: 'Query (optional)' }).fill('SELECT count(*) FROM ordres');
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(page.getByRole('alert')).toContainText('ordres');
  await app.review('data-term');
  await page.getByRole('textbox', { name: 'Query (optional)' }).fill('SELECT count(*) FROM orders');
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await page.getByRole('button', { name: 'Remove footfall' }).click();
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByRole('heading', { name: 'footfall' })).toBeVisible();
  await app.review('data-glossary');

  await page.getByRole('tab', { name: 'Examples' }).click();
  const [file, line] = [join(app.folder, 'mine.jsonl'), '{"question":"How many café orders?","sql":"SELECT 7"}'];
  await writeFile(file, `${line}\n{"question":`);
  await page.locator('main input[type=file]').setInputFiles(file);
  await expect(page.getByText('Line 2 cannot be read')).toBeVisible();
  await writeFile(file, `\uFEFF${line}\r\n`);
  await page.locator('main input[type=file]').setInputFiles(file);
  await expect(page.getByRole('heading', { name: 'How many café orders?' })).toBeVisible();
  expect(String(await app.savedFile(() => page.getByRole('button', { name: 'Export' }).click()))).toContain(line);
  await app.review('data-examples');

  await page.getByRole('tab', { name: 'Options' }).click();
  await page.getByLabel('Currency').selectOption('EUR');
  await app.review('data-options');
  await app.open('Chat');
  await expect(await app.ask('SELECT total FROM orders WHERE id = 1001', 'SQL')).toContainText('€96.95');
});

test('the workspace is backed up and restored from Settings', async ({ app }) => {
  const { page } = app;
  await app.ask('SELECT 1 AS before_the_backup', 'SQL');
  await app.open('Settings');
  await app.review('settings');
  const file = join(app.folder, 'all.shoptalk');
  await writeFile(file, await app.savedFile(() => page.getByRole('button', { name: 'Back up…' }).click()));
  await page.getByRole('radio', { name: 'Dark' }).click();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await app.open('Chat');
  await expect(page.getByRole('article')).toHaveCount(1);
  await app.ask('SELECT 2 AS after_the_backup', 'SQL');

  await app.open('Settings');
  await page.getByRole('button', { name: 'Restore…' }).click();
  await app.chooseFiles([file], () => page.getByRole('button', { name: 'Choose a backup…' }).click());
  await page.getByRole('button', { name: 'Replace the workspace' }).click();
  await page.getByRole('button', { name: 'Continue' }).click();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'light');
  await app.open('Chat');
  await expect(page.getByRole('article')).toHaveText([/before_the_backup/]);
});
