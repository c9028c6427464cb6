import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { build, root } from '../../scripts/setup/checkout.js';
import type { AppEvent, Caller, EventName } from '../../src/shared/contract.ts';
import { ShoptalkError } from '../../src/shared/errors.ts';
import type { PageMessage } from '../../src/shared/transport.ts';

export const BIN = join(root, 'bin', 'shoptalk.js');

/** Talks to a server as its page does. Calls fail as `disconnected` once it has gone. */
export async function connect(url: string) {
  const socket = new WebSocket(url.replace('/?', '/api/socket?'));
  const gone = once(socket, 'close').then(() => Promise.reject(new ShoptalkError('disconnected', 'The app has gone.')));
  await Promise.race([once(socket, 'open'), gone]);
  let lastId = 0;

  function next(isWanted: (message: PageMessage) => boolean): Promise<PageMessage> {
    const { promise, resolve } = Promise.withResolvers<PageMessage>();
    const listener = ({ data }: MessageEvent) => isWanted(JSON.parse(data)) && resolve(JSON.parse(data));
    socket.addEventListener('message', listener);
    return Promise.race([promise, gone]).finally(() => socket.removeEventListener('message', listener));
  }

  async function call(name: string, input: unknown) {
    const id = ++lastId;
    socket.send(JSON.stringify({ id, name, input }));
    const reply = await next((message) => 'id' in message && message.id === id);
    if (reply.kind === 'failure') throw new ShoptalkError(reply.error.code, reply.error.message);
    return reply.kind === 'reply' && reply.output;
  }

  return {
    call: call as Caller,
    nextEvent: (name: EventName, isWanted = (_event: AppEvent) => true) =>
      next((message) => message.kind === 'event' && message.event.name === name && isWanted(message.event)),
  };
}

/** The built app in a process of its own, behind `shoptalk serve`. */
export async function serveApp(env: Record<string, string>, [command = process.execPath, ...args]: string[] = []) {
  await build();
  const child = spawn(command, [...args, BIN, 'serve'], { env: { ...process.env, ...env } });
  let errors = '';
  child.stderr.on('data', (text) => (errors += text));
  const exited = once(child, 'exit');
  const { value: url } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  if (!url) throw new Error(`serve did not start: ${errors}`);
  return {
    ...(await connect(url)),
    url,
    pid: child.pid,
    async end(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}
