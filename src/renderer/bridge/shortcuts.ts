import { commandNames, commands, type CommandName } from '../../shared/commands.ts';

const onMac = navigator.userAgent.includes('Macintosh');

function keysOf(name: CommandName): string | undefined {
  const { keys, browserKeys } = commands[name];
  return window.shoptalk ? keys : (browserKeys ?? keys);
}

/** A command's shortcut as this system writes it, such as `⌘K` or `Ctrl+K`. */
export function shortcutLabel(name: CommandName): string | undefined {
  const keys = keysOf(name);
  return onMac ? keys?.replace('Mod+Shift+', '⇧⌘').replace('Mod+', '⌘') : keys?.replace('Mod', 'Ctrl');
}

export function commandOf(event: KeyboardEvent): CommandName | undefined {
  if (!(onMac ? event.metaKey : event.ctrlKey) || event.altKey || event.defaultPrevented) return undefined;
  const key = event.key.toUpperCase();
  // Some layouts need Shift to type a digit or a slash, so it counts only beside a letter.
  const shift = event.shiftKey && /^[A-Z]$/.test(key) ? 'Shift+' : '';
  return commandNames.find((name) => keysOf(name) === `Mod+${shift}${key}`);
}
