import type { ServerDialect, ServerSettings } from '../../../shared/sources.ts';

const USUAL_PORTS: Record<ServerDialect, number> = {
  postgresql: 5432,
  redshift: 5439,
  mysql: 3306,
  tsql: 1433,
  trino: 8080,
};

export const isSocket = (host: string): boolean => host.startsWith('/');

/** Traffic to this computer never crosses a network, and a local server seldom has a certificate. */
export function tlsOf({ tls, host, caFile }: ServerSettings): NonNullable<ServerSettings['tls']> {
  const local = isSocket(host) || /^(?:localhost|127(?:\.\d+){3}|::1)$/i.test(host);
  return tls ?? (local && !caFile ? 'off' : 'verify');
}

export function portOf(settings: ServerSettings): number {
  return (
    settings.port ?? (settings.dialect === 'trino' && tlsOf(settings) !== 'off' ? 443 : USUAL_PORTS[settings.dialect])
  );
}

/** For showing, and for telling two servers apart. It never holds a password. */
export function addressOf(settings: ServerSettings): string {
  const { dialect, user, host, instance, database } = settings;
  const server =
    instance && !settings.port
      ? `${host}\\${instance}`
      : `${host.includes(':') ? `[${host}]` : host}:${portOf(settings)}`;
  return `${dialect === 'tsql' ? 'sqlserver' : dialect}://${user && `${user}@`}${server}/${database}`;
}
