import { distance } from 'fastest-levenshtein';
import type { Catalog, Table } from '../../../shared/catalog.ts';
import type { ColumnValues } from '../../sources/source.ts';
import {
  columnKey,
  findColumn,
  findTable,
  isBookkeeping,
  isDate,
  labelColumns,
  perObject,
  tableKey,
  type Field,
} from '../../sql/fields.ts';
import { fold, isSlip, singular, squash } from '../../sql/words.ts';
import { otherForms } from './short-forms.ts';

/** A text as one column holds it. */
export interface Hit extends Field {
  value: string;
}

const PEOPLE =
  /\b(?:customer|client|employee|staff|user|person|people|member|student|teacher|patient|doctor|contact|guest|rep|manager|cashier)\b/;
/** Columns with more values than this hold titles or free text, which ordinary words match by chance. */
const CATEGORY_SIZE = 150;
/** Shorter words are too often one letter away from another real word. */
const LONG_WORD = 8;

export const isCategory = ({ column }: Field): boolean => (column.profile?.distinct ?? Infinity) <= CATEGORY_SIZE;
export const isLabel = ({ table, column }: Field): boolean => labelColumns(table).includes(column);

export const holdsPeople = (table: Table): boolean => PEOPLE.test(tableKey(table));

/** Whether a similar value is somebody or something else, so that it must never be put in this one's place. */
export function isPersonOrCode({ table, column, value }: Hit): boolean {
  const name = columnKey(column);
  if (/@|^\S*\d\S*$/.test(value) || /\b(?:first|last|given|family) name|surname/.test(name)) return true;
  return !/company|business/.test(name) && (PEOPLE.test(name) || (holdsPeople(table) && isLabel({ table, column })));
}

/** Finds what the user typed among the source's texts, despite case, accents, spacing, typos and short forms. */
export class ValueIndex {
  readonly #byKey = new Map<string, Hit[]>();
  readonly #keysByInitial = new Map<string, string[]>();
  readonly #byWord = new Map<string, Hit[]>();
  readonly #complete = new Set<Field['column']>();

  constructor(catalog: Catalog, columns: ColumnValues[]) {
    const add = <Item>(map: Map<string, Item[]>, key: string, item: Item) =>
      map.get(key)?.push(item) ?? map.set(key, [item]);
    for (const { values, complete, ...names } of columns) {
      const table = findTable(catalog, names.table);
      const column = table && findColumn(table, names.column);
      if (!table || !column || isDate(column) || isBookkeeping(table)) continue;
      if (complete) this.#complete.add(column);
      const byWord =
        isLabel({ table, column }) ||
        (isCategory({ table, column }) && !/address|desc|note|comment|mail|phone|path|url/.test(columnKey(column)));
      for (const value of values) {
        const hit = { table, column, value };
        const key = squash(value);
        if (!this.#byKey.has(key)) add(this.#keysByInitial, key.charAt(0), key);
        add(this.#byKey, key, hit);
        if (byWord) for (const word of new Set(wordsOf(value))) add(this.#byWord, word, hit);
      }
    }
  }

  /** Whether every value of the column is here. */
  knows({ column }: Field): boolean {
    return this.#complete.has(column);
  }

  /** The same text but for case, accents, spacing or a plural. */
  same(text: string): Hit[] {
    const key = squash(text);
    const forms =
      key.length < 4
        ? [key]
        : [
            key,
            squash(text.replace(/\p{L}+$/u, (word) => singular(fold(word)))),
            `${key}s`,
            `${key}es`,
            key.replace(/y$/, 'ies'),
          ];
    return [...new Set(forms)].flatMap((form) =>
      (this.#byKey.get(form) ?? []).filter(({ value }) => form.length <= key.length || /\p{L}s\s*$/iu.test(value)),
    );
  }

  shortForms(text: string): Hit[] {
    return otherForms(squash(text)).flatMap(({ form, column }) =>
      (this.#byKey.get(form) ?? []).filter((hit) =>
        column.test(isLabel(hit) ? tableKey(hit.table) : columnKey(hit.column)),
      ),
    );
  }

  /** The nearest values that the text could be a slip for. Digits are never slips. */
  similar(text: string, isNear: (a: string, b: string) => boolean = isSlip): Hit[] {
    const keys = [...new Set([squash(text), singular(squash(text))])];
    const digits = (key: string) => key.replace(/\D/g, '');
    const near = (this.#keysByInitial.get(keys[0]!.charAt(0)) ?? []).filter((other) =>
      keys.some((key) => isNear(key, other) && digits(key) === digits(other)),
    );
    const apart = (other: string) => Math.min(...keys.map((key) => distance(key, other)));
    const nearest = Math.min(...near.map(apart));
    return near.filter((other) => apart(other) === nearest).flatMap((other) => this.#byKey.get(other)!);
  }

  /** Names that have all of the text's words among theirs. */
  containing(text: string): Hit[] {
    const [first, ...rest] = wordsOf(text);
    return (this.#byWord.get(first ?? '') ?? []).filter(({ value }) =>
      rest.every((word) => wordsOf(value).includes(word)),
    );
  }

  /** Names with a word that this long word could be a slip for. */
  containingSimilar(word: string): Hit[] {
    const key = singular(squash(word));
    if (key.length < LONG_WORD) return [];
    const isNear = (other: string) => other[0] === key[0] && other.at(-1) === key.at(-1) && isSlip(key, other);
    return [...this.#byWord.keys()].filter(isNear).flatMap((other) => this.#byWord.get(other)!);
  }
}

const wordsOf = (text: string): string[] =>
  (fold(text).match(/[\p{L}\p{N}]+/gu) ?? []).filter((word) => word !== 'and').map(singular);

const indexes = perObject((catalog: Catalog) =>
  perObject((columns: ColumnValues[]) => new ValueIndex(catalog, columns)),
);

export const valueIndexOf = (catalog: Catalog, columns: ColumnValues[]): ValueIndex => indexes(catalog)(columns);
