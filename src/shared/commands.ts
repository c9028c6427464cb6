export interface Command {
  label: string;
  menu: 'File' | 'Answer' | 'View' | 'Help';
  /** `Mod` is Cmd on macOS and Ctrl elsewhere. */
  keys?: string;
  /** Used under `serve`, where the browser keeps `keys` for itself. */
  browserKeys?: string;
  /** The menu draws a line above it. */
  startsGroup?: boolean;
}

const table = {
  'new-conversation': { label: 'New conversation', menu: 'File', keys: 'Mod+N', browserKeys: 'Mod+Shift+O' },
  'open-file': { label: 'Open a database or spreadsheet…', menu: 'File', keys: 'Mod+O', startsGroup: true },
  connect: { label: 'Connect to a database server…', menu: 'File' },
  'back-up': { label: 'Back up the workspace…', menu: 'File', startsGroup: true },
  restore: { label: 'Restore a backup…', menu: 'File' },
  print: { label: 'Print…', menu: 'File', keys: 'Mod+P', startsGroup: true },
  'save-pdf': { label: 'Save as PDF…', menu: 'File' },
  settings: { label: 'Settings…', menu: 'File', keys: 'Mod+,', startsGroup: true },
  ask: { label: 'Ask a question', menu: 'Answer', keys: 'Mod+L' },
  'write-sql': { label: 'Write SQL', menu: 'Answer', keys: 'Mod+Shift+L' },
  stop: { label: 'Stop', menu: 'Answer', keys: 'Mod+.' },
  'save-question': { label: 'Save the last question', menu: 'Answer', keys: 'Mod+S', startsGroup: true },
  pin: { label: 'Pin the last answer', menu: 'Answer', keys: 'Mod+D' },
  export: { label: 'Export the last answer…', menu: 'Answer', keys: 'Mod+E' },
  search: { label: 'Search…', menu: 'View', keys: 'Mod+K' },
  'show-chat': { label: 'Chat', menu: 'View', keys: 'Mod+1', startsGroup: true },
  'show-board': { label: 'Board', menu: 'View', keys: 'Mod+2' },
  'show-data': { label: 'Data', menu: 'View', keys: 'Mod+3' },
  'show-saved': { label: 'Saved questions', menu: 'View', keys: 'Mod+4' },
  'show-checks': { label: 'Checks', menu: 'View', keys: 'Mod+5' },
  'show-models': { label: 'Models', menu: 'View', keys: 'Mod+6' },
  'toggle-sidebar': { label: 'Show or hide the sidebar', menu: 'View', keys: 'Mod+B', startsGroup: true },
  shortcuts: { label: 'Keyboard shortcuts', menu: 'Help', keys: 'Mod+/' },
  'copy-diagnostics': { label: 'Copy diagnostics', menu: 'Help' },
} satisfies Record<string, Command>;

export type CommandName = keyof typeof table;

/** The one table behind the native menus, the key handler and the hints on screen. */
export const commands: Record<CommandName, Command> = table;

export const commandNames = Object.keys(table) as CommandName[];
