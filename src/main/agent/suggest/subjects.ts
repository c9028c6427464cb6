import type { Catalog, Column, Table } from '../../../shared/catalog.ts';
import { isNumeric, roleOf, tableKey } from '../../sql/fields.ts';
import { parentLinks } from '../../sql/join-graph.ts';
import { nameWords, plural, spoken } from '../../sql/words.ts';
import { mainDate } from '../ground/events.ts';
import { tradeOf } from '../ground/trade.ts';

const MAX_CATEGORIES = 30;
/** The most telling first. */
const USUAL_CATEGORIES =
  'category department channel type genre brand segment country city town region status state'.split(' ');

/** A long name, such as an exported file's, is no noun to count in. */
function oneOf(table: Table): string {
  const noun = tableKey(table);
  return /^\p{L}+( \p{L}+)?$/u.test(noun) ? noun : `${spoken(table.path.at(-1)!)} row`;
}

export const manyOf = (table: Table): string => plural(oneOf(table));

/** The column most worth adding up. A price list has none. */
export function measureOf(table: Table, catalog: Catalog): Column | undefined {
  const { orderAmount, lineAmount, products } = tradeOf(catalog);
  if (table === products) return undefined;
  const total = [orderAmount, lineAmount].find((amount) => amount?.table === table && amount.fields.length === 1);
  const numbers = table.columns.filter((column) => !column.sensitive && isNumeric(column));
  return (
    total?.fields[0]!.column ??
    numbers.find((column) => roleOf(column) === 'amount') ??
    numbers.find((column) => roleOf(column) === 'quantity')
  );
}

/** Among several tables, a column called just "total" or "amount" is named after its own: "total order value". */
export function totalWords(table: Table, { name }: Column, { tables }: Catalog): string {
  const words = spoken(name).replace(/^total\b ?| total$/, '');
  const isVague = tables.length > 1 && ['', 'amount', 'value'].includes(words);
  return `total ${isVague ? `${oneOf(table)} ${words || 'value'}` : words}`.trim();
}

/** When a row happened: its own date or its parent's, and not a date of birth. */
export function dateOf(table: Table, catalog: Catalog): Column | undefined {
  const date = mainDate(catalog, table);
  const isNear = date && [table, ...parentsOf(table, catalog)].includes(date.table);
  return isNear && !date.column.sensitive && !/birth|dob/i.test(date.column.name) ? date.column : undefined;
}

export const parentsOf = (table: Table, catalog: Catalog): Table[] => parentLinks(catalog, table).map(({ to }) => to);

function usualness(name: string): number {
  const position = USUAL_CATEGORIES.indexOf(nameWords(name).at(-1) ?? '');
  return position < 0 ? USUAL_CATEGORIES.length : position;
}

function isCategory({ name, type, sensitive, role, profile }: Column): boolean {
  if (type !== 'text' || sensitive || role || /\b(name|phone|fax|address|code|id|notes?)$/.test(spoken(name)))
    return false;
  if (!profile) return usualness(name) < USUAL_CATEGORIES.length;
  return profile.distinct > 1 && profile.distinct <= MAX_CATEGORIES && !profile.unique;
}

/** Columns with a few values to group by: the table's own, then those of the tables that it refers to. */
export function categoriesOf(table: Table, catalog: Catalog): { column: Column; words: string }[] {
  return [table, ...parentsOf(table, catalog)].flatMap((owner) =>
    owner.columns
      .filter(isCategory)
      .toSorted((a, b) => usualness(a.name) - usualness(b.name))
      .map((column) => {
        const words = spoken(column.name);
        return { column, words: owner === table || words.includes(oneOf(owner)) ? words : `${oneOf(owner)} ${words}` };
      }),
  );
}
