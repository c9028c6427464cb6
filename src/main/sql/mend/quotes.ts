import type { Catalog } from '../../../shared/catalog.ts';
import { perObject } from '../fields.ts';
import { quoteName } from '../quote.ts';

const QUOTED = String.raw`'(?:[^']|'')*'|"[^"]*"|\x60[^\x60]*\x60|\[[^\]]*\]`;
/** These may as well be SQL: `order by`, `total / count`. */
const LOOKS_LIKE_SQL =
  /[-+*/,'"]|\b(?:select|from|where|by|and|or|as|on|in|is|not|desc|asc|limit|end|join|case|when|then)\b/i;

/** Quoted text, or else a name of several words. */
const patternOf = perObject(({ tables }: Catalog): RegExp => {
  const names = tables.flatMap(({ path, columns }) => [path.at(-1)!, ...columns.map(({ name }) => name)]);
  const spaced = [...new Set(names)].filter((name) => /^\w+ \S/.test(name) && !LOOKS_LIKE_SQL.test(name));
  const longestFirst = spaced.sort((a, b) => b.length - a.length).map((name) => name.replace(/\W/g, '\\$&'));
  return new RegExp(`${QUOTED}|\\b(${longestFirst.join('|') || '(?!)'})(?!\\w)`, 'g');
});

/** Puts quotes around names such as `Net Sales`, without which the query cannot be parsed. */
export const quoteNames = (sql: string, catalog: Catalog): string =>
  sql.replace(patternOf(catalog), (text, name?: string) => (name ? quoteName(name, catalog.dialect) : text));
