import { structured } from '../test/tools/harness.ts';
import { startOpenLibrary } from '../test/tools/open-library-stand-in.ts';
import { expect, test as base } from './fixtures.ts';

const test = base.extend<{ openLibrary: Awaited<ReturnType<typeof startOpenLibrary>> }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async openLibrary({}, provide) {
    const server = await startOpenLibrary();
    await provide(server);
    await server.close();
  },
  env: ({ openLibrary }, provide) => provide({ OPEN_LIBRARY_URL: openLibrary.url }),
});

test('an answer is saved, asked again with another value, and run from its form', async ({ app, model }) => {
  const { page } = app;
  model.reply("SELECT COUNT(*) AS products FROM products WHERE category = 'Audio'");
  const turn = await app.ask('How many products are in Audio?');
  await turn.getByRole('button', { name: 'Save', exact: true }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByLabel('Name')).toHaveValue('How many products are in {category}');
  await app.review('save-question');
  await dialog.getByLabel('Name').fill('Range');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(dialog).toBeHidden();

  model.reply('');
  await expect(await app.ask('how many products are in bags, please')).toContainText('Saved question');
  expect(model.requests).toEqual([]);

  await app.open('Saved questions');
  const total = page.getByRole('group', { name: 'get_order_total' });
  await total.getByLabel('Order ID').fill('ten thousand');
  await total.getByRole('button', { name: 'Run' }).click();
  await expect(total.getByRole('alert')).toContainText('must be a whole number');
  await total.getByLabel('Order ID').fill('1001');
  await page.keyboard.press('Enter');
  await expect(total.getByRole('status')).toContainText('96.95');
  await app.review('saved-questions');

  await page.getByRole('button', { name: 'Delete Range' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByRole('group', { name: 'Range' })).toBeHidden();
});

test('a data check shows its rows, and appears under an answer with its insights', async ({ app, model }) => {
  const { page } = app;
  await app.open('Checks');
  await page.getByRole('button', { name: 'New check' }).click();
  await page.getByLabel('Rule', { exact: true }).fill('Nothing is out of stock');
  await page
    .getByRole('textbox', { name: 'Rows that break the rule' })
    .fill('SELECT name FROM products WHERE stock = 0');
  await page.getByRole('button', { name: 'Save' }).click();
  const check = page.getByRole('group', { name: 'Nothing is out of stock' });
  await expect(check).toContainText('Fails');
  await expect(check.getByText('Webcam')).toBeVisible();
  await app.review('data-checks');

  await app.open('New conversation');
  const turn = await app.ask('SELECT category, SUM(stock) AS stock FROM products GROUP BY category', 'SQL');
  await expect(turn).toContainText('“Nothing is out of stock” fails for 2 rows');
  await expect(turn).toContainText('Cables has the highest stock: 460');
  model.reply('Cables lead with 460. Bags have 9999.');
  await turn.getByRole('button', { name: 'Explain' }).click();
  await expect(turn.getByRole('status').filter({ hasText: 'Cables lead' })).toHaveText('Cables lead with 460.');
  await app.review('insights');
});

test('the book agent asks before it searches, until Settings lets it', async ({ app, model, openLibrary }) => {
  await app.chooseInSourceMenu(/^books/i);
  model.reply(structured('search_open_library', { words: 'astronomy' }));
  const turn = await app.ask('Search online for books about astronomy');
  expect(openLibrary.requests).toEqual([]);
  await turn.getByRole('button', { name: 'Search Open Library' }).click();
  await expect(app.page.getByRole('article').last()).toContainText('3 new to your library');

  await app.open('Settings');
  const consent = app.page.getByRole('switch', { name: 'Search Open Library without asking' });
  await consent.click();
  await expect(consent).toBeChecked();
  await app.review('book-settings');
  await app.open('New conversation');
  await expect(await app.ask('Search online for astronomy')).toContainText('none new');
});
