import type { Column, Table } from '../../../shared/catalog.ts';
import { roleOf } from '../../sql/fields.ts';
import { nameWords, squash } from '../../sql/words.ts';
import {
  abbreviates,
  isKeyName,
  isSoleKey,
  KEY_WORD,
  keysIn,
  rowNames,
  stemOf,
  subjectOf,
  wordsOf,
  type Key,
} from './keys.ts';

const TRIED_A_COLUMN = 3;
const SELF_REFERENCE = /^(?:parent|manager|supervisor|reportsto)/;
/** A table of this name does not make a number of this name a key. */
const MEASURE = /(?:stock|discount|inventory|point|credit|weight|size|rating|score|shipping|deposit)s?$/;
/** What a column may call the rows of a table, in other words. */
const OTHER_WORDS: [column: RegExp, table: RegExp][] = [
  [
    /(?:rep|cashier|clerk|seller|salesperson|salesman|server|waiter|operator|staff|employee|(?:ed|sold|taken|made)by)$/,
    /^(?:emp|employee|staff|user)$/,
  ],
  [/(?:client|buyer|customer|cust)$/, /^(?:client|customer|cust)$/],
  [/(?:vendor|supplier)$/, /^(?:vendor|supplier)$/],
  [/(?:item|article|product)$/, /^(?:article|product)$/],
];
/** Fewer texts than this could be in a key by chance. */
const TELLING_TEXTS = 4;

/** Below this, a number has to fit one key best and to range over it. */
const CLEAR_FIT = 85;

/** `fit` says how strongly the names suggest it, from 0 to 100. */
export type Candidate = Key & { fit: number };

/** The names that a column which refers to this key might have, with how well each fits. */
function referringNames({ table, column, primary }: Key): [string, number][] {
  const own = squash(column.name);
  const rows = rowNames(table);
  const isId = own === 'id' || rows.some((row) => own === `${row}id`);
  const names = rows.flatMap((row, index): [string, number][] => {
    const penalty = index === 0 || index === rows.length - 1 ? 0 : 15;
    const forms: [string, number][] = [
      [own.startsWith(row) ? own : row + own, 90],
      [row, 50],
    ];
    if (primary || isId) {
      forms.push([`${row}id`, 80], [`id${row}`, 70], [`fk${row}`, 70], [`${row}fk`, 70]);
      forms.push(...['key', 'no', 'nr', 'num', 'number', 'ref'].map((word): [string, number] => [row + word, 60]));
    }
    return forms.map(([name, fit]) => [name, fit - penalty]);
  });
  const generic = stemOf(column).length === 0 && own !== 'sku';
  const isFirst = table.primaryKey.length === 0 && table.columns[0] === column;
  if (!generic && isKeyName(column)) names.push([own, primary ? 60 : isFirst ? 50 : 40]);
  // Where every column carries its table's prefix, `c_cust_id` is referred to as `o_cust_id`.
  const words = nameWords(column.name);
  if (primary && words.length > 1 && KEY_WORD.test(own) && !generic) names.push([words.slice(-2).join(''), 65]);
  return names.map(([name, fit]) => [name, fit + (primary ? 5 : 0)]);
}

function isCredible(table: Table, { name, type, profile }: Column, key: Candidate, rivals: Candidate[]): boolean {
  if (key.fit >= CLEAR_FIT || key.table === table) return true;
  // Two unique columns would each refer to the other. The table with the plainer name is the parent.
  if (profile?.unique && !key.primary && key.table.name.length >= table.name.length) return false;
  if (type === 'text') return true;
  if (rivals.some((other) => other !== key && other.fit === key.fit)) return false;
  // A flag, or a line's place in its order, keeps to the first few numbers of any key.
  const [first, last] = [Number(key.column.profile?.min), Number(key.column.profile?.max)];
  return name === key.column.name || !(Number(profile?.max) - first < (last - first) / 5);
}

function indexBy<Item>(entries: [string, Item][]): (name: string) => Item[] {
  const groups = Map.groupBy(entries, ([name]) => name);
  return (name) => groups.get(name)?.map(([, item]) => item) ?? [];
}

