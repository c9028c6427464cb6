import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { commandNames } from '../src/shared/commands.ts';
import { expect, test } from './fixtures.ts';

test('the page is sandboxed, has no Node, and reaches nothing but the app', async ({ app, model }) => {
  const preferences = await app.electron.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
  expect(await app.page.evaluate(() => [typeof require, typeof process])).toEqual(['undefined', 'undefined']);

  expect(await app.page.evaluate((url) => fetch(url, { mode: 'no-cors' }).then(Boolean, () => false), model.url)).toBe(
    false,
  );
  await expect.poll(() => app.faults.join()).toMatch('Content Security Policy');

  expect(await app.page.evaluate((url) => window.open(url), model.url)).toBeNull();
  const isPrevented = app.electron.evaluate(({ BrowserWindow }, url) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    void webContents.executeJavaScript(`location.href = ${JSON.stringify(url)}`);
    return new Promise((resolve) => webContents.once('will-navigate', (event) => resolve(event.defaultPrevented)));
  }, model.url);
  expect(await isPrevented).toBe(true);
  app.faults.length = 0;
});

test('the menus hold every command, and run them', async ({ app }) => {
  const choose = (id: string) =>
    app.electron.evaluate(({ Menu }, id) => Menu.getApplicationMenu().getMenuItemById(id).click(), id);
  const missing = await app.electron.evaluate(
    ({ Menu }, names) => names.filter((name) => !Menu.getApplicationMenu().getMenuItemById(name)),
    commandNames,
  );
  expect(missing).toEqual([]);

  await choose('show-board');
  await expect(app.page.getByRole('heading', { level: 1 })).toHaveText(/Board/);

  await choose('copy-diagnostics');
  await expect
    .poll(() => app.electron.evaluate(({ clipboard }) => clipboard.readText()))
    .toMatch(/^Shoptalk: .* on Electron/);

  const pdf = await app.savedFile(() => choose('save-pdf'));
  expect(pdf.toString('latin1', 0, 5)).toBe('%PDF-');

  const said = app.electron.evaluate(({ dialog, Menu }) => {
    return new Promise((resolve) => {
      dialog.showMessageBox = async ({ message }) => resolve(message);
      Menu.getApplicationMenu().getMenuItemById('check-for-updates').click();
    });
  });
  expect(await said).toBe('This copy cannot update itself.');
});

test('the window comes back as it was left', async ({ app }) => {
  const bounds = () => app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds());
  await app.electron.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].setBounds({ x: 40, y: 60, width: 900, height: 600 }),
  );
  await expect.poll(bounds).toMatchObject({ width: 900 });
  const left = await bounds();
  await app.restart();
  expect(await bounds()).toEqual(left);
});

test('quitting ends the app and clears up, even when asked for twice or when something throws', async ({
  app,
  home,
}) => {
  await app.ask('SELECT 1', 'SQL');
  await app.electron.evaluate(({ app: desktop }) => {
    desktop.once('will-quit', () =>
      setImmediate(() => {
        desktop.quit();
        throw new Error('Too late');
      }),
    );
  });
  await app.close();
  expect(readdirSync(join(home, 'results'))).toEqual([]);
  await app.start();
});

test('a file opened while the app runs goes to the window that is there', async ({ app }) => {
  new Database(join(app.folder, 'Café till.sqlite')).exec('CREATE TABLE sales (total)').close();
  const env = await app.electron.evaluate(() => ({ ...process.env }));
  const executable = await app.electron.evaluate(() => process.execPath);
  const second = spawn(executable, ['--no-sandbox', process.cwd(), 'Café till.sqlite'], {
    cwd: app.folder,
    env,
    stdio: 'ignore',
  });
  expect(await once(second, 'exit')).toEqual([0, null]);
  await expect(app.page.getByRole('button', { name: /^Source: Café till/ })).toBeVisible();
  expect(app.electron.windows()).toHaveLength(1);
});
