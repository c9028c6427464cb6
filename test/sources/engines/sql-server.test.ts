import { openPool } from '../../../src/main/sources/engines/sql-server/open-pool.ts';
import { parseConnectionString } from '../../../src/main/sources/servers/connection-string.ts';
import { engineSuite } from './engine-suite.ts';

/** An administrator's login to an empty database. */
const url = process.env.SHOPTALK_TEST_SQLSERVER_URL ?? '';

async function admin(sql: string) {
  const { settings, password } = parseConnectionString(url);
  const pool = await openPool({ ...settings, password });
  const { recordset } = await pool.batch(sql).finally(() => pool.close());
  return (recordset ?? []) as unknown[][];
}

const OURS = "program_name = 'Shoptalk' AND session_id <> @@SPID";

engineSuite(
  'SQL Server',
  {
    dialect: 'tsql',
    start: async () => ({ url, admin }),
    after: [
      'CREATE SCHEMA archive',
      `CREATE TABLE archive.orders (id int); CREATE SEQUENCE numbers;
       EXEC sp_addextendedproperty 'MS_Description', 'People who buy', 'SCHEMA', 'dbo', 'TABLE', 'customers';
       CREATE USER shoptalk_reader WITHOUT LOGIN; ALTER ROLE db_datareader ADD MEMBER shoptalk_reader`,
    ],
    exact: [
      ['CAST(9223372036854775807 AS bigint)', 'integer', '9223372036854775807'],
      ['12345678901234567890.12345', 'decimal', '12345678901234567890.12345'],
      ['CAST(19.9 AS money)', 'decimal', 19.9],
      ['CAST(0.1 AS real)', 'float', 0.1],
      ["CAST('2025-03-04' AS date)", 'date', '2025-03-04'],
      ["CAST('2025-06-01T12:00:00.123' AS datetime)", 'timestamp', '2025-06-01 12:00:00.123'],
      [
        "CAST('2025-06-01 12:00:00.1234567 +02:00' AS datetimeoffset)",
        'timestamp',
        '2025-06-01 12:00:00.1234567 +02:00',
      ],
      ['0x00ff', 'binary', '0x00ff'],
      ['CAST(1 AS bit)', 'boolean', true],
    ],
    writes: [
      'SELECT 1 DELETE FROM orders',
      'SELECT * INTO copied FROM orders',
      "SELECT 1 EXEC ('DELETE FROM orders')",
      'SELECT 1 REVERT DELETE FROM orders',
      "sp_executesql N'DELETE FROM orders'",
      'SELECT NEXT VALUE FOR numbers',
      'TRUNCATE TABLE digits',
    ],
    escapes: [
      'REVERT',
      "SELECT * FROM OPENROWSET(BULK '$FILE', SINGLE_CLOB) AS f",
      'SELECT * FROM orders WITH (TABLOCKX)',
      "SELECT 1 WAITFOR DELAY '00:00:01'",
      'SELECT 1 KILL 99',
      'SELECT 1 USE master',
      "SELECT 1 BACKUP DATABASE store TO DISK = '$FILE'",
    ],
    running: `SELECT count(*) FROM sys.dm_exec_sessions WHERE status = 'running' AND ${OURS}`,
    dropConnections: () =>
      admin(
        `DECLARE @kill nvarchar(max) = (SELECT STRING_AGG(CONCAT('KILL ', session_id), ';') FROM sys.dm_exec_sessions WHERE ${OURS}); EXEC (@kill)`,
      ),
  },
  Boolean(url),
);
