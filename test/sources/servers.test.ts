import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createApp } from '../../src/main/app/app.ts';
import { openSource } from '../../src/main/cli/open-source.ts';
import { freePort } from '../../src/main/models/runner/free-port.ts';
import { parseConnectionString } from '../../src/main/sources/servers/connection-string.ts';
import { startPostgres, TEST_PASSWORD, type DatabaseServer } from '../support/database-servers.ts';
import { sourceApp } from './source-app.ts';

const app = sourceApp();
const certificate = join(app.folder, 'certificate.pem');
let server: DatabaseServer;

beforeAll(async () => {
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout - -subj /CN=localhost'.split(' ');
  const key = execFileSync('openssl', [...request, '-out', certificate], { encoding: 'utf8', stdio: 'pipe' });
  server = await startPostgres({ key, certificate: readFileSync(certificate, 'utf8') });
  await server.admin(`
    CREATE TABLE open (a int, b int); CREATE TABLE closed (a int);
    CREATE USER clerk PASSWORD 'x'; GRANT SELECT (a) ON open TO clerk; CREATE USER stranger PASSWORD 'x';
    REVOKE CONNECT ON DATABASE postgres FROM PUBLIC; GRANT CONNECT ON DATABASE postgres TO clerk`);
});

afterAll(async () => {
  await app.remove();
  await server.stop();
});

const login = (user: string) => server.url.replace(`owner:${TEST_PASSWORD}`, `${user}:x`);
const testing = (url: string) => app.call('servers:test', parseConnectionString(url));

test.each<[string, () => string]>([
  ['bad-password', () => login('owner')],
  ['password-needed', () => server.url.replace(`:${TEST_PASSWORD}`, '')],
  ['bad-database', () => `${server.url}_typo`],
  ['no-rights', () => login('stranger')],
  ['bad-certificate', () => `${server.url}?sslmode=require`],
  ['bad-certificate', () => `${server.url}?sslrootcert=${certificate}.absent`],
])('%s gets its own advice', async (code, url) => {
  await expect(testing(url())).rejects.toMatchObject({ code });
});

test.each(['postgresql', 'mysql', 'sqlserver', 'trino'])('a wrong %s port is named', async (scheme) => {
  const port = await freePort();
  await expect(testing(`${scheme}://ann@127.0.0.1:${port}/sales`)).rejects.toThrow(
    `Nothing is listening on port ${port}`,
  );
});

test("a certificate has to be signed by a known authority, and for the server's name", async () => {
  const url = `${server.url}?sslrootcert=${certificate}`;
  await expect(testing(url)).rejects.toThrow('not issued for 127.0.0.1');
  const source = await app.open(url.replace('127.0.0.1', 'localhost'));
  expect(await source.probe('SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()')).toEqual([[true]]);
  expect(await testing(`${server.url}?sslmode=no-verify`)).toEqual({ tables: 2 });
});

test('the catalog holds only what the user may read', async () => {
  const { tables } = await (await app.open(login('clerk'))).catalog(60_000);
  expect(tables).toMatchObject([{ name: 'open', rows: 0, columns: [{ name: 'a' }] }]);
});

test('without a keychain the password is asked for again, and is written nowhere', async () => {
  const { info } = await app.open(server.url);
  const form = await app.call('servers:form', { sourceId: info.id });
  const files = readdirSync(app.host.home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const written = files.map((file) => readFileSync(join(file.parentPath, file.name), 'latin1'));
  const shown = [
    await app.call('sources:list', undefined),
    form,
    await app.call('servers:parse', { text: server.url }),
  ];
  expect(written.join() + JSON.stringify(shown)).not.toContain(TEST_PASSWORD);

  const later = createApp(app.host);
  await expect(later.call('sources:open', { target: info.name })).rejects.toMatchObject({ code: 'password-needed' });
  await later.call('servers:connect', { sourceId: info.id, settings: form.saved!.settings, password: TEST_PASSWORD });
  expect(await (await later.parts.sources.get(info.id)).probe('SELECT 1')).toEqual([[1]]);
  await later.close();
});

test('a command without a terminal takes the password from the environment, or says to', async () => {
  const url = server.url.replace(`:${TEST_PASSWORD}`, '');
  const fresh = sourceApp();
  await expect(openSource(fresh, url)).rejects.toThrow('set SHOPTALK_DB_PASSWORD');
  fresh.host.env.SHOPTALK_DB_PASSWORD = TEST_PASSWORD;
  expect(await openSource(fresh, url).finally(fresh.remove)).toMatchObject({ kind: 'server' });
});

test('with a keychain it is kept there, sent to no other address, and removed with the source', async () => {
  const keychain = new Map<string, string>();
  const other = sourceApp({
    secrets: {
      available: async () => true,
      get: async (key) => keychain.get(key),
      set: async (key, value) => void keychain.set(key, value),
      delete: async (key) => void keychain.delete(key),
    },
  });
  const { id: sourceId } = await other.call('sources:open', { target: server.url });
  const later = createApp(other.host);
  expect(await (await later.parts.sources.get(sourceId)).probe('SELECT 1')).toEqual([[1]]);
  const settings = { ...parseConnectionString(server.url).settings, host: 'localhost' };
  await expect(later.call('servers:test', { sourceId, settings })).rejects.toThrow('needs a user name and a password');
  await later.call('sources:remove', { sourceId });
  expect(keychain.size).toBe(0);
  await later.close();
  await other.remove();
});
