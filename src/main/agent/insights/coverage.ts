import type { Answer } from '../../../shared/answer.ts';
import { fieldsOf, isDateField, type Field } from '../../sql/fields.ts';
import { findSites } from '../../sql/parameter-sites.ts';
import { quoteName, quotePath } from '../../sql/quote.ts';
import { dateSql } from '../../sql/stored-dates.ts';
import { sameName } from '../../sql/words.ts';
import type { Context } from '../context.ts';
import { shift } from '../ground/dates.ts';
import { PROFILE_WAIT_MS } from '../recall/stored-values.ts';

/** The first and last day that a result can have rows for. */
export interface Coverage {
  first?: string;
  last?: string;
  /** The data may start later or stop sooner than this says. */
  unsure?: boolean;
}

/** A larger table could take longer to scan than the finding is worth. */
const MOST_ROWS_SCANNED = 2_000_000;
const DEADLINE_MS = 1000;
const DAY = /^\d{4}-\d\d-\d\d/;

async function daysHeld({ table, column }: Field, { source, signal }: Context): Promise<[string, string] | undefined> {
  if ((table.rows ?? 0) > MOST_ROWS_SCANNED) return undefined;
  const { dialect } = source.info;
  const day = dateSql(quoteName(column.name, dialect), column, dialect);
  if (!day) return undefined;
  const sql = `SELECT MIN(${day}), MAX(${day}) FROM ${quotePath(table.path, dialect)}`;
  const rows = await source.probe(sql, { signal, deadlineMs: DEADLINE_MS }).catch(() => signal.throwIfAborted());
  const [first, last] = (rows?.[0] ?? []).map((cell) => DAY.exec(String(cell))?.[0]);
  return first && last ? [first, last] : undefined;
}

/** Rows that are dated the first of each month, or its last day, stand for the whole of it. */
const areMonthly = (days: string[]) =>
  days.every((day) => day.endsWith('-01')) || days.every((day) => shift(day, 1).endsWith('-01'));

/** Of the first date column that the query names: narrowed by the query's filters on it, and by the days that it holds. */
export async function coverageOf({ sql, tables }: Answer, context: Context): Promise<Coverage> {
  const catalog = await context.source.catalog(PROFILE_WAIT_MS);
  const { sites, names } = findSites(sql ?? '', catalog.dialect);
  const dates = catalog.tables
    .filter(({ name }) => tables.includes(name))
    .flatMap(fieldsOf)
    .filter(isDateField);
  const [field] = names.flatMap(({ name }) => dates.filter(({ column }) => sameName(name, column.name)));
  if (!field) return { unsure: !catalog.profiled };
  const held = await daysHeld(field, context);
  const [firsts, lasts] = held && !areMonthly(held) ? [[held[0]], [held[1]]] : [[], []];
  for (const { value, operator, column } of sites) {
    const day = DAY.exec(value)?.[0];
    if (!day || (column && !sameName(column.name, field.column.name))) continue;
    if (operator?.startsWith('>')) firsts.push(operator === '>' && day === value ? shift(day, 1) : day);
    if (operator?.startsWith('<'))
      lasts.push(operator === '<' && !/[1-9]/.test(value.slice(10)) ? shift(day, -1) : day);
  }
  return { first: firsts.sort().at(-1), last: lasts.sort()[0], unsure: !held };
}
