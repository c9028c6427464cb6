import type { Catalog } from '../../../shared/catalog.ts';
import type { Definition } from '../../../shared/knowledge.ts';
import type { Completion } from '../../../shared/workspace.ts';
import type { ColumnValues } from '../../sources/source.ts';
import { fold, spoken } from '../../sql/words.ts';

const MAX_COMPLETIONS = 8;
const MAX_WORDS = 4;
const MIN_LETTERS = 3;
/** Whole words of most questions, which would otherwise offer "Theo" for "the". */
const COMMON = /^(the|and|for|are|was|how|who|what|show|list|many|much|last|this|that|with|from|per|top|all|has|did)$/;

/** `key` has a space before each word, so that a search for a word's start is one `includes`. */
type Entry = Omit<Completion, 'from'> & { key: string };

const keyOf = (text: string) => ` ${fold(text).replace(/[\s_]+/g, ' ')}`;
const entry = (kind: Entry['kind'], text: string, detail: string): Entry => ({ kind, text, detail, key: keyOf(text) });

const indexes = new WeakMap<Catalog, Entry[]>();

function indexOf(catalog: Catalog, values: ColumnValues[]): Entry[] {
  const entries = indexes.get(catalog) ?? [
    ...catalog.tables.map(({ name, path }) => entry('table', spoken(path.at(-1) ?? name), name)),
    ...catalog.tables.flatMap((table) => table.columns.map(({ name }) => entry('column', spoken(name), table.name))),
    ...values.flatMap((found) => found.values.map((text) => entry('value', text, `${found.table}.${found.column}`))),
  ];
  indexes.set(catalog, entries);
  return entries;
}

/** Names and values that the last words of a question may be the start of. Matches of more words come first. */
export function complete(typed: string, catalog: Catalog, values: ColumnValues[], terms: Definition[]): Completion[] {
  const entries = [terms.map(({ term, meaning }) => entry('term', term, meaning)), indexOf(catalog, values)];
  const starts = /\s$/.test(typed) ? [] : [...typed.matchAll(/(?<![^\s"“(])[\p{L}\p{N}]/gu)].slice(-MAX_WORDS);
  for (const { index: from } of starts) {
    const key = keyOf(typed.slice(from));
    if (key.length <= MIN_LETTERS || COMMON.test(key.trim())) continue;
    const matches = entries.flatMap((list) => list.filter((one) => one.key.includes(key)));
    if (matches.length === 0) continue;
    // A finished name needs no completing, and a list left open would be in the way of Enter.
    if (matches.some((one) => one.key === key)) return [];
    const ranked = [...matches.filter((one) => one.key.startsWith(key)), ...matches];
    const found = new Map<string, Completion>();
    for (const { key: name, ...match } of ranked) {
      if (!found.has(name)) found.set(name, { ...match, from });
      if (found.size === MAX_COMPLETIONS) break;
    }
    return [...found.values()];
  }
  return [];
}
