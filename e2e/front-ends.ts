import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { _electron, expect, type Browser, type ElectronApplication, type Page } from '@playwright/test';
import { existsSync } from 'node:fs';

/** The built app, started one way or the other. `press` is what makes a file dialog open. */
export interface FrontEnd {
  page: Page;
  electron?: ElectronApplication;
  chooseFiles(paths: string[], press: () => Promise<unknown>): Promise<void>;
  saveFile(path: string, press: () => Promise<unknown>): Promise<void>;
  close(): Promise<void>;
}

export type Env = Record<string, string>;

export async function startInBrowser(browser: Browser, env: Env): Promise<FrontEnd> {
  const server = spawn(process.execPath, ['out/main/cli.js', 'serve'], { env, stdio: ['ignore', 'pipe', 'pipe'] });
  let complaints = '';
  server.stderr.on('data', (text) => (complaints += text));
  const ended = once(server, 'close');
  const context = await browser.newContext({
    locale: 'en-GB',
    viewport: { width: 1280, height: 800 },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const opening = context.newPage();
  const { value: url } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
  if (!url) throw new Error(`serve did not start: ${complaints}`);
  const page = await opening;
  await page.goto(url);
  return {
    page,
    async chooseFiles(paths, press) {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press()]);
      await chooser.setFiles(paths);
    },
    async saveFile(path, press) {
      const [download] = await Promise.all([page.waitForEvent('download'), press()]);
      await download.saveAs(path);
    },
    async close() {
      await context.close();
      server.kill();
      await ended;
    },
  };
}

export async function startOnDesktop(env: Env): Promise<FrontEnd> {
  const electron = await _electron.launch({ args: ['.', '--lang=en-GB'], env: { ...env, LANGUAGE: 'en_GB' } });
  return {
    page: await electron.firstWindow(),
    electron,
    async chooseFiles(paths, press) {
      await electron.evaluate(({ dialog }, filePaths) => {
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths });
      }, paths);
      await press();
    },
    async saveFile(path, press) {
      await electron.evaluate(({ dialog }, filePath) => {
        dialog.showSaveDialog = async () => ({ canceled: false, filePath });
      }, path);
      await press();
      await expect.poll(() => existsSync(path)).toBe(true);
    },
    close: () => electron.close(),
  };
}
