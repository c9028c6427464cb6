import { distance } from 'fastest-levenshtein';
import type { Catalog, Table } from '../../../shared/catalog.ts';
import { columnKey, fieldsOf, isBookkeeping, perObject, tableKey, type Field } from '../../sql/fields.ts';
import { linkFrom } from '../../sql/join-graph.ts';
import { isSlip, nameKey } from '../../sql/words.ts';
import { mainTables, tradeOf } from './trade.ts';
import { COLUMN_SYNONYMS, CUES, FILLERS, TABLE_SYNONYMS } from './vocabulary.ts';

/** How surely some words name a thing: 1 for its whole name, less for a synonym, a part or a stem. */
export interface Named<Thing> {
  thing: Thing;
  strength: number;
}

export interface Names {
  tables: Named<Table>[];
  fields: Named<Field>[];
}

export const SURE = 0.8;
/** The last word of a longer name. */
export const LIKELY = 0.7;
/** A key's name says what the row that it refers to is to this one: a support rep is an employee. */
export const ROLE = 0.9;

/** A column that names one of the staff, where they have no table. */
export const STAFF_COLUMN =
  /^(?:(?:sold|served|taken|handled) by|(?:sale ?)?(?:person|rep)|cashier|seller|employee|staff|server)(?: name)?$/;

/** Crude on purpose: it only has to bring "shipped", "shipment" and "shipper" together. */
export const stem = (word: string): string =>
  word.replace(/(?<=...)(?:ment|ation|ated|ing|ier|ied|ion|ed|er|al|y|e)$/, '').replace(/(.)\1$/, '$1');

const synonymsOf = (groups: string[][], key: string): string[] => groups.find((group) => group.includes(key)) ?? [];

/** The words that nearly all of a table's columns start with, as in `cust_name` and `cust_city`. */
function sharedPrefix({ columns }: Table): string[] {
  const names = columns.map((column) => `${columnKey(column)} `);
  const words = names.at(-1)?.split(' ') ?? [];
  const isShared = (count: number) =>
    names.filter((name) => name.startsWith(`${words.slice(0, count).join(' ')} `)).length >=
    Math.max(3, names.length * 0.8);
  return words.slice(0, [2, 1].find(isShared) ?? 0);
}

/** `invoice_no` is also the invoice number, and `num_seats` the number of seats. */
function numberForms(words: string[]): string[] {
  const rest = words.filter((word) => !/^(?:no|nr|num|number|count|of)$/.test(word)).join('');
  if (!rest || rest === words.join('')) return [];
  return [/^(?:no|nr|num|number)$/.test(words.at(-1)!) ? `${rest}number` : `numberof${rest}`];
}

