import { startPostgres, type DatabaseServer } from '../test/support/database-servers.ts';
import { expect, test } from './fixtures.ts';

const TABLES = `
  CREATE TABLE accounts (id int PRIMARY KEY, name text, region text);
  CREATE TABLE invoices (id int PRIMARY KEY, account_id int REFERENCES accounts, issued_on date, amount numeric(10, 2), voided boolean);
  INSERT INTO accounts VALUES (1, 'Alder', 'North'), (2, 'Birch', 'North'), (3, 'Cedar', 'South');
  INSERT INTO invoices VALUES (1, 1, '2025-02-03', 100, false), (2, 2, '2026-01-15', 250, false),
    (3, 3, '2025-07-30', 400, false), (4, 3, '2026-02-11', 900, true), (5, 3, '2026-03-02', 75, false)`;
const QUESTION = 'What is the total invoice amount by region?';
const byRegion = (where = '') =>
  `SELECT region, sum(amount) FROM invoices JOIN accounts ON accounts.id = account_id ${where} GROUP BY region`;

let server: DatabaseServer;

test.beforeAll(async () => {
  server = await startPostgres();
  await server.admin(TABLES);
});
test.afterAll(() => server.stop());

test("an analyst's week", async ({ app, model }) => {
  const { page } = app;
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const turn = page.getByRole('article').last();

  await test.step('connect to PostgreSQL and ask', async () => {
    await app.chooseInSourceMenu(/Connect to a database server/);
    await page.getByLabel('Paste a URL').fill(server.url);
    await page.keyboard.press('Enter');
    await button('Connect').click();
    await expect(page.getByRole('group', { name: 'Suggested questions' })).toContainText('invoice amount');
    model.reply(byRegion());
    await app.ask(QUESTION);
    await expect(turn.getByRole('row', { name: 'South' })).toContainText('1,375');
  });

  await test.step('edit the SQL, with completion, and confirm it', async () => {
    await button('This is wrong').click();
    await page.getByRole('menuitem', { name: 'Correct the SQL' }).click();
    const editor = turn.getByRole('textbox', { name: 'SQL', exact: true });
    await editor.fill('SELECT * FROM invoices WHERE NOT ');
    await editor.pressSequentially('voide');
    await page.getByRole('option', { name: 'voided' }).click();
    await expect(editor).toHaveText('SELECT * FROM invoices WHERE NOT voided');

    await editor.fill(byRegion('WHERE NOT void'));
    await button('Run').click();
    await expect(turn.getByRole('alert')).toContainText('"void" does not exist');
    await app.review('sql-editing');
    await editor.fill(byRegion('WHERE NOT voided'));
    await editor.press('ControlOrMeta+Enter');
    await expect(turn.getByRole('row', { name: 'South' })).toContainText('475');
    await button('Confirm as the right answer').click();
    await button('Confirm').click();
    await expect(turn.getByText('Confirmed', { exact: true })).toBeVisible();
  });

  await test.step('define a term, and ask with it', async () => {
    await button('This is wrong').click();
    await page.getByRole('menuitem', { name: 'Say what your words mean' }).click();
    await button('Add a term').click();
    const sql = 'SELECT sum(amount) FROM invoices WHERE NOT voided';
    await page.getByLabel('Term', { exact: true }).fill('billings');
    await page.getByLabel('Meaning').fill('Invoice amounts, leaving out voided invoices');
    await page.getByRole('textbox', { name: 'Query (optional)' }).fill(sql);
    await button('Save').click();
    await expect(page.getByRole('heading', { name: 'billings' })).toBeVisible();

    await app.open('New conversation');
    // Like a real model, it can follow the term only if it was told of it.
    model.reply(({ messages }) => (JSON.stringify(messages).includes('leaving out voided') ? sql : ''));
    await expect((await app.ask('What are our billings?')).getByRole('definition')).toContainText('825');
  });

  await test.step('test the model on the confirmed question', async () => {
    model.reply(byRegion('WHERE NOT voided'));
    await app.open('Models');
    await page.getByRole('tab', { name: 'Test on my data' }).click();
    await button('Run the test').click();
    await expect(page.getByRole('row', { name: 'scripted' })).toContainText(/[01] of 1/);
  });
});
