import type { Column, Table } from '../../../shared/catalog.ts';
import { nameWords, singular } from '../../sql/words.ts';

export interface Key {
  table: Table;
  column: Column;
  primary: boolean;
}

const KEY_WORDS = 'uuid|guid|id|key|code|no|nr|num|number|nummer|sku|ref|pk|fk';
export const KEY_WORD = new RegExp(`(?:${KEY_WORDS})$`);
const WHOLE_KEY_WORD = new RegExp(`^(?:${KEY_WORDS})$`);
/** These say what kind of table it is, and not what it holds. */
const TABLE_KIND = /^(?:tbl|table|t|master|mast|mst|header|head|hdr|info|list|data|lookup|entity|dim|stat)$/;
/** `invlines` starts with `inv`, but holds no invoices. */
const PART_OF = /...(?:line|item|detail|dtl|note|log|history|pay|payment)$/;

/** A column's words, without the number of `address_id2`. */
export const wordsOf = ({ name }: Column): string[] => nameWords(name.replace(/(?<=id|key)_?\d$/i, ''));

/** What a column is the key of, going by its name: `customer` for `fk_customer`, `id_customer` and `CUSTOMERNO`. */
export function stemOf(column: Column): string[] {
  const words = wordsOf(column);
  const stem = words.filter((word) => !WHOLE_KEY_WORD.test(word));
  return stem.length < words.length
    ? stem
    : stem.map((word, at) => (at === stem.length - 1 ? word.replace(KEY_WORD, '') : word));
}

/** `order_num` is one, and `num_orders` is a count. */
export function isKeyName(column: Column): boolean {
  const words = wordsOf(column);
  return stemOf(column).join('') !== words.join('') && !/^(?:num|number|no|nr) .*s$/.test(words.join(' '));
}

/** What one row is called, the fullest form first: `shopcustomer` and `customer` for `shop_customers`. */
export function rowNames(table: Table): string[] {
  const written = nameWords((table.path.at(-1) ?? '').replace(/^tbl_?/i, ''));
  const words = written.map((word, at) => (at === written.length - 1 ? singular(word) : word));
  const subject = words.length > 1 && TABLE_KIND.test(words.at(-1)!) ? words.slice(0, -1).map(singular) : [];
  const endings = (all: string[]) => all.map((_, start) => all.slice(start).join(''));
  return [...endings(words), ...endings(subject), written.join('')];
}

/** The last word of its name that says what it holds. */
export function subjectOf(table: Table): string {
  const words = nameWords((table.path.at(-1) ?? '').replace(/^tbl_?/i, '')).map(singular);
  return words.findLast((word) => !TABLE_KIND.test(word)) ?? '';
}

/** `cust` for `customer`, or `cstmr`. */
export function abbreviates(short: string, long: string): boolean {
  if (short.length < 3 || short.length >= long.length) return false;
  return long.startsWith(short) || long.replace(/(?!^)[aeiou]/g, '') === short;
}

export const isSoleKey = (table: Table, column: Column): boolean =>
  table.primaryKey.length === 1 && table.primaryKey[0] === column.name;

const isFilledAndUnique = ({ profile, type }: Column) =>
  profile?.unique === true && profile.nulls === 0 && ['integer', 'decimal', 'text'].includes(type);

/** A table that declares no key has one where its first column is named after it and never repeats. */
export function withKey(table: Table): Table {
  const [first] = table.columns;
  if (table.kind === 'view' || table.primaryKey.length > 0 || !first || !isFilledAndUnique(first)) return table;
  const stem = stemOf(first).join('');
  const isOwn = stem === '' || rowNames(table).includes(stem) || abbreviates(stem, subjectOf(table));
  return isKeyName(first) && isOwn && !PART_OF.test(subjectOf(table)) ? { ...table, primaryKey: [first.name] } : table;
}

/** The columns by which other tables could refer to this one. */
export function keysIn(table: Table): Key[] {
  if (table.kind === 'view') return [];
  return table.columns.flatMap((column) => {
    const primary = isSoleKey(table, column);
    const named = isKeyName(column) || (column.type === 'text' && /(?:name|mail|ean|isbn|upc)$/i.test(column.name));
    return primary || (named && isFilledAndUnique(column)) ? [{ table, column, primary }] : [];
  });
}
