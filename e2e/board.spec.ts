import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from './fixtures.ts';

const tiles = (page) => page.getByRole('main').getByRole('region');
const edit = (file, sql) => new Database(file).exec(sql).close();
const titles = (page) => tiles(page).getByRole('heading').allTextContents();

async function choose(page, title, item) {
  await page.getByRole('button', { name: `Options for ${title}` }).press('Enter');
  await page.getByRole('menuitem', { name: item }).press('Enter');
}

test("the sample's board works with no model, and is rearranged by keyboard and by dragging", async ({
  app,
  model,
}) => {
  await app.open('Board');
  let { page } = app;
  await expect(tiles(page).getByText(/^Updated/)).toHaveCount(6);
  await expect(tiles(page).locator('canvas').first()).toBeVisible();
  await app.review('board');
  const [first, second, third, fourth, ...rest] = await titles(page);

  await choose(page, first, 'Move later');
  await expect.poll(() => titles(page)).toEqual([second, first, third, fourth, ...rest]);
  await expect(page.getByRole('button', { name: `Options for ${first}` })).toBeFocused();

  await choose(page, first, 'Rename');
  await page.getByLabel('Name', { exact: true }).fill('<b>Takings</b>');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('button', { name: 'Options for <b>Takings</b>' })).toBeFocused();

  await page.getByRole('heading', { name: third }).dragTo(tiles(page).first());
  const arranged = [third, second, '<b>Takings</b>', fourth, ...rest];
  await expect.poll(() => titles(page)).toEqual(arranged);

  await choose(page, second, 'Remove');
  await expect(tiles(page)).toHaveCount(5);
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => titles(page)).toEqual(arranged);

  await app.restart();
  ({ page } = app);
  await expect.poll(() => titles(page)).toEqual(arranged);
  expect(model.requests.filter((request) => JSON.stringify(request).includes(second))).toEqual([]);
});

// Under `serve` a chosen file is copied, so the one that the test changes is named in the environment.
const withTill = test.extend({
  async env({ home }, provide) {
    const DATABASE_PATH = join(home, '..', 'till.db');
    edit(
      DATABASE_PATH,
      `CREATE TABLE sales (amount INTEGER); INSERT INTO sales VALUES (120);
      CREATE TABLE refunds (amount INTEGER); INSERT INTO refunds VALUES (35)`,
    );
    await provide({ DATABASE_PATH });
  },
});

withTill('a pinned answer follows its data, and a broken tile spoils no other', async ({ app, env }) => {
  const { page } = app;
  await app.open('Board');
  await expect(page.getByText('Nothing is pinned yet')).toBeVisible();
  await app.review('board-empty');
  await page.getByRole('button', { name: 'Ask a question' }).click();

  for (const table of ['sales', 'refunds']) {
    const turn = await app.ask(`SELECT sum(amount) AS ${table} FROM ${table}`, 'SQL');
    await turn.getByRole('button', { name: /^Pin/ }).click();
    await page.getByRole('dialog').getByRole('textbox').fill(table);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('dialog')).toBeHidden();
  }
  await app.open('Board');
  await expect(tiles(page)).toContainText([/120/, /35/]);

  edit(env.DATABASE_PATH, 'INSERT INTO sales VALUES (300); DROP TABLE refunds');
  await page.getByRole('button', { name: 'Refresh' }).click();
  await expect(tiles(page)).toContainText([/420/, /could not be refreshed.*refunds.*35.*Out of date/]);
  await app.review('board-broken');
});