/** What each phrase names, by its singular words run together. Stems are kept after a `~`. */
export const lexiconOf = perObject((catalog: Catalog): Map<string, Names> => {
  const lexicon = new Map<string, Names>();
  function add<Thing>(list: (names: Names) => Named<Thing>[], thing: Thing, phrases: [string, number][]): void {
    for (const [phrase, strength] of phrases) {
      if (!lexicon.has(phrase)) lexicon.set(phrase, { tables: [], fields: [] });
      const named = list(lexicon.get(phrase)!);
      if (phrase && named.at(-1)?.thing !== thing) named.push({ thing, strength });
      else if (phrase) named.at(-1)!.strength = Math.max(named.at(-1)!.strength, strength);
    }
  }
  const rated = (phrases: string[], strength: number) => phrases.map((phrase): [string, number] => [phrase, strength]);
  const runs = (words: string[]) =>
    words.flatMap((_, start) =>
      words
        .map((_word, end) => words.slice(start, end + 1))
        .filter(
          (run) =>
            run.length && !FILLERS.has(run[0]!) && !FILLERS.has(run.at(-1)!) && !/^(?:by|no)$/.test(run.join('')),
        ),
    );
  const tableKeys = new Set(catalog.tables.map(tableKey));
  const { orders, lines, products, customers } = tradeOf(catalog);
  const kinds = new Map([
    [orders, 'order'],
    [products, 'product'],
    [customers, 'customer'],
  ]);
  const starting = Map.groupBy(tableKeys, (key) => key.split(' ')[0]!);
  /** A module's name, such as `catalog` in `catalog_book`, starts several tables and is none itself. */
  const isModule = (word: string) => !tableKeys.has(word) && starting.get(word)!.length > 1;
  const claimed = new Set([...tableKeys].flatMap((key) => synonymsOf(TABLE_SYNONYMS, key.replaceAll(' ', ''))));
  /** The words for a kind of thing that no table is named after. */
  const unclaimed = (kind: string) => synonymsOf(TABLE_SYNONYMS, kind).filter((word) => !claimed.has(word));

  const tables = catalog.tables.filter((table) => table.kind === 'table' && !isBookkeeping(table));
  for (const table of new Set([...mainTables(catalog), ...tables])) {
    const subject = tableKey(table).split(' ');
    const synonyms = synonymsOf(TABLE_SYNONYMS, subject.join('')).filter((word) => !tableKeys.has(word));
    add((names) => names.tables, table, [
      [subject.join(''), 1],
      [nameKey(table.path.at(-1)!).replaceAll(' ', ''), 1],
      ...rated(synonyms, SURE),
      // A table whose key is `job_no` holds jobs.
      ...rated(
        table.primaryKey.length === 1
          ? (/^(\w+) (?:id|no|number)$/.exec(nameKey(table.primaryKey[0]!))?.slice(1) ?? []).filter(
              (word) => !tableKeys.has(word) && word !== 'row',
            )
          : [],
        SURE,
      ),
      ...rated(unclaimed(kinds.get(table) ?? ''), SURE),
      ...rated(
        isModule(subject[0]!) && !tableKeys.has(subject.slice(1).join(' ')) ? [subject.slice(1).join('')] : [],
        ROLE,
      ),
      ...rated(
        subject.slice(-1).filter((word) => !tableKeys.has(word)),
        LIKELY,
      ),
      ...rated(subject.length === 1 ? [`~${stem(subject[0]!)}`] : subject.filter((word) => !tableKeys.has(word)), 0.4),
    ]);
    const prefix = sharedPrefix(table);
    for (const field of fieldsOf(table)) {
      const words = columnKey(field.column).split(' ');
      const own = words
        .slice(words.length > prefix.length && prefix.every((word, at) => words[at] === word) ? prefix.length : 0)
        .filter(
          (word, index, all) => index === all.length - 1 || !(subject.includes(word) || /^(?:is|has)$/.test(word)),
        );
      const entity =
        words.length > 1 && !linkFrom(catalog, table, field.column.name) && /^(?:id|name)$/.test(words.at(-1)!)
          ? words.slice(0, -1).join('')
          : '';
      const isGoods = table === lines && !products && words.join('') === 'description';
      const core = own.filter(
        (word, index) => !index || !/^(?:cent|pence|gbp|usd|eur|at|on|kg|cm|pct|amount|flag)$/.test(word),
      );
      const parent = linkFrom(catalog, table, field.column.name)?.to;
      const role = words.join('').replace(/(?:id|number|code|key)$/, '');
      if (parent && parent !== table && words.length > 1 && !tableKey(parent).replaceAll(' ', '').includes(role))
        add((names) => names.tables, parent, rated([role, role.replace(tableKey(parent), '')], ROLE));
      add((names) => names.fields, field, [
        ...rated(
          [
            words.join(''),
            nameKey(field.column.name).replaceAll(' ', ''),
            own.join(''),
            subject.join('') + own.join(''),
            core.join(''),
          ],
          1,
        ),
        ...rated(numberForms(words), 1),
        // In one flat table, a customer or a product is a column.
        ...rated(
          orders === lines && table === lines
            ? unclaimed(isGoods ? 'product' : entity).filter(
                (word) => !synonymsOf(TABLE_SYNONYMS, 'order').includes(word),
              )
            : [],
          words.at(-1) === 'id' ? SURE : 0.9,
        ),
        ...rated(synonymsOf(COLUMN_SYNONYMS, core.join('')), SURE),
        ...rated(!parent && STAFF_COLUMN.test(words.join(' ')) ? unclaimed('employee') : [], SURE),
        ...rated(
          runs(core).map((run) => run.join('')),
          0.5,
        ).map(([phrase]): [string, number] => [phrase, core.join('').endsWith(phrase) ? LIKELY : 0.5]),
        ...rated(synonymsOf(COLUMN_SYNONYMS, core.at(-1)!), 0.6),
        ...rated(
          core.filter((word) => !FILLERS.has(word) || word === 'return').map((word) => `~${stem(word)}`),
          0.3,
        ),
      ]);
    }
  }
  return lexicon;
});

/** Real words that are one slip away from a usual name. */
const NO_SLIPS = /^(?:county|contract|contact|stored|sorted|stated|trial)$/;

/** The one name that a word is a slip for: letters swapped, one added or dropped, or a wrong vowel in a long word. */
export function nameLike(lexicon: Map<string, Names>, word: string): string | undefined {
  const consonants = (text: string) => text.replace(/[aeiou]/g, '');
  const letters = (text: string) => text.split('').sort().join('');
  const isTypo = (name: string) =>
    name[0] === word[0] &&
    isSlip(name, word) &&
    distance(name, word) <= 2 &&
    (letters(name) === letters(word) ||
      (distance(name, word) === 1 &&
        (name.length === word.length
          ? word.length > 7 && consonants(name) === consonants(word)
          : word.length > 5 && name.at(-1) === word.at(-1))));
  const names = NO_SLIPS.test(word) ? [] : [...lexicon.keys(), ...CUES.keys()].filter(isTypo);
  return new Set(names).size === 1 ? names[0] : undefined;
}

/** Every word that the source's names, comments and categories use, as one text. */
export const vocabularyOf = perObject((catalog: Catalog): string =>
  catalog.tables
    .flatMap((table) => [
      tableKey(table),
      table.comment,
      ...table.columns.flatMap((column) => [
        columnKey(column),
        column.comment,
        ...(column.profile && column.profile.distinct <= 12 && column.type === 'text' && !column.profile.unique
          ? column.profile.samples
          : []),
      ]),
    ])
    .join('\n')
    .toLowerCase(),
);
