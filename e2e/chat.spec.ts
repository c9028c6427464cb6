import { expect, test } from './fixtures.ts';

test('conversations are searched, renamed, and deleted with undo', async ({ app }) => {
  const { page } = app;
  const list = page.getByRole('list', { name: 'Conversations' });
  await app.ask("SELECT 'walnut' AS wood", 'SQL');
  await app.open('New conversation');
  await app.ask("SELECT 'granite' AS stone", 'SQL');

  async function choose(conversation: string, action: string) {
    const item = list.getByRole('listitem').filter({ hasText: conversation });
    await item.hover();
    await item.getByRole('button', { name: /^Options/ }).click();
    await page.getByRole('menuitem', { name: action }).click();
  }
  await choose('walnut', 'Rename');
  await page.getByLabel('Name', { exact: true }).fill('Timber');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();

  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('combobox', { name: 'Search' }).fill('walnut');
  await expect(page.getByRole('option').first()).toContainText('Timber');
  await app.review('search');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Timber');

  await choose('Timber', 'Delete');
  await expect(list.getByRole('listitem')).toHaveCount(1);
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByRole('article')).toContainText('walnut');
  await expect(list.getByRole('listitem')).toHaveCount(2);
});

test('the keyboard alone completes a name, asks, edits and pins', async ({ app, model }) => {
  const { page } = app;
  const { keyboard } = page;
  const box = page.getByRole('textbox', { name: 'Question' });
  model.reply("SELECT stock FROM products WHERE name = 'Mechanical keyboard'");
  await expect(box).toBeFocused();
  await expect.poll(() => model.warmUps.length).toBeGreaterThan(0);
  await keyboard.type('How much stock is there of the mechan');
  // A key that is pressed before the source has been profiled completes no value.
  await expect(async () => {
    await keyboard.press('Backspace');
    await keyboard.press('n');
    await expect(page.getByRole('option', { name: /Mechanical keyboard/ })).toBeVisible({ timeout: 1000 });
  }).toPass();
  await app.review('completion');
  await keyboard.press('Tab');
  await expect(box).toHaveValue('How much stock is there of the Mechanical keyboard');
  await keyboard.press('Enter');
  await expect(page.getByRole('definition')).toHaveText(/^\d+$/);

  model.reply("SELECT price FROM products WHERE name = 'Mechanical keyboard'");
  await page.getByRole('button', { name: 'Edit and ask again' }).press('Enter');
  await page.getByLabel('Edit the question').fill('What is the price of the Mechanical keyboard?');
  await keyboard.press('Enter');
  await expect(page.getByRole('definition')).toHaveText('£79.95');
  await expect(page.getByRole('article')).toHaveCount(1);
  await expect(box).toBeFocused();

  await keyboard.press('ControlOrMeta+d');
  await page.getByRole('dialog', { name: 'Pin to the board' }).waitFor();
  await keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
  await keyboard.press('ControlOrMeta+2');
  await expect(page.getByRole('heading', { name: 'What is the price of the Mechanical keyboard?' })).toBeVisible();
  await keyboard.press('ControlOrMeta+/');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Pin the last answer');
});

test('an answer that is not from the data says what it is', async ({ app, model }) => {
  const { page } = app;
  await expect(await app.ask('Delete all orders')).toContainText('That was not run');

  model.reply('New Delhi is the <b>capital</b> of India.');
  const general = await app.ask('What is the capital of India?');
  await expect(general).toContainText('Not from your data');
  await expect(general).toContainText('<b>capital</b>');

  model.reply({ fault: 'hang' });
  await page.getByRole('textbox', { name: 'Question' }).fill('How many customers are there?');
  await page.keyboard.press('Enter');
  await expect.poll(() => model.requests.length).toBeGreaterThan(0);
  await page.getByRole('button', { name: 'Stop', exact: true }).click();
  const stopped = page.getByRole('article').last();
  await expect(stopped).toContainText('Stopped');
  await app.review('not-data');

  model.reply('SELECT count(*) FROM customers');
  await stopped.getByRole('button', { name: 'Try again' }).click();
  await expect(stopped.getByRole('definition')).toHaveText('240');

  await page.getByRole('button', { name: 'Answer from the data' }).click();
  await page.getByRole('menuitem', { name: 'SQL Server' }).click();
  model.reply('SELECT TOP 3 name FROM products ORDER BY price DESC');
  const draft = await app.ask('Which are the 3 products with the highest price?');
  await expect(draft).toContainText('Draft, not run');
  await expect(draft.getByRole('textbox', { name: 'Drafted SQL' })).toContainText(/TOP \(?3/);
});
