import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { app, clipboard, dialog } from 'electron';
import type { CommandName } from '../../shared/commands.ts';
import { errorInfo } from '../../shared/errors.ts';
import type { App } from '../app/app.ts';
import { homeFolder } from '../app/home.ts';
import { log, logFailure } from '../app/log.ts';
import { confinePage, registerScheme } from './confinement.ts';
import { desktopHost } from './desktop-host.ts';
import { filesAmong } from './file-arguments.ts';
import { installMenu } from './menu.ts';
import { linkPage, type PageLink } from './page-link.ts';
import { openWindow } from './window.ts';

const CLOSING_LIMIT_MS = 8000;

const home = homeFolder(process.env);
let link: PageLink | undefined;

/** Brings the window forward. On macOS the app outlives it, so it may need opening again. */
function showPage(shoptalk: App): PageLink {
  if (!link || link.window.isDestroyed()) link = linkPage(shoptalk, openWindow(home));
  if (link.window.isMinimized()) link.window.restore();
  link.window.focus();
  return link;
}

async function runCommand(shoptalk: App, command: CommandName): Promise<void> {
  // Done here, since diagnostics are most wanted when the page is broken.
  if (command === 'copy-diagnostics') return clipboard.writeText(await shoptalk.call('system:diagnostics', {}));
  showPage(shoptalk).tell({ kind: 'command', command });
}

function closeOnQuit(shoptalk: App): void {
  // Without a listener, Electron shows a late error in a dialog that holds up the exit for ever. It is still logged.
  app.once('before-quit', () => process.on('uncaughtException', () => {}));
  let closed: Promise<void> | undefined;
  // Not `once`, or a second Quit would cut the closing short.
  app.on('will-quit', (event) => {
    event.preventDefault();
    closed ??= shoptalk.close().catch((error) => logFailure(home, 'closing', error));
    void Promise.race([closed, sleep(CLOSING_LIMIT_MS)]).then(() => app.exit());
  });
}

async function start(): Promise<App> {
  // Loaded only now, so that a second instance hands its files over at once.
  const [{ createApp }] = await Promise.all([import('../app/app.ts'), app.whenReady()]);
  log(home, `started ${app.getVersion()} in a window`);
  confinePage();
  const shoptalk = createApp(desktopHost(home));
  installMenu(shoptalk.parts.host, (command) => void runCommand(shoptalk, command));
  app.on('activate', () => showPage(shoptalk));
  app.on('window-all-closed', () => process.platform === 'darwin' || app.quit());
  closeOnQuit(shoptalk);
  return shoptalk;
}

function failToStart(error: unknown): void {
  logFailure(home, 'starting', error);
  dialog.showErrorBox('Shoptalk could not start', errorInfo(error).message);
  app.exit(1);
}

// Chromium's files lie in the home folder too, which also makes it one instance for each home.
const windowFolder = join(home, 'window');
mkdirSync(windowFolder, { recursive: true, mode: 0o700 });
app.setPath('userData', windowFolder);

const files = filesAmong(process.argv.slice(1));
if (app.requestSingleInstanceLock({ files })) {
  registerScheme();
  process.on('uncaughtExceptionMonitor', (error) => logFailure(home, 'the app', error));
  const started = start();
  const open = (paths: string[]) =>
    started.then((shoptalk) => {
      const page = showPage(shoptalk);
      if (paths.length > 0) page.tell({ kind: 'open-files', paths });
    });
  open(files).catch(failToStart);
  app.on('second-instance', (_event, _argv, _folder, data) => void open((data as { files: string[] }).files));
  app.on('open-file', (event, path) => {
    event.preventDefault();
    void open([path]);
  });
} else {
  app.exit();
}
