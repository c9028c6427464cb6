import { execFile, spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, globSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import mysql from 'mysql2/promise';
import pg from 'pg';
import { installFromConda } from '../../scripts/setup/conda.js';
import { cacheFolder } from '../../scripts/setup/folders.js';
import { findProgram } from '../../scripts/setup/programs.js';
import { freePort } from '../../src/main/models/runner/free-port.ts';
import { TrinoClient } from '../../src/main/sources/engines/trino/trino-client.ts';
import { parseConnectionString } from '../../src/main/sources/servers/connection-string.ts';

/** A private server on a loopback port, with one empty database. */
export interface DatabaseServer {
  /** As a superuser, with the password in it. */
  url: string;
  /** Runs SQL that may write. */
  admin(sql: string): Promise<unknown[][]>;
  stop(): Promise<void>;
}

export const TEST_PASSWORD = 'tall-kettle-41';
const NOBODY = 65_534;
const isRoot = process.getuid?.() === 0;
const run = promisify(execFile);

async function fromConda(prefix: string, spec: string): Promise<string> {
  await installFromConda(prefix, [spec]);
  return prefix;
}

async function postgresFolder(): Promise<string> {
  const initdb = findProgram('initdb') ?? globSync('/usr/lib/postgresql/*/bin/initdb').at(-1);
  if (initdb) return dirname(realpathSync(initdb));
  // PostgreSQL will not run as root, and nobody else can read root's cache.
  return join(await fromConda(join(isRoot ? tmpdir() : cacheFolder(), 'shoptalk-postgresql'), 'postgresql'), 'bin');
}

/** MariaDB where it is installed. conda-forge has only MySQL. */
async function mysqlProgram(): Promise<string> {
  const mariadb = findProgram('mariadbd') ?? globSync('/usr/sbin/mariadbd')[0];
  return mariadb ?? join(await fromConda(join(cacheFolder(), 'mysql'), 'mysql-server'), 'bin', 'mysqld');
}

/** Installs what the servers need, so that no test has to wait for it. */
export async function prepareDatabaseServers(): Promise<void> {
  await postgresFolder();
  await mysqlProgram();
}

type Launch = { command: string; args: string[]; folder: string; stopWith: NodeJS.Signals } & SpawnOptions;

async function launch(
  { command, args, folder, stopWith, ...options }: Launch,
  server: Omit<DatabaseServer, 'stop'>,
  readySql = 'SELECT 1',
) {
  const child = spawn(command, args, { cwd: folder, ...options });
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream?.on('data', (text) => (output = (output + text).slice(-4000)));
  const exited = once(child, 'exit');
  const kill = () => child.kill(stopWith);
  process.on('exit', kill);
  while (!(await server.admin(readySql).catch(() => false))) {
    if (child.exitCode !== null || child.signalCode) throw new Error(`${command} did not start:\n${output}`);
    await sleep(100);
  }
  return {
    ...server,
    async stop() {
      process.off('exit', kill);
      kill();
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export function postgresAdmin(url: string): DatabaseServer['admin'] {
  return async (text) => {
    const client = new pg.Client(url);
    await client.connect();
    const results = await client.query({ text, rowMode: 'array' }).finally(() => client.end());
    return [results].flat().at(-1)?.rows ?? [];
  };
}

/** With `tls`, it also offers encryption with that certificate and key, in PEM. */
export async function startPostgres(tls?: { certificate: string; key: string }): Promise<DatabaseServer> {
  const [bin, port] = [await postgresFolder(), await freePort()];
  const folder = mkdtempSync(join(tmpdir(), 'shoptalk-postgres-'));
  const user = isRoot ? { uid: NOBODY, gid: NOBODY } : {};
  const files = { password: TEST_PASSWORD, ...tls };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text, { mode: 0o600 });
  if (isRoot) for (const name of ['.', ...Object.keys(files)]) chownSync(join(folder, name), NOBODY, NOBODY);
  const init = [
    '-D',
    'data',
    '-U',
    'owner',
    '--pwfile=password',
    '-A',
    'scram-sha-256',
    '-E',
    'UTF8',
    '--no-locale',
    '--no-sync',
  ];
  await run(join(bin, 'initdb'), init, { cwd: folder, ...user });

  const settings = [
    'listen_addresses=127.0.0.1',
    'unix_socket_directories=',
    'fsync=off',
    'timezone=UTC',
    `port=${port}`,
  ];
  if (tls) settings.push('ssl=on', 'ssl_cert_file=../certificate', 'ssl_key_file=../key');
  const args = ['-D', 'data', ...settings.flatMap((setting) => ['-c', setting])];
  const url = `postgresql://owner:${TEST_PASSWORD}@127.0.0.1:${port}/postgres`;
  return launch(
    { command: join(bin, 'postgres'), args, folder, stopWith: 'SIGQUIT', ...user },
    { url, admin: postgresAdmin(url) },
  );
}

export async function startMysql(): Promise<DatabaseServer> {
  const [command, port] = [await mysqlProgram(), await freePort()];
  const folder = mkdtempSync(join(tmpdir(), 'shoptalk-mysql-'));
  const common = ['--no-defaults', `--datadir=${join(folder, 'data')}`, ...(isRoot ? ['--user=root'] : [])];
  if (command.endsWith('mariadbd'))
    await run('mariadb-install-db', [...common, '--skip-test-db', '--skip-name-resolve', '--innodb-log-file-size=8M']);
  else await run(command, [...common, '--initialize-insecure']);

  const init = join(folder, 'init.sql');
  writeFileSync(
    init,
    `CREATE DATABASE store CHARACTER SET utf8mb4;
     CREATE USER 'owner'@'127.0.0.1' IDENTIFIED BY '${TEST_PASSWORD}';
     GRANT ALL ON *.* TO 'owner'@'127.0.0.1' WITH GRANT OPTION;\n`,
  );
  const own = [
    `--port=${port}`,
    '--bind-address=127.0.0.1',
    `--socket=${join(folder, 'socket')}`,
    `--init-file=${init}`,
  ];
  const quick = [
    '--skip-name-resolve',
    '--loose-mysqlx=OFF',
    '--loose-innodb-log-file-size=8M',
    '--innodb-flush-log-at-trx-commit=0',
  ];
  const url = `mysql://owner:${TEST_PASSWORD}@127.0.0.1:${port}/store`;
  async function admin(sql: string) {
    const connection = await mysql.createConnection({ uri: url, multipleStatements: true, rowsAsArray: true });
    const [rows] = await connection.query(sql).finally(() => connection.end());
    return Array.isArray(rows) ? (rows as unknown[][]) : [];
  }
  return launch(
    { command, args: [...common, ...own, ...quick, '--secure-file-priv='], folder, stopWith: 'SIGKILL' },
    { url, admin },
  );
}

/** A 750 MB download, and half a minute to start. */
export async function startTrino(): Promise<DatabaseServer> {
  const prefix = await fromConda(join(cacheFolder(), 'trino'), 'trino-server');
  const [home, port] = [join(prefix, 'opt', 'trino-server'), await freePort()];
  const folder = mkdtempSync(join(tmpdir(), 'shoptalk-trino-'));
  for (const name of ['etc/catalog', 'plugin']) mkdirSync(join(folder, name), { recursive: true });
  symlinkSync(join(home, 'plugin', 'memory'), join(folder, 'plugin', 'memory'));
  writeFileSync(join(folder, 'etc/catalog/store.properties'), 'connector.name=memory');
  const config = [
    `http-server.http.port=${port}`,
    `discovery.uri=http://127.0.0.1:${port}`,
    'node.environment=test',
    'node.internal-address=127.0.0.1',
    'node.bind-ip=127.0.0.1',
  ];
  writeFileSync(join(folder, 'etc/config.properties'), config.join('\n'));

  const url = `trino://owner@127.0.0.1:${port}/store/default`;
  async function admin(sql: string) {
    const client = new TrinoClient(parseConnectionString(url).settings);
    const pages = await Array.fromAsync(client.pages(sql, 60_000)).finally(() => client.close());
    if (pages.at(-1)?.error) throw new Error(pages.at(-1)?.error?.message);
    return pages.flatMap(({ data = [] }) => data);
  }
  const java = [
    '-Xmx2G',
    '-XX:TieredStopAtLevel=1',
    '-Djdk.attach.allowAttachSelf=true',
    '-Dconfig=etc/config.properties',
  ];
  const args = [...java, '-cp', join(home, 'lib', '*'), 'io.trino.server.TrinoServer'];
  const command = join(prefix, 'bin', 'java');
  return launch(
    { command, args, folder, stopWith: 'SIGKILL' },
    { url, admin },
    'SELECT count(*) FROM information_schema.tables',
  );
}
