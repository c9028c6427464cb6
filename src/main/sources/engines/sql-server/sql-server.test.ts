import { describe, expect, test } from 'vitest';
import { parseConnectionString } from '../../servers/connection-string.ts';
import { cellOf, described, exactBatch } from './exact-batch.ts';
import { odbcString, tediousConfig } from './open-pool.ts';
import { becomeReader } from './reader.ts';

const target = (text: string) => parseConnectionString(text).settings;

describe('becomeReader', () => {
  /** Answers as a server would whose login, and whose read-only user if it has one, hold these rights. */
  const server = (login: string[], reader?: string[]) => async (sql: string) =>
    sql.includes('DB_NAME()')
      ? [['sales', 'ann', reader ? 1 : null]]
      : ((sql.includes('EXECUTE AS') ? reader : login) ?? []).map((right) => [right]);
  const plain = target('Server=db');

  test('a login that can only read is used as it is', async () => {
    expect(await becomeReader(server([]), plain)).toBe('');
  });

  test('one that can write impersonates the reader, with no way back', async () => {
    expect(await becomeReader(server(['DELETE'], []), plain)).toContain(
      "EXECUTE AS USER = N'shoptalk_reader' WITH NO REVERT",
    );
  });

  test('without a reader, the statement that creates one is shown', async () => {
    await expect(becomeReader(server(['DELETE']), plain)).rejects.toMatchObject({
      code: 'needs-reader',
      message: expect.stringMatching(
        /DELETE.*CREATE USER \[shoptalk_reader\] WITHOUT LOGIN.*db_datareader.*IMPERSONATE.* TO \[ann\]/s,
      ),
    });
  });

  test('a reader that can write is turned down', async () => {
    await expect(becomeReader(server([], ['UPDATE']), { ...plain, runAs: 'clerk' })).rejects.toThrow(
      'clerk can change data',
    );
  });
});

test('decimals and precise times are asked for as text, under their own names', () => {
  const { batch, columns } = exactBatch("SELECT 'a'", [
    ['id', 'bigint', null],
    ['id', 'decimal(38,5)', null],
    [null, 'datetimeoffset(7)', null],
  ]);
  expect(batch).toBe(
    "EXEC sys.sp_executesql N'SELECT ''a''' WITH RESULT SETS ((c0 bigint, c1 varchar(50), c2 varchar(50)))",
  );
  expect(columns?.map(({ name, type }) => `${name} ${type}`)).toEqual(['id integer', 'id decimal', ' timestamp']);
  expect(exactBatch('SELECT x', [[null, null, 207]])).toEqual({ batch: "EXEC sys.sp_executesql N'SELECT x'" });
});

test.each([
  ['bigint', '9223372036854775807', '9223372036854775807'],
  ['decimal(38,5)', '.50000', 0.5],
  ['real', Math.fround(0.1), 0.1],
  ['datetime', new Date('2025-06-01T12:00:00Z'), '2025-06-01 12:00:00'],
  ['timestamp', Buffer.from([0, 255]), '0x00ff'],
  ['bit', true, true],
])('a %s cell', (type, value, cell) => {
  expect(cellOf(value, described('v', type))).toBe(cell);
});

test('certificates are verified, and a domain login and an instance reach the driver', () => {
  expect(tediousConfig(target('Server=db.test\\TILL;User ID=CORP\\ann'))).toMatchObject({
    domain: 'CORP',
    user: 'ann',
    port: undefined,
    options: { instanceName: 'TILL', encrypt: true, trustServerCertificate: false },
  });
  expect(odbcString({ ...target('Server=db.test,1500'), database: 'a};Encrypt=No' }, 'D')).toBe(
    'Driver={D};Server={db.test,1500};Database={a}};Encrypt=No};APP={Shoptalk};Trusted_Connection=Yes;Encrypt=Yes;TrustServerCertificate=No',
  );
});
