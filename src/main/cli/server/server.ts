import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, STATUS_CODES, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocketServer, type WebSocket } from 'ws';
import { errorInfo, ShoptalkError } from '../../../shared/errors.ts';
import type { PageMessage } from '../../../shared/transport.ts';
import type { App } from '../../app/app.ts';
import { pageFile, SECURITY_HEADERS } from '../../app/page-files.ts';
import { replyTo } from '../../app/reply.ts';
import { admit } from './admission.ts';
import { createDownloads } from './downloads.ts';
import { createUploads } from './uploads.ts';

const STATUSES: Record<string, number> = { unauthorized: 401, forbidden: 403, 'not-found': 404 };
const statusOf = (error: unknown) => STATUSES[errorInfo(error).code] ?? 500;
const notFound = () => new ShoptalkError('not-found', 'There is nothing at this address.');

function sendJson(response: ServerResponse, status: number, value: unknown): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));
}

/** Calls and events share one socket: they stay in order, and Stop never queues behind a browser's six connections. */
function connectPage(app: App, socket: WebSocket): void {
  const send = (message: PageMessage) => socket.send(JSON.stringify(message));
  socket.on(
    'close',
    app.subscribe((event) => send({ kind: 'event', event })),
  );
  socket.on('error', () => socket.terminate());
  socket.on('message', (data) => {
    try {
      void replyTo(JSON.parse(String(data)), app.parts.host.home, app.dispatch, send);
    } catch {
      socket.close(1007, 'Requests are JSON.');
    }
  });
}

/** Serves the page and its calls on loopback. Port 0 takes any that is free. */
export async function startServer(app: App, port: number): Promise<{ url: string; close(): Promise<void> }> {
  const token = randomBytes(24).toString('base64url');
  const uploads = await createUploads(app);
  const downloads = createDownloads(app.parts.host.home);
  const sockets = new WebSocketServer({ noServer: true });

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname, searchParams } = admit(request, token);
    const name = searchParams.get('name') ?? '';
    switch (`${request.method} ${pathname}`) {
      case 'POST /api/upload':
        return sendJson(response, 200, await uploads.receive(name, request));
      case 'POST /api/download':
        return sendJson(response, 200, await downloads.reserve(name));
      case 'GET /api/download':
        return downloads.send(searchParams.get('id') ?? '', response);
    }
    const file = await pageFile(pathname);
    if (!file) throw notFound();
    response.writeHead(200, file.headers).end(file.body);
  }

  // A model file can take longer to upload than Node's five minutes.
  const server = createServer({ requestTimeout: 0 }, (request, response) => {
    response.setHeaders(new Map(Object.entries({ ...SECURITY_HEADERS, 'cache-control': 'no-store' })));
    respond(request, response).catch((error) =>
      response.headersSent ? response.destroy() : sendJson(response, statusOf(error), errorInfo(error)),
    );
  });
  server.on('upgrade', (request, connection, head) => {
    try {
      if (admit(request, token).pathname !== '/api/socket') throw notFound();
      sockets.handleUpgrade(request, connection, head, (socket) => connectPage(app, socket));
    } catch (error) {
      const status = statusOf(error);
      connection.on('error', () => connection.destroy()).end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n\r\n`);
    }
  });

  async function close(): Promise<void> {
    sockets.clients.forEach((socket) => socket.terminate());
    server.close().closeAllConnections();
    await Promise.all([uploads.close(), downloads.close()]);
  }

  await once(server.listen(port, '127.0.0.1'), 'listening').catch(async (error: NodeJS.ErrnoException) => {
    await close();
    throw new ShoptalkError(
      'port-taken',
      `Port ${port} cannot be used (${error.code}). Leave --port out for a free one.`,
    );
  });
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`, close };
}
