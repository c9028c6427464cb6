import mssql from 'mssql';
import { ShoptalkError } from '../../../../shared/errors.ts';
import { portOf, tlsOf } from '../../servers/address.ts';
import { CONNECT_MS } from '../../servers/advice.ts';
import { tlsOptions } from '../../servers/tls-options.ts';
import type { ServerTarget } from '../engine.ts';

const ODBC_DRIVERS = ['ODBC Driver 18 for SQL Server', 'ODBC Driver 17 for SQL Server'];
const NO_SUCH_DRIVER = /IM002|Data source name not found/;
/** Deadlines are ours to enforce. The driver would add a `SELECT 1` to every query. */
const COMMON = {
  connectionTimeout: CONNECT_MS,
  requestTimeout: 0,
  pool: { max: 1 },
  validateConnection: false,
  arrayRowMode: true,
};

/** A port wins over an instance name, as it does in Microsoft's drivers. */
const instanceOf = ({ port, instance }: ServerTarget) => (port ? undefined : instance || undefined);

export function tediousConfig(target: ServerTarget): mssql.config {
  const [, domain, user] = /^(?:(.*)\\)?(.*)$/.exec(target.user) ?? [];
  const tls = tlsOptions(target);
  const instanceName = instanceOf(target);
  return {
    ...COMMON,
    server: target.host,
    port: instanceName ? undefined : portOf(target),
    database: target.database || undefined,
    domain,
    user,
    password: target.password ?? '',
    options: {
      appName: 'Shoptalk',
      instanceName,
      encrypt: tls !== undefined,
      trustServerCertificate: tls?.rejectUnauthorized === false,
      cryptoCredentialsDetails: { ca: tls?.ca },
      useUTC: true,
    },
  };
}

export function odbcString(target: ServerTarget, driver: string): string {
  const instance = instanceOf(target);
  const pairs = {
    Driver: driver,
    Server: instance ? `${target.host}\\${instance}` : `${target.host}${target.port ? `,${target.port}` : ''}`,
    Database: target.database,
    APP: 'Shoptalk',
  };
  const flags = `Trusted_Connection=Yes;Encrypt=${tlsOf(target) === 'off' ? 'No' : 'Yes'};TrustServerCertificate=${tlsOf(target) === 'encrypt' ? 'Yes' : 'No'}`;
  const given = Object.entries(pairs).filter(([, value]) => value);
  return [...given.map(([name, value]) => `${name}={${value.replaceAll('}', '}}')}}`), flags].join(';');
}

/** Signing in as the current Windows user takes Microsoft's own driver. */
async function openSignedIn(target: ServerTarget): Promise<mssql.ConnectionPool> {
  if (process.platform !== 'win32') {
    throw new ShoptalkError(
      'connect-failed',
      'Signing in as the current user works on Windows only. Give DOMAIN\\user and its password.',
    );
  }
  const { default: odbc } = await import('mssql/msnodesqlv8.js');
  for (const driver of ODBC_DRIVERS) {
    const config = {
      ...COMMON,
      server: target.host,
      connectionString: odbcString(target, driver),
      options: { useUTC: true },
    };
    try {
      return await new odbc.ConnectionPool(config).connect();
    } catch (error) {
      if (!NO_SUCH_DRIVER.test(String(error))) throw error;
    }
  }
  throw new ShoptalkError(
    'connect-failed',
    `Windows authentication needs Microsoft's ${ODBC_DRIVERS[0]}. Install it, then try again.`,
  );
}

/** A pool of one connection, which is all that the library offers. */
export function openPool(target: ServerTarget): Promise<mssql.ConnectionPool> {
  const signedIn = target.windowsAuthentication && !target.password;
  return signedIn ? openSignedIn(target) : new mssql.ConnectionPool(tediousConfig(target)).connect();
}
