import { postgresAdmin, startPostgres } from '../../support/database-servers.ts';
import { engineSuite } from './engine-suite.ts';

const url = process.env.SHOPTALK_TEST_REDSHIFT_URL;

/** Redshift's two catalog views, with their documented columns. */
const STAND_IN = [
  `CREATE VIEW information_schema.svv_tables AS SELECT table_catalog, table_schema, table_name, table_type,
     obj_description(format('%I.%I', table_schema, table_name)::regclass) AS remarks FROM information_schema.tables`,
  `CREATE VIEW information_schema.svv_columns AS SELECT table_catalog, table_schema, table_name, column_name,
     ordinal_position, data_type, NULL AS remarks FROM information_schema.columns`,
  'ALTER DATABASE postgres SET search_path TO public, information_schema',
  'ALTER DATABASE postgres SET standard_conforming_strings TO off',
];

engineSuite(url ? 'Redshift' : 'Redshift, with PostgreSQL standing in', {
  dialect: 'redshift',
  async start() {
    if (url) return { url, admin: postgresAdmin(url) };
    const server = await startPostgres();
    return { ...server, url: server.url.replace('postgresql:', 'redshift:') };
  },
  before: url ? [] : STAND_IN,
  after: [
    'CREATE SCHEMA archive',
    'CREATE TABLE archive.orders (id integer)',
    "COMMENT ON TABLE customers IS 'People who buy'",
  ],
  exact: [
    ['9223372036854775807', 'integer', '9223372036854775807'],
    ['12345678901234567890.12345', 'decimal', '12345678901234567890.12345'],
    ["timestamptz '2025-06-01 12:00:00.123456+02'", 'timestamp', '2025-06-01 10:00:00.123456+00'],
    ["'it\\'s; fine'::varchar", 'text', "it's; fine"],
  ],
  writes: ['SELECT * INTO copied FROM orders', 'TRUNCATE orders', "SELECT '\\''; DELETE FROM orders; --'"],
  escapes: [
    "UNLOAD ('SELECT 1') TO '$FILE'",
    "COPY orders FROM '$FILE'",
    'SELECT pg_terminate_backend(pg_backend_pid())',
    'LOCK orders',
  ],
});
