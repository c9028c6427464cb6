import type { BrowserWindow } from 'electron';
import type { IpcChannel, PageMessage } from '../../shared/transport.ts';
import type { App } from '../app/app.ts';
import { replyTo } from '../app/reply.ts';
import { isOurPage } from './confinement.ts';
import { fileDialogs } from './file-dialogs.ts';

const CHANNEL: IpcChannel = 'shoptalk';

export interface PageLink {
  window: BrowserWindow;
  /** Sends a command or files as soon as the page can act on them. */
  tell(message: PageMessage): void;
}

/** Joins a window to the app: its requests in, replies and events out. */
export function linkPage(shoptalk: App, window: BrowserWindow): PageLink {
  const contents = window.webContents;
  const send = (message: PageMessage) => void (contents.isDestroyed() || contents.send(CHANNEL, message));
  const { promise: listening, resolve: startListening } = Promise.withResolvers<void>();

  async function dispatch(name: string, input: unknown): Promise<unknown> {
    if (name === 'window:listening') return startListening();
    const showDialog = fileDialogs.get(name);
    return showDialog ? showDialog(window, input) : shoptalk.dispatch(name, input);
  }

  contents.ipc.on(CHANNEL, ({ senderFrame }, request) => {
    if (senderFrame && isOurPage(senderFrame.url)) void replyTo(request, shoptalk.parts.host.home, dispatch, send);
  });
  window.on(
    'closed',
    shoptalk.subscribe((event) => send({ kind: 'event', event })),
  );
  return { window, tell: (message) => void listening.then(() => send(message)) };
}
