import { ShoptalkError } from '../../../../shared/errors.ts';
import { quoteName, quoteText } from '../../../sql/quote.ts';
import type { Query, ServerTarget } from '../engine.ts';

const USUAL_READER = 'shoptalk_reader';
const HARMLESS = `permission_name IN ('CONNECT', 'CONNECT SQL', 'SELECT', 'SHOWPLAN', 'UNMASK', 'REFERENCES',
  'CONNECT ANY DATABASE', 'SELECT ALL USER SECURABLES') OR permission_name LIKE 'VIEW %'`;

/** Whatever the current user may do besides reading. The server's diagram procedures, open to all, touch no data. */
const WRITE_RIGHTS = `
  SELECT permission_name COLLATE DATABASE_DEFAULT FROM fn_my_permissions(NULL, 'SERVER') WHERE NOT (${HARMLESS})
  UNION SELECT permission_name FROM fn_my_permissions(NULL, 'DATABASE') WHERE NOT (${HARMLESS})
  UNION SELECT p.permission_name FROM sys.schemas s CROSS APPLY fn_my_permissions(QUOTENAME(s.name), 'SCHEMA') p
    WHERE NOT (${HARMLESS})
  UNION SELECT p.permission_name FROM sys.objects o
    CROSS APPLY fn_my_permissions(QUOTENAME(SCHEMA_NAME(o.schema_id)) + '.' + QUOTENAME(o.name), 'OBJECT') p
    WHERE o.is_ms_shipped = 0 AND o.type IN ('U', 'V', 'P', 'PC', 'SN', 'SO') AND o.name NOT LIKE 'sp[_]%diagram%'
      AND NOT (${HARMLESS})
  UNION SELECT 'IMPERSONATE' FROM sys.database_principals
    WHERE type IN ('S', 'U', 'E') AND name <> USER_NAME() AND HAS_PERMS_BY_NAME(QUOTENAME(name), 'USER', 'IMPERSONATE') = 1`;

export const nameText = (text: string): string => quoteText(text, 'tsql').replace(/^'/, "N'");

function needsReader(problem: string, database: string, login: string, reader: string): ShoptalkError {
  const user = quoteName(reader, 'tsql');
  const statements = [
    `USE ${quoteName(database, 'tsql')};`,
    `CREATE USER ${user} WITHOUT LOGIN;`,
    `ALTER ROLE db_datareader ADD MEMBER ${user};`,
    ...(login === 'dbo' ? [] : [`GRANT IMPERSONATE ON USER::${user} TO ${quoteName(login, 'tsql')};`]),
  ];
  const advice =
    'SQL Server has no read-only mode, so Shoptalk needs a user who can only read. Have an administrator run this, then try again:';
  return new ShoptalkError('needs-reader', `${problem} ${advice}\n\n${statements.join('\n')}`);
}

/**
 * Leaves the session as a user who can only read: the login's own, or one that it impersonates with no way back.
 * Returns what has to start every batch, so that a connection reopened by the driver is never used as the login.
 */
export async function becomeReader(query: Query, { runAs }: ServerTarget): Promise<string> {
  const rights = async (prelude = '') => (await query(prelude + WRITE_RIGHTS)).map(([right]) => right);
  const reader = runAs || USUAL_READER;
  const own = await rights();
  if (!runAs && own.length === 0) return '';

  const [[database, login, mayImpersonate] = []] = await query(
    `SELECT DB_NAME(), USER_NAME(), CASE WHEN USER_ID(${nameText(reader)}) IS NOT NULL
       THEN HAS_PERMS_BY_NAME(QUOTENAME(${nameText(reader)}), 'USER', 'IMPERSONATE') END`,
  );
  const fail = (problem: string) => needsReader(problem, String(database), String(login), reader);
  if (!mayImpersonate) {
    throw fail(
      runAs ? `This login cannot act as ${runAs}.` : `This login can change data (${own.slice(0, 3).join(', ')}).`,
    );
  }
  const prelude = `IF USER_NAME() <> ${nameText(reader)} EXECUTE AS USER = ${nameText(reader)} WITH NO REVERT;
    IF USER_NAME() <> ${nameText(reader)} THROW 50000, 'The read-only user could not be impersonated.', 1;\n`;
  const left = await rights(prelude);
  if (left.length > 0) {
    throw new ShoptalkError(
      'needs-reader',
      `The user ${reader} can change data (${left.slice(0, 3).join(', ')}). Take those rights away, or name another user.`,
    );
  }
  return prelude;
}
