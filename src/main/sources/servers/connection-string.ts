import { z } from 'zod';
import { ShoptalkError } from '../../../shared/errors.ts';
import { ServerSettings, type ServerDialect } from '../../../shared/sources.ts';

type Options = Map<string, string>;

const DIALECTS: [ServerDialect, RegExp][] = [
  ['redshift', /redshift/],
  ['postgresql', /postgres|^pg$|psql/],
  ['mysql', /mysql|maria/],
  ['tsql', /mssql|sql ?server|sqlncli|sqloledb|msoledbsql|freetds/],
  ['trino', /trino|presto/],
];
const URL_START = /^(?:jdbc:)?([a-z][a-z\d]+)(?:\+\w+)?:\/\//i;
const URL_PLACE = /(\[[^\]]*\]|[^/?;:@]*)(?::(\d*))?(?:\/([^?;@]*))?([?;]\w[^]*|[?;])?$/.source;
/** In the second, a password that was not percent-encoded runs to the last `@`. */
const URL_SHAPES = [/^(?:([^:/?;@]*)(?::([^/?;@]*))?@)?/, /^([^:/?;]*):([^]*)@/].map(
  ({ source }) => new RegExp(source + URL_PLACE),
);
const SERVER_KEYS = [
  'host',
  'server',
  'servername',
  'datasource',
  'address',
  'addr',
  'networkaddress',
  'socket',
  'socketpath',
];
const ADO_PAIR = /([^=;]+)=\s*(?:\{((?:[^}]|\}\})*)\}|"((?:[^"]|"")*)"|'((?:[^']|'')*)'|([^;]*))\s*(?:;|$)/g;
const LIBPQ_PAIR = /(\w+)\s*=\s*(?:'((?:[^'\\]|\\.)*)'|(\S*))/g;

const unquoted = (text: string) => text.trim().replace(/^(["'])([^]*)\1$/, '$2');
const keyOf = (name: string) => name.toLowerCase().replace(/[\s_-]/g, '');
const isYes = (value = '') => /^(?:true|yes|1|sspi|on|mandatory|strict)$/i.test(value);
const dialectNamed = (name = '') => DIALECTS.find(([, pattern]) => pattern.test(name.toLowerCase()))?.[0];

/** The text is never quoted back, since it may hold a password. */
const unreadable = (cause: string) =>
  new ShoptalkError('bad-address', `This connection string cannot be read. ${cause}`);

function decode(text = ''): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function adoOptions(text: string): Options {
  return new Map(
    [...text.matchAll(ADO_PAIR)].map(([, name = '', braced, double, single, bare]) => [
      keyOf(name),
      braced?.replaceAll('}}', '}') ??
        double?.replaceAll('""', '"') ??
        single?.replaceAll("''", "'") ??
        bare?.trim() ??
        '',
    ]),
  );
}

function libpqOptions(text: string): Options {
  const pairs = [...text.matchAll(LIBPQ_PAIR)];
  return new Map(
    pairs.map(([, name = '', quoted, bare = '']) => [keyOf(name), quoted?.replace(/\\(.)/g, '$1') ?? bare]),
  );
}

function urlOptions(rest: string): Options {
  const parts = URL_SHAPES.map((shape) => shape.exec(rest)).find((match) => match);
  if (!parts) throw unreadable('A URL looks like postgresql://user:password@host:5432/database.');
  const [, user, password, host = '', port, path = '', tail = ''] = parts;
  const [database, schema] = path.split('/');
  const given = Object.entries({ user, password, host: host.replace(/^\[|\]$/g, ''), port, database, schema });
  const pairs = tail
    .slice(1)
    .split('&')
    .map((pair) => pair.split(/=([^]*)/));
  const extra = tail.startsWith(';')
    ? adoOptions(tail)
    : pairs.map(([name = '', value]) => [keyOf(name), decode(value)] as const);
  return new Map([...given.flatMap(([name, value]) => (value ? [[name, decode(value)] as const] : [])), ...extra]);
}

function tlsFrom(option: (...names: string[]) => string | undefined): ServerSettings['tls'] {
  const mode = keyOf(option('sslmode', 'ssl', 'usessl', 'encrypt', 'tls') ?? '');
  if (/^(?:disabled?|none|false|no|0|off|optional)$/.test(mode)) return 'off';
  if (mode === 'noverify' || isYes(option('trustservercertificate')) || /none/i.test(option('sslverification') ?? ''))
    return 'encrypt';
  // `require` asks for encryption. It is no request to skip the check of the certificate.
  return /^(?:require|verify)/.test(mode) || isYes(mode) ? 'verify' : undefined;
}

export function isConnectionString(text: string): boolean {
  const names = [...text.matchAll(/(?:^|[;\s])([a-z][a-z _]*?)\s*=/gi)].map(([, name = '']) => keyOf(name));
  return URL_START.test(unquoted(text)) || names.some((name) => SERVER_KEYS.includes(name));
}

/** Reads a URL, or an ADO, ODBC, JDBC or libpq string. */
export function parseConnectionString(pasted: string): { settings: ServerSettings; password?: string } {
  const text = unquoted(pasted);
  const [start, scheme] = URL_START.exec(text) ?? [];
  const isLibpq = !start && /^(?:\w+\s*=\s*(?:'(?:[^'\\]|\\.)*'|[^\s;']+)(?:\s+|$)){2,}$/.test(text);
  const options = start ? urlOptions(text.slice(start.length)) : isLibpq ? libpqOptions(text) : adoOptions(text);
  const option = (...names: string[]) => names.map((name) => options.get(name)).find(Boolean);

  const server = option('socket', 'socketpath', ...SERVER_KEYS) ?? (start && 'localhost');
  if (!server) throw unreadable('It names no server: expected a URL, or pairs such as Server=…;Database=….');
  const [, host = '', instance, serverPort] = /^(?:tcp:)?([^\\,]*)(?:\\([^,]*))?(?:,\s*(.*))?$/i.exec(server) ?? [];
  const port = option('port', 'portnumber') ?? serverPort;
  const byPort = ({ 3306: 'mysql', 5432: 'postgresql', 5439: 'redshift' } as Record<string, ServerDialect>)[port ?? ''];
  const dialect = start
    ? dialectNamed(scheme)
    : (dialectNamed(option('driver', 'provider')) ?? byPort ?? (options.has('host') ? 'postgresql' : 'tsql'));
  if (!dialect)
    throw unreadable(`Shoptalk opens postgresql, mysql, mariadb, sqlserver, redshift and trino URLs, not ${scheme}.`);
  if (port && !/^\d+$/.test(port)) throw unreadable('Its port is not a number.');

  const settings = ServerSettings.safeParse({
    dialect: dialect === 'postgresql' && /\.redshift(?:-serverless)?\./.test(host) ? 'redshift' : dialect,
    host: /^(?:\.|\(local\))$/i.test(host) ? 'localhost' : host,
    port: port ? Number(port) : undefined,
    database: option('database', 'databasename', 'dbname', 'initialcatalog', 'catalog'),
    schema: option('schema', 'currentschema', 'searchpath'),
    user: option('user', 'username', 'userid', 'uid'),
    tls: tlsFrom(option),
    caFile: option('sslrootcert', 'sslca', 'rootcertificate')?.replace(/^system$/, '') || undefined,
    instance: instance ?? option('instancename', 'instance'),
    windowsAuthentication: isYes(option('integratedsecurity', 'trustedconnection')) || undefined,
    runAs: option('runas'),
  });
  if (!settings.success) throw unreadable(z.prettifyError(settings.error));
  return { settings: settings.data, password: option('password', 'pwd') };
}
