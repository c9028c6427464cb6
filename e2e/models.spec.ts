import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startRegistry } from '../test/models/registry.ts';
import { expect, test } from './fixtures.ts';

test.describe('with no model', () => {
  test.use({ modelOptions: { models: [] } });

  test('the first run downloads the recommended model, and then answers', async ({ app, model }) => {
    const card = app.page.getByRole('region', { name: 'Get a model' });
    await expect(card).toContainText('One step left');
    await app.review('models-first-run');
    await card.getByRole('button', { name: /^Download \([\d.]+ GB\)/ }).click();
    await expect(card).toContainText(/of 200 MB · \d+ MB\/s · \d+ s left/);
    await expect(card).toBeHidden();
    model.reply('Paris.');
    await expect(await app.ask('What is the capital of France?')).toContainText('Paris');
  });
});

test.describe('with several models', () => {
  test.use({ modelOptions: { models: { small: 1e8, other: 2e8, huge: 1e13, 'far:cloud': 300 } } });

  test('models are switched, cooled, confirmed and deleted', async ({ app, model }) => {
    const { page } = app;
    const row = (name: string) => page.getByRole('listitem', { name, exact: true });
    const status = page.getByRole('button', { name: /^Model:/ });
    await app.open('Models');
    await expect(row('small')).toContainText('In use');
    await app.review('models');

    await row('other').getByRole('button', { name: 'More for other' }).click();
    await page.getByRole('menuitem', { name: 'Load and use' }).click();
    await expect(status).toContainText('other · 200 MB');
    await status.click();
    await app.review('models-status');
    await page.getByRole('button', { name: 'Cool down now' }).click();
    await expect(status).toContainText('other · not loaded');
    expect(model.loaded.size).toBe(0);
    await page.keyboard.press('Escape');

    await row('huge').getByRole('button', { name: 'Use' }).click();
    await expect(page.getByRole('dialog')).toContainText('too large for this computer');
    await page.getByRole('button', { name: 'Cancel' }).click();
    await row('huge').getByRole('button', { name: 'More for huge' }).click();
    await page.getByRole('menuitem', { name: 'Delete…' }).click();
    await page.getByRole('button', { name: 'Delete' }).click();
    await expect(row('huge')).toBeHidden();

    await page.getByRole('tab', { name: 'Cooling' }).click();
    await page.getByRole('radio', { name: 'Cool' }).click();
    await expect(status).toContainText('Cool');
    await page.getByText('Adjust').click();
    await expect(page.getByLabel('Context size')).toHaveValue('4096');
    await page.getByLabel('Context size').selectOption('8192');
    await expect(page.getByRole('button', { name: 'Undo my adjustments' })).toBeVisible();
    await app.review('models-cooling');
  });

  test('a cloud model needs consent, and keeps a badge', async ({ app, model }) => {
    await app.open('Models');
    await app.page.getByRole('listitem', { name: 'far:cloud' }).getByRole('button', { name: 'Use' }).click();
    await expect(app.page.getByRole('contentinfo')).toContainText('Needs your consent');
    expect(model.warmUps.filter(({ body }) => body.model === 'far:cloud')).toEqual([]);
    await app.review('models-consent');
    await app.page.getByRole('button', { name: 'Allow sending' }).click();
    await expect(app.page.getByRole('button', { name: 'Stop sending' })).toBeVisible();
    await app.restart();
    await expect(app.page.getByRole('contentinfo')).toContainText('Sends data to ollama.com');
  });

  test('models are tested side by side', async ({ app, model }) => {
    // No count in the sample can equal this by chance.
    model.reply('SELECT COUNT(*) + 0.5 FROM customers');
    await app.open('Models');
    await app.page.getByRole('tab', { name: 'Test on my data' }).click();
    await app.page.getByRole('checkbox', { name: 'other' }).check();
    await app.page.getByRole('button', { name: 'Run the test' }).click();
    await expect(app.page.getByRole('row', { name: /small/ })).toContainText(/(?<!\d)0 of \d+.*100 MB/);
    await expect(app.page.getByRole('row', { name: /other/ })).toContainText(/(?<!\d)0 of \d+.*200 MB/);
    await app.review('models-test');
  });
});

test.describe('with the app’s own runner', () => {
  test.use({ env: { LLM_API_URL: '' } });

  test('a download is paused and resumed, a wrong file is refused, and another server is chosen', async ({
    app,
    model,
  }) => {
    const { page } = app;
    const registry = await startRegistry(randomBytes(4e6));
    try {
      registry.cut = { share: 0.5, how: 'stall' };
      await app.open('Models');
      await page.getByLabel('Name or address').fill(registry.model);
      await page.keyboard.press('Enter');
      const download = page.getByRole('group', { name: /^Download of/ });
      await expect(download).toContainText('2 MB of 4 MB');
      await download.getByRole('button', { name: 'Pause' }).click();
      await expect(download).toContainText('Paused at 2 MB');
      await app.review('models-download');
      registry.cut = null;
      await download.getByRole('button', { name: 'Resume' }).click();
      await expect(page.getByRole('listitem', { name: registry.model })).toContainText('4 MB on disk');
    } finally {
      registry.close();
    }

    const file = join(app.folder, 'page.gguf');
    writeFileSync(file, '<html>Sign in to download this model</html>');
    await app.chooseFiles([file], () => page.getByRole('button', { name: 'Add a model file…' }).click());
    await expect(page.getByRole('status', { name: 'Notifications' })).toContainText('page.gguf is not a model file');

    await page.getByRole('tab', { name: 'Server' }).click();
    await page.getByLabel('Address').fill(model.url);
    await page.getByRole('button', { name: 'Connect', exact: true }).click();
    await expect(page.getByRole('button', { name: /^Model:/ })).toContainText('scripted');
    await app.review('models-server');
  });
});
