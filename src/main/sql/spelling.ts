import type { Column, Dialect, Table } from '../../shared/catalog.ts';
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

/** A date column as something that compares and formats as a date, or undefined where the dialect has no way. */
export function dateSql(reference: string, { dateFormat, profile }: Column, dialect: Dialect): string | undefined {
  if (!dateFormat || dateFormat === 'native' || dateFormat === 'iso') return reference;
  if (dateFormat.startsWith('unix')) {
    const seconds = dateFormat === 'unix-seconds' ? reference : `${reference} / 1000`;
    if (dialect === 'sqlite') return `datetime(${seconds}, 'unixepoch')`;
    if (dialect === 'tsql' || dialect === 'redshift') return `DATEADD(second, ${seconds}, '1970-01-01')`;
    return `${dialect === 'mysql' || dialect === 'trino' ? 'from_unixtime' : 'to_timestamp'}(${seconds})`;
  }
  if (dialect !== 'sqlite') return undefined;
  const mark = quoteText(/\D/.exec(String(profile?.samples[0]))?.[0] ?? '/', dialect);
  const afterMark = (text: string) => `substr(${text}, instr(${text}, ${mark}) + 1)`;
  const [first, second] = [reference, afterMark(reference)];
  const [month, day] = dateFormat === 'day-first' ? [second, first] : [first, second];
  return `date(printf('%04d-%02d-%02d', ${afterMark(second)}, ${month}, ${day}))`;
}

/** Half open, so that the last day is whole whether or not the column holds times. */
export function periodSql(
  date: string,
  { from, until }: { from: string | null; until: string | null },
  dialect: Dialect,
): string {
  const day = (value: string) => `${dialect === 'trino' ? 'DATE ' : ''}'${value}'`;
  return [from && `${date} >= ${day(from)}`, until && `${date} < ${day(until)}`].filter(Boolean).join(' AND ');
}

export type TimeUnit = 'day' | 'month' | 'year';

/** Text such as 2026-08 that names the day, month or year of a date and sorts by time. */
export function timeBucketSql(date: string, unit: TimeUnit, dialect: Dialect): string {
  const pattern = (parts: string[]) => `'${parts.slice(0, { year: 1, month: 2, day: 3 }[unit]).join('-')}'`;
  const percent = pattern(['%Y', '%m', '%d']);
  if (dialect === 'sqlite') return `strftime(${percent}, ${date})`;
  if (dialect === 'duckdb') return `strftime(${date}, ${percent})`;
  if (dialect === 'mysql' || dialect === 'trino') return `date_format(${date}, ${percent})`;
  return dialect === 'tsql'
    ? `FORMAT(${date}, ${pattern(['yyyy', 'MM', 'dd'])})`
    : `to_char(${date}, ${pattern(['YYYY', 'MM', 'DD'])})`;
}

export function daysBetweenSql(earlier: string, later: string, dialect: Dialect): string {
  if (dialect === 'sqlite') return `julianday(${later}) - julianday(${earlier})`;
  if (dialect === 'mysql') return `DATEDIFF(${later}, ${earlier})`;
  if (dialect === 'postgresql') return `CAST(${later} AS DATE) - CAST(${earlier} AS DATE)`;
  if (dialect === 'tsql' || dialect === 'redshift') return `1.0 * DATEDIFF(day, ${earlier}, ${later})`;
  return `date_diff('day', ${earlier}, ${later})`;
}
