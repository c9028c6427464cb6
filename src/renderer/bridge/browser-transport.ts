import { ShoptalkError, type ErrorInfo } from '../../shared/errors.ts';
import type { FilePick } from '../../shared/system.ts';
import type { Page, Transport } from './transport.ts';

const disconnected = () =>
  new ShoptalkError(
    'disconnected',
    'Shoptalk is no longer running. Start it again and open the address that it prints.',
  );

function apiUrl(route: string, parameters: Record<string, string> = {}): string {
  const token = new URLSearchParams(location.search).get('token') ?? '';
  return `/api/${route}?${new URLSearchParams({ ...parameters, token })}`;
}

async function post<Output>(route: string, name: string, body?: File): Promise<Output> {
  const response = await fetch(apiUrl(route, { name }), { method: 'POST', body }).catch(() => {
    throw body
      ? new ShoptalkError('upload-failed', `${name} could not be read. Check that it is a file and not a folder.`)
      : disconnected();
  });
  if (response.ok) return response.json();
  const { code, message }: ErrorInfo = await response.json();
  throw new ShoptalkError(code, message);
}

function chooseFiles({ extensions = [], multiple = false }: FilePick): Promise<File[]> {
  const accept = extensions.map((extension) => `.${extension}`).join();
  const input = Object.assign(document.createElement('input'), { type: 'file', accept, multiple });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

const upload = (files: File[]) => Promise.all(files.map((file) => post<string>('upload', file.name, file)));

export function browserTransport(page: Page): Transport {
  let connection: Promise<WebSocket> | undefined = connect();

  function connect(): Promise<WebSocket> {
    const socket = new WebSocket(`ws://${location.host}${apiUrl('socket')}`);
    socket.onmessage = ({ data }) => page.receive(JSON.parse(data));
    socket.onclose = () => {
      connection = undefined;
      page.abandonRequests(disconnected());
    };
    return new Promise((resolve) => (socket.onopen = () => resolve(socket)));
  }

  return {
    desktop: false,
    send: (request) => void (connection ??= connect()).then((socket) => socket.send(JSON.stringify(request))),
    pickFiles: async (pick) => upload(await chooseFiles(pick)),
    pathsOf: upload,
    async saveFile(name, write) {
      const { id, path } = await post<{ id: string; path: string }>('download', name);
      await write(path);
      Object.assign(document.createElement('a'), { href: apiUrl('download', { id }), download: name }).click();
      return true;
    },
    savePdf: async () => window.print(),
  };
}
