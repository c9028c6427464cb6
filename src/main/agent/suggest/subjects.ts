import type { Catalog, Column, Table } from '../../../shared/catalog.ts';
import { isDate, isNumeric, roleOf } from '../../sql/fields.ts';
import { nameWords, plural, singular, spoken } from '../../sql/words.ts';

export { spoken as wordsOf };

const MAX_CATEGORIES = 30;
/** The most telling first. */
const USUAL_CATEGORIES = 'category department channel type genre brand segment country city region status state'.split(
  ' ',
);
const USUAL_MEASURE = /\b(total|amount|revenue|sales|quantity|qty)\b/;

/** A long name, such as an exported file's, is no noun to count in. */
export function oneOf({ name, path }: Table): string {
  const words = nameWords(path.at(-1) ?? name);
  const isNoun = words.length <= 2 && /^\p{L}+$/u.test(words.join(''));
  return isNoun ? [...words.slice(0, -1), singular(words.at(-1)!)].join(' ') : `${words.join(' ')} row`;
}

export const manyOf = (table: Table): string => plural(oneOf(table));

const isNumber = (column: Column) => !column.sensitive && isNumeric(column);

/** The column most worth adding up. */
export function measureOf({ columns }: Table): Column | undefined {
  const numbers = columns.filter(isNumber);
  const amounts = numbers.filter((column) => roleOf(column) === 'amount');
  const isUsual = ({ name }: Column) => USUAL_MEASURE.test(spoken(name));
  return (
    amounts.find(({ name }) => spoken(name) === 'total') ??
    amounts.find(isUsual) ??
    amounts[0] ??
    numbers.find((column) => roleOf(column) === 'quantity')
  );
}

export const priceOf = ({ columns }: Table): Column | undefined =>
  columns.find((column) => isNumber(column) && roleOf(column) === 'unit-price');

/** A column called just "total" or "amount" is named after its table: "order value". */
export function measureWords(table: Table, { name }: Column): string {
  const words = spoken(name).replace(/^total\b ?| total$/, '');
  return ['', 'amount', 'value'].includes(words) ? `${oneOf(table)} ${words || 'value'}` : words;
}

/** When a row happened. */
export const dateOf = ({ columns }: Table): Column | undefined =>
  columns.find((column) => isDate(column) && !column.sensitive && !/birth|dob|update|modif/i.test(column.name));

export const parentsOf = (table: Table, { joins, tables }: Catalog): Table[] =>
  joins
    .filter(({ from, to }) => from.table === table.name && to.table !== table.name)
    .flatMap(({ to }) => tables.find(({ name }) => name === to.table) ?? []);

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