/** Gives the keys that a column may refer to, the likeliest first. The data has yet to bear them out. */
export function joinCandidates(
  tables: Table[],
  textsOf: (table: Table, column: Column) => string[],
): (table: Table, column: Column) => Candidate[] {
  const keys = tables.flatMap(keysIn);
  const primaries = keys.filter(({ primary }) => primary);
  const named = indexBy(
    keys.flatMap((key) => referringNames(key).map(([name, fit]): [string, Candidate] => [name, { ...key, fit }])),
  );
  const about = indexBy(primaries.map((key): [string, Key] => [subjectOf(key.table), key]));
  const subjects = [...new Set(primaries.map(({ table }) => subjectOf(table)))];
  const holding = indexBy(
    keys
      .filter(({ column }) => typeof column.profile?.min === 'string')
      .flatMap((key) => textsOf(key.table, key.column).map((text): [string, Key] => [text, key])),
  );

  function byName(table: Table, column: Column): Candidate[] {
    const words = wordsOf(column);
    const endings = words.flatMap((_, start) =>
      named(words.slice(start).join(''))
        .filter((key) => key.table !== table || (start > 0 && key.column !== column))
        .map((key) => ({ ...key, fit: key.fit - (start > 0 ? 20 : 0) })),
    );
    // In `products`, `type_id` is short for `product_type_id`.
    return [...endings, ...named(subjectOf(table) + words.join('')).filter((key) => key.table !== table)];
  }

  /** `cust_id` for `customers`, `customer_id` for `tbl_cust`, `cashier_id` for `staff`. It has to be the only one. */
  function byLooseName(table: Table, column: Column): Candidate[] {
    const stem = stemOf(column);
    const last = stem.at(-1) ?? '';
    const isLike = (subject: string) =>
      abbreviates(last, subject) || abbreviates(subject, last) || (last.length > 3 && subject.endsWith(last));
    const alike = isKeyName(column) ? subjects.filter(isLike) : [];
    const mayBeKey = isKeyName(column) || last === 'by';
    const other = mayBeKey ? OTHER_WORDS.find(([word]) => word.test(stem.join('')))?.[1] : undefined;
    const found = (alike.length > 0 ? alike : subjects.filter((subject) => other?.test(subject)))
      .flatMap(about)
      .filter((key) => key.table !== table);
    const shortest = Math.min(...found.map((key) => key.table.name.length));
    const plainest = found.filter((key) => key.table.name.length === shortest);
    return plainest.length === 1 && found.length <= TRIED_A_COLUMN ? [{ ...plainest[0]!, fit: 50 }] : [];
  }

  /** Codes and addresses give their key away whatever they are called. Numbers never do. */
  function byValue(table: Table, column: Column): Candidate[] {
    const texts = textsOf(table, column);
    if (texts.length < TELLING_TEXTS || column.profile?.unique) return [];
    return holding(texts.find((text) => holding(text).length > 0) ?? '')
      .filter((key) => key.table !== table && (key.primary || !/name$/i.test(key.column.name)))
      .map((key) => ({ ...key, fit: key.primary ? 35 : 30 }));
  }

  return (table, column) => {
    const ownKey = isSoleKey(table, column) || (column.profile?.unique === true && table.columns[0] === column);
    const stem = stemOf(column).join('');
    if (ownKey && (stem === '' || rowNames(table).includes(stem))) return [];
    const isNumber = column.type !== 'text';
    if (isNumber && !isKeyName(column) && (roleOf(column) || MEASURE.test(stem))) return [];
    const neighbours = (other: Table) =>
      Number(other.path.at(-2) === table.path.at(-2)) * 2 +
      Number(nameWords(other.name)[0] === nameWords(table.name)[0]) * 2;

    // Small whole numbers are found in almost any key, so their names have to say more.
    const least = ownKey ? 75 : isNumber ? 50 : 30;
    const likely = (all: Candidate[]) =>
      all.map((key) => ({ ...key, fit: key.fit + neighbours(key.table) })).filter(({ fit }) => fit >= least);
    const found = likely(byName(table, column));
    const self = table.columns.find((other) => other !== column && isSoleKey(table, other));
    if (self && SELF_REFERENCE.test(stem)) found.push({ table, column: self, primary: true, fit: 45 });
    if (found.length === 0) found.push(...likely(byLooseName(table, column)));
    found.push(...likely(byValue(table, column)));
    const best = new Map(found.toSorted((a, b) => a.fit - b.fit).map((key) => [key.column, key]));
    const ranked = [...best.values()].sort((a, b) => b.fit - a.fit).slice(0, TRIED_A_COLUMN + 1);
    return ranked.filter((key) => isCredible(table, column, key, ranked)).slice(0, TRIED_A_COLUMN);
  };
}
