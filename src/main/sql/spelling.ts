import type { Dialect, Table } from '../../shared/catalog.ts';
import type { Cell } from '../../shared/cells.ts';
import { quoteName, quoteText } from './quote.ts';

export const DIALECT_NAMES: Record<Dialect, string> = {
  sqlite: 'SQLite',
  duckdb: 'DuckDB',
  postgresql: 'PostgreSQL',
  mysql: 'MySQL',
  tsql: 'T-SQL (SQL Server)',
  redshift: 'Amazon Redshift',
  trino: 'Trino',
};

const RESERVED = new Set(
  `add all alter and any array as asc at between both by case cast check collate column commit condition constraint create cross
  current current_date current_time current_user database default delete desc describe distinct drop else end escape except exists
  false fetch file for foreign from full function grant group groups having in index inner insert intersect interval into is join key
  keys lateral leading left like limit lines match natural not null of offset on only or order outer over partition percent pivot plan
  primary range rank references return returning right row rows select set show some table then to top transaction trigger true union
  unique update user using values view when where window with`.split(/\s+/),
);

export function needsQuotes(name: string, dialect: Dialect): boolean {
  const foldsCase = dialect === 'postgresql' || dialect === 'redshift';
  return !(foldsCase ? /^[a-z_][a-z\d_]*$/ : /^[A-Za-z_]\w*$/).test(name) || RESERVED.has(name.toLowerCase());
}

/** Quoted only where it must be: quotes cost the model tokens. */
export const nameSql = (name: string, dialect: Dialect): string =>
  needsQuotes(name, dialect) ? quoteName(name, dialect) : name;

export const tableSql = (table: Table, dialect: Dialect): string =>
  table.path.map((name) => nameSql(name, dialect)).join('.');

export function valueSql(value: Cell, dialect: Dialect): string {
  if (typeof value === 'boolean' && (dialect === 'tsql' || dialect === 'sqlite')) return String(Number(value));
  return typeof value === 'string' ? quoteText(value, dialect) : String(value).toUpperCase();
}

export const firstRows = (sql: string, count: number, dialect: Dialect): string =>
  dialect === 'tsql' ? sql.replace(/^SELECT (DISTINCT )?/, `$&TOP ${count} `) : `${sql} LIMIT ${count}`;
