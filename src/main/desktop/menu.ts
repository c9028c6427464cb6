import { join } from 'node:path';
import { app, Menu, shell, type MenuItemConstructorOptions as Item } from 'electron';
import { commandNames, commands, type Command, type CommandName } from '../../shared/commands.ts';
import type { Host } from '../../shared/host.ts';
import { checkForUpdates } from './updates.ts';

const line: Item = { type: 'separator' };
const roles = (...names: Item['role'][]): Item[] => names.map((role) => ({ role }));

export function installMenu({ home, resources }: Host, run: (command: CommandName) => void): void {
  const onMac = process.platform === 'darwin';

  function item(id: CommandName): Item[] {
    const { label, keys, startsGroup } = commands[id];
    const entry = { id, label, accelerator: keys?.replace('Mod', 'CmdOrCtrl'), click: () => run(id) };
    return startsGroup ? [line, entry] : [entry];
  }
  const itemsOf = (menu: Command['menu']) =>
    commandNames.filter((id) => commands[id].menu === menu && !(onMac && id === 'settings')).flatMap(item);

  const macMenu: Item = {
    role: 'appMenu',
    submenu: [
      { role: 'about' },
      ...item('settings'),
      line,
      ...roles('services', 'hide', 'hideOthers'),
      line,
      { role: 'quit' },
    ],
  };
  const help: Item[] = [
    ...itemsOf('Help'),
    { label: 'Open the data folder', click: () => void shell.openPath(home) },
    line,
    { id: 'check-for-updates', label: 'Check for updates…', click: () => void checkForUpdates(home) },
    { label: 'Licences', visible: !!resources, click: () => void shell.openPath(join(resources ?? '', 'licences')) },
    { role: 'about', visible: !onMac },
  ];
  const zoom = [line, ...roles('resetZoom', 'zoomIn', 'zoomOut'), line, ...roles('togglefullscreen', 'reload')];

  app.setAboutPanelOptions({ applicationName: app.name, applicationVersion: app.getVersion() });
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(onMac ? [macMenu] : []),
      { label: '&File', submenu: [...itemsOf('File'), line, { role: onMac ? 'close' : 'quit' }] },
      { role: 'editMenu' },
      { label: '&Answer', submenu: itemsOf('Answer') },
      { label: '&View', submenu: [...itemsOf('View'), ...zoom, { role: 'toggleDevTools', visible: !resources }] },
      ...(onMac ? roles('windowMenu') : []),
      { role: 'help', submenu: help },
    ]),
  );
}
