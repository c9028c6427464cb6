import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from './fixtures.ts';

test.use({ modelOptions: { models: [] } });

const HEADER = 'Receipt ID,Date,Product,Town,Total';
const MARCH = [
  'R1,2026-03-13,Sourdough,Leeds,£12.50',
  'R2,2026-03-14,Croissant,Leeds,£7.20',
  'R3,2026-03-14,Sourdough,York,£25.00',
  'R4,2026-03-16,Rye loaf,York,£4.80',
  'R5,2026-03-17,Croissant,York,£3.60',
];
const LATER = ['R6,2026-03-19,Rye loaf,York,£96.00', 'R7,2026-03-20,Sourdough,Leeds,£6.25'];

test("a shop owner's week", async ({ app, model }) => {
  const button = (name: string | RegExp) => app.page.getByRole('button', { name, exact: true });
  const lastTurn = () => app.page.getByRole('article').last();
  const tiles = () => app.page.getByRole('main').getByRole('region');
  async function importTakings(rows: string[], choose: () => Promise<unknown>) {
    const file = join(app.folder, 'takings.csv');
    await writeFile(file, [HEADER, ...rows].join('\r\n'));
    await app.chooseFiles([file], choose);
    await button('Import').click();
    await expect(app.page.getByRole('dialog')).toBeHidden();
  }

  await test.step('first run: the board works at once, and two presses give an answer', async () => {
    await app.open('Board');
    await expect(tiles().getByText(/^Updated/)).toHaveCount(6);
    await app.open('Chat');
    await button(/^Download/).click();
    await expect(app.page.getByRole('region', { name: 'Get a model' })).toBeHidden();
    await app.review('welcome');
    await button('What is the total value of order 1001?').click();
    await expect(lastTurn()).toContainText('£96.95');
  });

  await test.step('import', async () => {
    await importTakings(MARCH, () => app.chooseInSourceMenu(/Open a database or spreadsheet/));
    await expect(button(/^Source: takings/)).toBeVisible();
    await expect(app.page.getByRole('group', { name: 'Suggested questions' })).toContainText('by town');
  });

  await test.step('ask and follow up', async () => {
    model.reply('SELECT product, sum(total) AS total FROM takings GROUP BY product');
    const turn = await app.ask('What is the total by product?');
    await expect(turn.getByRole('row', { name: 'Sourdough' })).toContainText('£37.50');
    await expect(turn.getByRole('img', { name: /bar chart/ })).toBeVisible();
    await app.review('answer');

    model.reply("SELECT product, sum(total) AS total FROM takings WHERE town = 'Leeds' GROUP BY product");
    await expect((await app.ask('only Leeds')).getByRole('row', { name: 'Sourdough' })).toContainText('£12.50');
  });

  await test.step('correct', async () => {
    model.reply("SELECT product, sum(total) AS total FROM takings WHERE town = 'York' GROUP BY product");
    await lastTurn().getByRole('button', { name: 'This is wrong' }).click();
    await app.page.getByRole('menuitem', { name: 'Reword the question' }).click();
    await app.page.getByLabel('Edit the question').fill('What is the total by product in York?');
    await button('Ask again').click();
    await expect(lastTurn().getByRole('row', { name: 'Sourdough' })).toContainText('£25.00');
    await expect(app.page.getByRole('article')).toHaveCount(2);
  });

  await test.step('save and pin', async () => {
    for (const name of ['Save', 'Pin']) {
      await lastTurn().getByRole('button', { name, exact: true }).click();
      await app.page.getByRole('dialog').getByRole('button', { name, exact: true }).click();
      await expect(app.page.getByRole('dialog')).toBeHidden();
    }
  });

  await test.step('restart: old answers keep their rows, and the saved question needs no model', async () => {
    await app.restart();
    model.reply({ fault: 'error' });
    await expect(lastTurn().getByRole('row', { name: 'Rye loaf' })).toContainText('£4.80');
    await importTakings([...MARCH, ...LATER], () => app.chooseInSourceMenu(/Add a newer export/));
    const turn = await app.ask('What is the total by product in Leeds?');
    await expect(turn).toContainText('Saved question');
    await expect(turn.getByRole('row', { name: 'Sourdough' })).toContainText('£18.75');
  });

  await test.step('refresh', async () => {
    await app.open('What is the total by product?');
    await expect(lastTurn().getByRole('row', { name: 'Rye loaf' })).toContainText('£4.80');
    await lastTurn().getByRole('button', { name: 'Refresh' }).click();
    await expect(lastTurn().getByRole('row', { name: 'Rye loaf' })).toContainText('£100.80');

    await app.open('Board');
    await button(/^Options for What is the total by product in York/).click();
    await app.page.getByRole('menuitem', { name: 'Table' }).click();
    await expect(tiles().getByRole('row', { name: 'Rye loaf' })).toContainText('£100.80');
    expect(model.requests).toEqual([]);
  });

  await test.step('export', async () => {
    await app.open('Chat');
    await lastTurn().getByRole('button', { name: 'Export' }).click();
    const csv = await app.savedFile(() => app.page.getByRole('menuitem', { name: 'CSV' }).click());
    const [, ...rows] = String(csv).trim().split('\r\n');
    expect(rows.toSorted()).toEqual(['Croissant,3.6', 'Rye loaf,100.8', 'Sourdough,25']);
  });
});
