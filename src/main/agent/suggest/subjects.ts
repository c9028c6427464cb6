import pluralize from 'pluralize';
import type { Catalog, Column, Table } from '../../../shared/catalog.ts';
import { nameWords } from '../../sql/words.ts';

const MAX_CATEGORIES = 30;
const USUAL_CATEGORY = /(category|type|status|city|country|region|state|channel|brand|department|segment|genre)$/;
const USUAL_MEASURE = /\b(total|amount|revenue|sales|quantity|qty)\b/;

/** `orderItems` and `order_items` are both "order items". */
export const wordsOf = (name: string): string => nameWords(name).join(' ') || name;

export const oneOf = (table: Table): string => pluralize.singular(wordsOf(table.path.at(-1) ?? table.name));
export const manyOf = (table: Table): string => pluralize.plural(oneOf(table));

const isNumber = ({ type, sensitive }: Column) => !sensitive && ['integer', 'decimal', 'float'].includes(type);

/** The column most worth adding up. */
export function measureOf({ columns }: Table): Column | undefined {
  const numbers = columns.filter(isNumber);
  const amounts = numbers.filter(({ role }) => role === 'amount');
  const isUsual = ({ name }: Column) => USUAL_MEASURE.test(wordsOf(name));
  return (
    amounts.find(({ name }) => wordsOf(name) === 'total') ??
    amounts.find(isUsual) ??
    amounts[0] ??
    numbers.find(({ role }) => role === 'quantity') ??
    numbers.find((column) => !column.role && isUsual(column))
  );
}

export const priceOf = ({ columns }: Table): Column | undefined =>
  columns.find((column) => isNumber(column) && column.role === 'unit-price');

/** A column called just "total" or "amount" is named after its table: "order value". */
export function measureWords(table: Table, { name }: Column): string {
  const words = wordsOf(name).replace(/^total\b ?| total$/, '');
  return ['', 'amount', 'value'].includes(words) ? `${oneOf(table)} ${words || 'value'}` : words;
}

/** When a row happened. */
export const dateOf = ({ columns }: Table): Column | undefined =>
  columns.find(
    ({ name, type, sensitive }) =>
      !sensitive && ['date', 'timestamp'].includes(type) && !/birth|dob|update|modif/i.test(name),
  );

export const parentsOf = (table: Table, { joins, tables }: Catalog): Table[] =>
  joins
    .filter(({ from, to }) => from.table === table.name && to.table !== table.name)
    .flatMap(({ to }) => tables.find(({ name }) => name === to.table) ?? []);

function isCategory({ name, type, sensitive, role, profile }: Column): boolean {
  if (type !== 'text' || sensitive || role || /\b(name|phone|fax|address|code|notes?)$/.test(wordsOf(name)))
    return false;
  if (!profile) return USUAL_CATEGORY.test(wordsOf(name));
  return profile.distinct > 1 && profile.distinct <= MAX_CATEGORIES && !profile.unique;
}

/** Columns with a few values to group by: the table's own, then those of the tables that it refers to. */
export function categoriesOf(table: Table, catalog: Catalog): { column: Column; words: string }[] {
  const rank = ({ name }: Column) => Number(!USUAL_CATEGORY.test(wordsOf(name)));
  return [table, ...parentsOf(table, catalog)].flatMap((owner) =>
    owner.columns
      .filter(isCategory)
      .toSorted((a, b) => rank(a) - rank(b))
      .map((column) => {
        const words = wordsOf(column.name);
        return { column, words: owner === table || words.includes(oneOf(owner)) ? words : `${oneOf(owner)} ${words}` };
      }),
  );
}
