import type { Catalog } from '../../../shared/catalog.ts';
import { nameWords, sameName } from '../../sql/words.ts';

export const identifierFor = (words: string): string => nameWords(words).join('_');

/** Whether a value's words are part of a name, as "shipped" is of `shipped_orders`. */
export const holds = (name: string, value: string) => `_${identifierFor(name)}_`.includes(`_${identifierFor(value)}_`);
export const isSchemaName = (name: string, { tables }: Catalog) =>
  tables.some(({ path, columns }) => sameName(name, path.at(-1)!) || columns.some((one) => sameName(name, one.name)));
