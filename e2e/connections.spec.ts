import { startPostgres, TEST_PASSWORD, type DatabaseServer } from '../test/support/database-servers.ts';
import { expect, test } from './fixtures.ts';

let server: DatabaseServer;

test.beforeAll(async () => {
  server = await startPostgres();
  await server.admin("CREATE TABLE stock (item text, units bigint); INSERT INTO stock VALUES ('mug', 12)");
});
test.afterAll(() => server.stop());

test('a pasted URL fills the form, a failure is explained, and the server can then be queried', async ({ app }) => {
  await app.chooseInSourceMenu(/Connect to a database server/);
  const dialog = app.page.getByRole('dialog');
  await dialog.getByLabel('Paste a URL').fill(server.url.replace(TEST_PASSWORD, 'mistaken'));
  await app.page.keyboard.press('Enter');
  await expect(dialog.getByLabel('Server', { exact: true })).toHaveValue('127.0.0.1');
  await expect(dialog.getByLabel('Paste a URL')).toHaveValue('');

  await dialog.getByRole('button', { name: 'Test' }).click();
  await expect(dialog.getByRole('alert')).toContainText('did not accept this user name and password');
  await app.review('connection-failed');

  await dialog.getByLabel('Password').fill(TEST_PASSWORD);
  await dialog.getByText('Encryption and more').click();
  await dialog.getByLabel('Name in Shoptalk').fill('Warehouse');
  await dialog.getByRole('button', { name: 'Test' }).click();
  await expect(dialog.getByRole('status')).toContainText('can read: 1');
  await app.review('connection-works');

  await dialog.getByRole('button', { name: 'Connect' }).click();
  await expect(app.page.getByRole('button', { name: 'Source: Warehouse' })).toBeVisible();
  await expect(await app.ask('SELECT sum(units) FROM stock', 'SQL')).toContainText('12');
});
