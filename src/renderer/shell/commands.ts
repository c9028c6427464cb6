import type { CommandName } from '../../shared/commands.ts';
import { bridge } from '../bridge/bridge.ts';
import { call } from '../bridge/calls.ts';
import { focusBox, stopAsking } from '../chat/asking.ts';
import { askLastAnswer } from '../chat/last-answer.ts';
import { toast, toastError } from '../kit/index.ts';
import { fileName } from '../results/saving.ts';
import { showDialog } from '../state/dialogs.ts';
import { newConversation, showPage, useView } from '../state/view.ts';
import { chooseFiles } from './opening-files.ts';

const actions: Record<CommandName, () => unknown> = {
  'new-conversation': newConversation,
  'open-file': () => chooseFiles(),
  connect: () => showDialog({ name: 'connect' }),
  'back-up': async () => (await import('../settings/backup.tsx')).backUp(),
  restore: () => showDialog({ name: 'restore' }),
  print: () => window.print(),
  'save-pdf': () => bridge.savePdf(fileName(document.querySelector('h1')?.textContent ?? '', 'pdf')),
  settings: () => showPage('settings'),
  ask: () => focusBox('question'),
  'write-sql': () => focusBox('sql'),
  stop: () => stopAsking(),
  'save-question': () => askLastAnswer('save'),
  pin: () => askLastAnswer('pin'),
  export: () => askLastAnswer('export'),
  search: () => showDialog({ name: 'search' }),
  'show-chat': () => showPage('chat'),
  'show-board': () => showPage('board'),
  'show-data': () => showPage('data'),
  'show-saved': () => showPage('saved'),
  'show-checks': () => showPage('checks'),
  'show-models': () => showPage('models'),
  'toggle-sidebar': () => useView.setState(({ sidebar }) => ({ sidebar: !sidebar })),
  shortcuts: () => showDialog({ name: 'shortcuts' }),
  async 'copy-diagnostics'() {
    await navigator.clipboard.writeText(await call('system:diagnostics', {}));
    toast('Copied. It holds no passwords and none of your data.');
  },
};

export async function runCommand(name: CommandName): Promise<void> {
  // A stray shortcut must not throw away a half-filled form.
  if (document.querySelector('.dialog') && name !== 'stop') return;
  try {
    await actions[name]();
  } catch (error) {
    toastError(error);
  }
}
