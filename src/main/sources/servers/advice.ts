import { ShoptalkError } from '../../../shared/errors.ts';
import type { ServerTarget } from '../engines/engine.ts';
import { portOf } from './address.ts';

export const CONNECT_MS = 10_000;

type Advice = [code: string, symptom: RegExp, advise: (target: ServerTarget & { port: number }) => string];

/** The first whose symptom is among the error's codes and messages applies. */
const ADVICE: Advice[] = [
  [
    'bad-instance',
    /EINSTLOOKUP|Port for .* not found|SQL Server Browser|Locating Server/i,
    ({ host, instance }) =>
      `No instance named ${instance} answered on ${host}. Check the name and that SQL Server Browser is running, or give the instance's port.`,
  ],
  [
    'bad-host',
    /ENOTFOUND|EAI_AGAIN/,
    ({ host }) => `No computer named ${host} was found. Check the spelling, and whether you need to be on a VPN.`,
  ],
  [
    'bad-port',
    /ECONNREFUSED|ENOENT|Could not connect \(sequence\)/,
    ({ host, port }) =>
      `Nothing is listening on port ${port} of ${host}. Check the port, and that the server is running.`,
  ],
  [
    'bad-certificate',
    /ALTNAME|does not match certificate/i,
    ({ host }) =>
      `The server's certificate was not issued for ${host}. Connect by the name that is on the certificate.`,
  ],
  [
    'bad-certificate',
    /CERT_|self.signed|unable to (?:verify|get local issuer)|certificate (?:chain|has expired|verify)/i,
    () =>
      "The server's certificate could not be verified. Ask its administrator for the authority's certificate file, and give that as the certificate file (sslrootcert in a URL).",
  ],
  [
    'no-tls',
    /not support (?:SSL|secure)|HANDSHAKE_NO_SSL|WRONG_VERSION_NUMBER|wrong version number|packet length too long/i,
    () =>
      'The server does not offer encryption. Have it switched on there or, on a network that you trust, turn encryption off (sslmode=disable in a URL).',
  ],
  [
    'tls-required',
    /SECURE_TRANSPORT|requires encryption|no encryption|SSL off|over HTTP is not|TLS\/SSL is required/i,
    () =>
      'The server does not accept this login without encryption, or from this computer. Turn encryption on, or ask its administrator.',
  ],
  [
    'bad-database',
    /\b3D000\b|ER_BAD_DB_ERROR|Cannot open database|CATALOG_NOT_FOUND|MISSING_CATALOG/,
    ({ database }) => `The server has no database named "${database}" that this user may open. Check the name.`,
  ],
  [
    'no-rights',
    /\b42501\b|ER_DBACCESS_DENIED|ER_HOST_NOT_PRIVILEGED|pg_hba|PERMISSION_DENIED|HTTP 403/,
    ({ user }) =>
      `The user ${user} may not connect to this database from here. Ask its administrator for the right to connect and to SELECT.`,
  ],
  [
    'bad-password',
    /\b28(?:P01|000)\b|ER_ACCESS_DENIED|ELOGIN|Login failed|password must be|no PostgreSQL user|HTTP 401/,
    ({ password }) =>
      password
        ? 'The server did not accept this user name and password. Check both.'
        : 'The server needs a user name and a password.',
  ],
  [
    'no-answer',
    /ETIME|timeout|timed out|EHOSTUNREACH|ENETUNREACH|ECONNRESET|terminated|PROTOCOL_|UND_ERR|HPE_|HTTP 40|hang up/i,
    ({ host, port }) =>
      `Port ${port} of ${host} did not answer as this kind of database does. Check the port and the kind, and whether a firewall or VPN is in the way.`,
  ],
];

/** Drivers wrap the cause in different ways. */
function causesOf(error: unknown): { code?: unknown; message?: string }[] {
  if (!(error instanceof Error)) return [];
  const { cause, originalError, errors = [] } = error as Error & { originalError?: unknown; errors?: unknown[] };
  return [error, ...[cause, originalError, ...errors].flatMap(causesOf)];
}

/** Says why a server could not be reached and what to try, followed by the driver's own words. */
export function connectFailure(error: unknown, target: ServerTarget): ShoptalkError {
  if (error instanceof ShoptalkError) return error;
  const causes = causesOf(error);
  const symptoms = causes.map(({ code = '', message }) => `${code} ${message}`).join(' ');
  const [code = 'connect-failed', , advise] = ADVICE.find(([, symptom]) => symptom.test(symptoms)) ?? [];
  const advice = advise?.({ ...target, port: portOf(target) }) ?? `${target.host} could not be connected to.`;
  const detail = causes.findLast(({ message }) => message)?.message?.trim() ?? 'no reason was given';
  return new ShoptalkError(
    code === 'bad-password' && !target.password ? 'password-needed' : code,
    `${advice} (${detail})`,
  );
}

export function connectionLost({ host }: ServerTarget): ShoptalkError {
  return new ShoptalkError('connection-lost', `The connection to ${host} was lost. Try again.`);
}
