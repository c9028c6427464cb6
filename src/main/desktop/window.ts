import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app, BrowserWindow, Menu, nativeTheme, screen, type ContextMenuParams } from 'electron';
import { builtFolder } from '../app/built-folder.ts';
import { log, logFailure } from '../app/log.ts';
import { PAGE_URL } from './confinement.ts';
import { fitToScreen, readWindowState, type WindowState } from './window-state.ts';

/** A page that crashes this soon after loading would only crash again. */
const RELOAD_AFTER_MS = 10_000;

function showTextMenu({ isEditable, selectionText }: ContextMenuParams): void {
  if (!isEditable && !selectionText) return;
  const roles = isEditable ? (['cut', 'copy', 'paste', 'selectAll'] as const) : (['copy'] as const);
  Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup();
}

export function openWindow(home: string): BrowserWindow {
  const stateFile = join(app.getPath('userData'), 'window-state.json');
  const remembered = readWindowState(stateFile);
  const display = remembered ? screen.getDisplayMatching(remembered.bounds) : screen.getPrimaryDisplay();
  const window = new BrowserWindow({
    ...fitToScreen(remembered?.bounds, display.workArea),
    minWidth: 760,
    minHeight: 520,
    title: app.name,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#191a1a' : '#fcfcfb',
    webPreferences: {
      preload: join(builtFolder, 'preload', 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  if (remembered?.maximized) window.maximize();

  window.on('close', () => {
    const state: WindowState = { bounds: window.getNormalBounds(), maximized: window.isMaximized() };
    try {
      writeFileSync(stateFile, JSON.stringify(state));
    } catch (error) {
      logFailure(home, 'saving the window state', error);
    }
  });
  window.webContents.on('context-menu', (_event, parameters) => showTextMenu(parameters));

  let loadedAt = Date.now();
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    log(home, `the page ended: ${reason}`);
    if (Date.now() - loadedAt < RELOAD_AFTER_MS) return;
    loadedAt = Date.now();
    window.reload();
  });

  window.loadURL(PAGE_URL).catch((error) => logFailure(home, 'loading the page', error));
  return window;
}
