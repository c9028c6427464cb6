import type { Answer } from '../../../shared/answer.ts';
import { findSites } from '../../sql/parameter-sites.ts';
import { quoteName, quotePath } from '../../sql/quote.ts';
import type { Context } from '../context.ts';
import { shift } from '../ground/dates.ts';
import { sameName } from '../recall/names.ts';

/** The first and last day that a result can have rows for, where that is known. */
export interface Coverage {
  first?: string;
  last?: string;
}

/** A larger table could take longer to scan than the finding is worth. */
const MOST_ROWS_SCANNED = 500_000;
const DAY = /^\d{4}-\d\d-\d\d/;

/** Narrowed by the dates in the query's filters, and by those that its date column holds. */
export async function coverageOf({ sql, tables }: Answer, { source, signal }: Context): Promise<Coverage> {
  const catalog = await source.catalog(0);
  const { sites, names } = findSites(sql ?? '', catalog.dialect);
  const dated = catalog.tables
    .filter(({ name }) => tables.includes(name))
    .flatMap((table) => table.columns.map((column) => ({ table, column })))
    .filter(
      ({ column }) =>
        ['date', 'timestamp'].includes(column.type) && names.some(({ name }) => sameName(name, column.name)),
    );
  if (dated.length !== 1) return {};
  const { table, column } = dated[0]!;
  const firsts: string[] = [];
  const lasts: string[] = [];
  for (const { value, operator } of sites) {
    const day = DAY.exec(value)?.[0];
    if (day && operator?.startsWith('>')) firsts.push(operator === '>' && day === value ? shift(day, 1) : day);
    if (day && operator?.startsWith('<'))
      lasts.push(operator === '<' && !/[1-9]/.test(value.slice(10)) ? shift(day, -1) : day);
  }
  if (table.rows !== null && table.rows <= MOST_ROWS_SCANNED) {
    const name = quoteName(column.name, catalog.dialect);
    const [ends] = await source.probe(
      `SELECT MIN(${name}), MAX(${name}) FROM ${quotePath(table.path, catalog.dialect)}`,
      { signal },
    );
    const [first, last] = (ends ?? []).map((cell) => DAY.exec(String(cell))?.[0]);
    // Rows dated the first of a month, or its last day, stand for the whole of it.
    const isMonthEdge = (day: string) => day.endsWith('-01') || shift(day, 1).endsWith('-01');
    if (first && last && !(isMonthEdge(first) && first.endsWith('-01') === last.endsWith('-01') && isMonthEdge(last))) {
      firsts.push(first);
      lasts.push(last);
    }
  }
  return { first: firsts.sort().at(-1), last: lasts.sort()[0] };
}
