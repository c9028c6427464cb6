import { startPostgres } from '../../support/database-servers.ts';
import { engineSuite } from './engine-suite.ts';

engineSuite('PostgreSQL', {
  dialect: 'postgresql',
  start: () => startPostgres(),
  after: [
    `CREATE SCHEMA archive; CREATE TABLE archive.orders (id integer); COMMENT ON TABLE customers IS 'People who buy';
     CREATE SEQUENCE numbers; CREATE VIEW last_number AS SELECT last_value, is_called FROM numbers;
     ALTER DATABASE postgres SET standard_conforming_strings TO off; ALTER DATABASE postgres SET DateStyle TO 'German'`,
  ],
  exact: [
    ['9223372036854775807', 'integer', '9223372036854775807'],
    ['12345678901234567890.12345', 'decimal', '12345678901234567890.12345'],
    ['19.90', 'decimal', 19.9],
    ["'-1234.5'::money", 'decimal', -1234.5],
    ["'NaN'::float8", 'float', 'NaN'],
    ["date '2025-03-04'", 'date', '2025-03-04'],
    ["timestamp '2025-06-01 12:00:00.123456'", 'timestamp', '2025-06-01 12:00:00.123456'],
    ["timestamptz '2025-06-01 12:00:00+02'", 'timestamp', '2025-06-01 10:00:00+00'],
    [`'{"a":9007199254740993}'::json`, 'text', '{"a":9007199254740993}'],
    ["'\\x00ff'::bytea", 'binary', '0x00ff'],
    ["$q$it's; fine$q$ || '\\'", 'text', "it's; fine\\"],
    ['true', 'boolean', true],
  ],
  writes: [
    'WITH gone AS (DELETE FROM orders RETURNING id) SELECT * FROM gone',
    'SELECT * INTO copied FROM orders',
    'EXPLAIN (ANALYZE, BUFFERS) UPDATE orders SET total = 0',
    'TRUNCATE orders',
    "SELECT nextval('numbers')",
    'DO $$ BEGIN COMMIT; DELETE FROM orders; END $$',
    'SET TRANSACTION READ WRITE; DELETE FROM orders',
    "SELECT E'\\''; DELETE FROM orders; --'",
    "SELECT '\\'; DELETE FROM orders; --'",
  ],
  escapes: [
    'SET TRANSACTION READ WRITE',
    'SET default_transaction_read_only = off',
    "SELECT set_config('default_transaction_read_only', 'off', false)",
    'COMMIT',
    "COPY orders TO '$FILE'",
    "SELECT pg_read_file('PG_VERSION')",
    `SELECT pg_catalog."pg_read_file" /* */ ('PG_VERSION')`,
    "SELECT ('PG_VERSION'::text).pg_read_file",
    `SELECT U&"pg\\005fread_file"('PG_VERSION')`,
    "SELECT * FROM pg_ls_dir('.')",
    "SELECT lo_export(1, '$FILE')",
    "SELECT query_to_xml('SELECT 1', true, true, '')",
    'SELECT pg_advisory_lock(1)',
    'SELECT * FROM orders FOR UPDATE',
    'LOCK orders',
    'SELECT pg_terminate_backend(pg_backend_pid())',
    'SELECT pg_reload_conf()',
    'SELECT * FROM pg_authid',
  ],
  running:
    "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'Shoptalk' AND state = 'active' AND query LIKE '%endless_marker%'",
  dropConnections: ({ admin }) =>
    admin("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'Shoptalk'"),
});
