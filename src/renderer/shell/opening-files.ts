import { bridge } from '../bridge/bridge.ts';
import { call } from '../bridge/calls.ts';
import { toastError } from '../kit/index.ts';
import { importModelFile } from '../models/copying.ts';
import { showDialog } from '../state/dialogs.ts';
import { showPage, showSource } from '../state/view.ts';

/** Does what fits each kind of file. Spreadsheets are added to the source named `into`, or make a new one. */
export async function openFiles(chosen: string[] | Promise<string[]>, into?: string): Promise<void> {
  try {
    const [paths, { isSpreadsheet }] = await Promise.all([chosen, import('../../shared/files.ts')]);
    const spreadsheets = paths.filter((path) => into !== undefined || isSpreadsheet(path));
    if (spreadsheets.length > 0) showDialog({ name: 'import', paths: spreadsheets, into });
    for (const path of paths.filter((one) => !spreadsheets.includes(one))) {
      if (/\.gguf$/i.test(path)) {
        showPage('models');
        await importModelFile(path);
      } else {
        showSource((await call('sources:open', { target: path })).id);
      }
    }
  } catch (error) {
    toastError(error);
  }
}

export function chooseFiles(into?: string): Promise<void> {
  return openFiles(
    bridge.pickFiles({ title: into ? `Add files to ${into}` : 'Open a database or spreadsheet', multiple: true }),
    into,
  );
}

/** Points a source at the new place of its file. */
export async function locateFile(sourceId: string): Promise<void> {
  try {
    const [path] = await bridge.pickFiles({ title: 'Find the file' });
    if (path) await call('sources:relocate', { sourceId, path });
  } catch (error) {
    toastError(error);
  }
}
