import type { Dialect } from '../../shared/catalog.ts';

interface Range {
  from: string | null;
  until: string | null;
}

/** Half open, so that the last day is whole whether or not the column holds times. */
export const rangeSql = (name: string, { from, until }: Range, spell: (day: string) => string): string =>
  [from && `${name} >= ${spell(from)}`, until && `${name} < ${spell(until)}`].filter(Boolean).join(' AND ');

export const periodSql = (date: string, range: Range, dialect: Dialect): string =>
  rangeSql(date, range, (day) => `${dialect === 'trino' ? 'DATE ' : ''}'${day}'`);

export const STRFTIME_PARTS: Record<string, string> = {
  year: '%Y',
  month: '%m',
  day: '%d',
  hour: '%H',
  dow: '%w',
  week: '%W',
};

export const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];

/** A part of a date as a number. `dow` is a place in WEEKDAYS. */
export function datePartSql(part: string, date: string, dialect: Dialect): string | undefined {
  if (part === 'dow' && dialect === 'mysql') return `(DAYOFWEEK(${date}) - 1)`;
  if (part === 'dow' && dialect === 'trino') return `(day_of_week(${date}) % 7)`;
  // The weekday of DATEPART depends on the login's language.
  if (part === 'dow' && dialect === 'tsql') return `(DATEDIFF(day, '18991231', ${date}) % 7)`;
  if (dialect === 'tsql') return `DATEPART(${part}, ${date})`;
  if (dialect !== 'sqlite') return `EXTRACT(${part} FROM ${date})`;
  if (part === 'quarter') return `((CAST(strftime('%m', ${date}) AS INTEGER) + 2) / 3)`;
  return STRFTIME_PARTS[part] && `CAST(strftime('${STRFTIME_PARTS[part]}', ${date}) AS INTEGER)`;
}

export type TimeUnit = 'hour' | 'day' | 'weekday' | 'week' | 'month' | 'quarter' | 'year';

function mondaySql(date: string, dialect: Dialect): string {
  if (dialect === 'sqlite') return `date(${date}, 'weekday 0', '-6 days')`;
  if (dialect === 'mysql') return `DATE(${date} - INTERVAL WEEKDAY(${date}) DAY)`;
  if (dialect === 'tsql') return `CAST(DATEADD(day, DATEDIFF(day, 0, ${date}) / 7 * 7, 0) AS DATE)`;
  return `CAST(date_trunc('week', ${date}) AS DATE)`;
}

/** What names the stretch of time that a date is in, such as 2026-08. All but a weekday sort by time. */
export function timeBucketSql(date: string, unit: TimeUnit, dialect: Dialect): string {
  const named = (part: string, names: string[], first: number) =>
    `CASE ${datePartSql(part, date, dialect)} ${names.map((name, at) => `WHEN ${first + at} THEN '${name}'`).join(' ')} END`;
  if (unit === 'hour') return datePartSql('hour', date, dialect)!;
  if (unit === 'weekday') return named('dow', WEEKDAYS, 0);
  if (unit === 'week') return mondaySql(date, dialect);
  if (unit === 'quarter') {
    const parts = [timeBucketSql(date, 'year', dialect), named('quarter', ['-Q1', '-Q2', '-Q3', '-Q4'], 1)];
    return dialect === 'mysql' || dialect === 'tsql' ? `CONCAT(${parts.join(', ')})` : parts.join(' || ');
  }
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
