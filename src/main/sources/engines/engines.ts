import type { Dialect } from '../../../shared/catalog.ts';
import type { Engine } from './engine.ts';

/** A driver is loaded only when a source needs it. */
export const engines: Record<Dialect, () => Promise<Engine>> = {
  sqlite: async () => (await import('./sqlite/sqlite.ts')).sqlite,
  duckdb: async () => (await import('./duckdb/duckdb.ts')).duckdb,
  postgresql: async () => (await import('./postgresql/postgresql.ts')).postgresql,
  redshift: async () => (await import('./redshift/redshift.ts')).redshift,
  mysql: async () => (await import('./mysql/mysql.ts')).mysql,
  tsql: async () => (await import('./sql-server/sql-server.ts')).sqlServer,
  trino: async () => (await import('./trino/trino.ts')).trino,
};
