import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { connect } from '../../../../test/support/served-app.ts';
import { createApp, type App } from '../../app/app.ts';
import { nodeHost } from '../node-host.ts';
import { startServer } from './server.ts';

let home: string;
let app: App;
let server: Awaited<ReturnType<typeof startServer>>;

beforeEach(async () => {
  home = mkdtempSync(join(tmpdir(), 'shoptalk serve é '));
  app = createApp(nodeHost({ SHOPTALK_HOME: home }));
  server = await startServer(app, 0);
});

afterEach(async () => {
  await server.close();
  await app.close();
  rmSync(home, { recursive: true });
});

const route = (path: string, query = '') => server.url.replace('/?', `${path}?${query}&`);

async function statusOf(url: string, headers = {}) {
  const [response] = await once(get(url, { headers }), 'response');
  return response.resume().statusCode;
}

async function upload(name: string, body: Buffer | string): Promise<string> {
  return (await fetch(route('/api/upload', new URLSearchParams({ name }).toString()), { method: 'POST', body })).json();
}

test('the page, uploads and downloads need the token of this launch', async () => {
  const other = await startServer(app, 0);
  await other.close();
  for (const path of ['/', '/api/upload', '/api/download']) {
    const bare = new URL(path, server.url).href;
    expect(await statusOf(bare)).toBe(401);
    expect(await statusOf(bare + new URL(other.url).search)).toBe(401);
  }
});

test('another Host or Origin is refused, even with the token', async () => {
  expect(await statusOf(server.url, { host: 'shop.example' })).toBe(403);
  expect(await statusOf(server.url, { origin: 'https://shop.example' })).toBe(403);
  expect(await statusOf(server.url, { origin: 'http://127.0.0.1:1' })).toBe(403);
  expect(await statusOf(server.url, { origin: 'null' })).toBe(403);
});

test('the socket has the same checks', async () => {
  const refusal = async (url: string, options = {}) => (await once(new WebSocket(url, options), 'error'))[0].message;
  expect(await refusal(new URL('/api/socket', server.url).href)).toMatch('401');
  expect(await refusal(route('/api/socket'), { origin: 'https://shop.example' })).toMatch('403');
});

test('only the built page is served from the disk', async () => {
  for (const path of ['/assets/..%2F..%2F..%2Fpackage.json', '/assets/..%5Cindex.html', '/package.json']) {
    expect(await statusOf(route(path))).toBe(404);
  }
});

test('a wrong call fails with its code, and the socket goes on working', async () => {
  const { call } = await connect(server.url);
  await expect(call('constructor', {})).rejects.toMatchObject({ code: 'bad-call' });
  await expect(call('sources:remove', { sourceId: 7 })).rejects.toMatchObject({ code: 'bad-call' });
  expect(await call('sources:list', undefined)).toContainEqual(expect.objectContaining({ name: 'shop' }));
});

test('an upload keeps its name, stays in its folder, and goes when the server stops', async () => {
  expect(basename(await upload('März 2026.csv', 'a\n1\n'))).toBe('März 2026.csv');
  for (const name of ['../../x.csv', '..', '']) {
    expect(dirname(dirname(await upload(name, '')))).toBe(join(home, 'uploads'));
  }
  await server.close();
  expect(readdirSync(join(home, 'uploads'))).toEqual([]);
});

test('an uploaded database lasts as long as its source', async () => {
  const path = await upload('till.db', new Database().exec('CREATE TABLE sales (total)').serialize());
  const { id } = await app.call('sources:open', { target: path });
  await server.close();
  server = await startServer(app, 0);
  expect(existsSync(path)).toBe(true);
  await app.call('sources:remove', { sourceId: id });
  await expect.poll(() => existsSync(path)).toBe(false);
});

test('a download is sent once', async () => {
  const { id, path } = await (await fetch(route('/api/download', 'name=rows.csv'), { method: 'POST' })).json();
  writeFileSync(path, 'total\n96.95\n');
  expect(await (await fetch(route('/api/download', `id=${id}`))).text()).toBe('total\n96.95\n');
  expect(await statusOf(route('/api/download', `id=${id}`))).toBe(404);
  await expect.poll(() => existsSync(path)).toBe(false);
});

test('a port that is taken is named', async () => {
  const { port } = new URL(server.url);
  await expect(startServer(app, Number(port))).rejects.toThrow(`Port ${port} cannot be used`);
});
