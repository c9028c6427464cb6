import { writeFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { dialog, type BrowserWindow } from 'electron';
import { z } from 'zod';
import { plainFileName } from '../app/file-name.ts';
import { filePickSchema } from '../../shared/system.ts';

const namedSchema = z.object({ name: z.string() });

async function pickFiles(window: BrowserWindow, input: unknown): Promise<string[]> {
  const { title, extensions, multiple } = filePickSchema.parse(input);
  const { filePaths } = await dialog.showOpenDialog(window, {
    title,
    properties: multiple ? ['openFile', 'multiSelections'] : ['openFile'],
    filters: extensions && [
      { name: 'Supported files', extensions },
      { name: 'All files', extensions: ['*'] },
    ],
  });
  return filePaths;
}

async function pickDestination(window: BrowserWindow, input: unknown): Promise<string | null> {
  const name = plainFileName(namedSchema.parse(input).name);
  const extension = extname(name).slice(1);
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    defaultPath: name,
    filters: extension ? [{ name: extension.toUpperCase(), extensions: [extension] }] : [],
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  });
  return canceled ? null : filePath;
}

async function savePdf(window: BrowserWindow, input: unknown): Promise<void> {
  const path = await pickDestination(window, input);
  if (path === null) return;
  await writeFile(path, await window.webContents.printToPDF({ pageSize: 'A4', printBackground: true }));
}

/** The requests that need a window, and so are not among the app's calls. */
export const fileDialogs = new Map<string, (window: BrowserWindow, input: unknown) => Promise<unknown>>([
  ['window:pick-files', pickFiles],
  ['window:pick-destination', pickDestination],
  ['window:save-pdf', savePdf],
]);
