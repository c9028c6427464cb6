import type { CommandName } from '../../shared/commands.ts';
import type { AppEvent, Caller } from '../../shared/contract.ts';
import { ShoptalkError } from '../../shared/errors.ts';
import type { Bridge } from '../../shared/system.ts';
import type { Preload } from '../../shared/transport.ts';
import { browserTransport } from './browser-transport.ts';
import { desktopTransport } from './desktop-transport.ts';
import { commandOf } from './shortcuts.ts';
import type { Page } from './transport.ts';

declare global {
  interface Window {
    shoptalk?: Preload;
  }
}

function listeners<Value>() {
  const all = new Set<(value: Value) => void>();
  return {
    add(listener: (value: Value) => void) {
      all.add(listener);
      return () => void all.delete(listener);
    },
    tell: (value: Value) => [...all].forEach((listener) => listener(value)),
  };
}

const eventListeners = listeners<AppEvent>();
const commandListeners = listeners<CommandName>();
const fileListeners = listeners<string[]>();
const waiting = new Map<number, { resolve(output: unknown): void; reject(error: Error): void }>();
// Replies meant for the page as it was before a reload must match no new request.
let lastId = Date.now() * 1000;

const page: Page = {
  request: (name, input) =>
    new Promise((resolve, reject) => {
      waiting.set(++lastId, { resolve, reject });
      transport.send({ id: lastId, name, input });
    }),
  receive(message) {
    if (message.kind === 'event') return eventListeners.tell(message.event);
    if (message.kind === 'command') return commandListeners.tell(message.command);
    if (message.kind === 'open-files') return fileListeners.tell(message.paths);
    const request = waiting.get(message.id);
    waiting.delete(message.id);
    if (message.kind === 'reply') request?.resolve(message.output);
    else request?.reject(new ShoptalkError(message.error.code, message.error.message));
  },
  abandonRequests(error) {
    waiting.forEach(({ reject }) => reject(error));
    waiting.clear();
  },
};

const transport = window.shoptalk ? desktopTransport(page, window.shoptalk) : browserTransport(page);

window.addEventListener('keydown', (event) => {
  const command = commandOf(event);
  if (!command) return;
  // This also keeps the native menu from running the command a second time.
  event.preventDefault();
  commandListeners.tell(command);
});

export const bridge: Bridge = {
  ...transport,
  call: page.request as Caller,
  subscribe: (name, listener) => eventListeners.add((event) => event.name === name && listener(event.payload as never)),
  onCommand: commandListeners.add,
  onOpenFiles(listener) {
    if (transport.desktop) void page.request('window:listening', {});
    return fileListeners.add(listener);
  },
};
