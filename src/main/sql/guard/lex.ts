import type { Dialect } from '../../../shared/catalog.ts';
import { ShoptalkError } from '../../../shared/errors.ts';

export interface Lexeme {
  /** A `word` is a keyword or a bare name; a `name` was quoted. */
  kind: 'word' | 'name' | 'string' | 'number' | 'symbol';
  /** Lower case, without quotes. */
  text: string;
  end: number;
}

interface Syntax {
  space: RegExp;
  lineComment: RegExp;
  nestedComments: boolean;
  string: RegExp;
  name: RegExp;
  word: RegExp;
  number: RegExp;
}

const either = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join('|'), 'y');

const PLAIN_STRING = /'(?:[^']|'')*'/;
const BACKSLASH_STRING = /'(?:[^'\\]|\\[^]|'')*'/;
/** It goes on, escapes and all, in a string that starts on a later line. */
const ESCAPE_STRING = new RegExp(
  `[eE]${BACKSLASH_STRING.source}(?:[ \\t\\f\\v]*(?:--[^\\n\\r]*)?[\\n\\r](?:[ \\t\\f\\v\\n\\r]|--[^\\n\\r]*[\\n\\r])*${BACKSLASH_STRING.source})*`,
);
const DOLLAR_STRING = /(\$(?:[A-Za-z_\u0080-\uffff][\w\u0080-\uffff]*)?\$)[^]*?\1/;
const QUOTED_NAME = /"(?:[^"]|"")*"/;
const BACKTICK_NAME = /`(?:[^`]|``)*`/;

const STANDARD: Syntax = {
  space: /[ \t-\r]+/y,
  lineComment: /--[^\n\r]*/y,
  nestedComments: false,
  string: either(PLAIN_STRING),
  name: either(QUOTED_NAME),
  word: /[A-Za-z_\u0080-\uffff][\w$\u0080-\uffff]*/y,
  number: /(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?/y,
};
const POSTGRESQL = { ...STANDARD, nestedComments: true, string: either(DOLLAR_STRING, ESCAPE_STRING, PLAIN_STRING) };

/** The drivers set the session options, such as MySQL's `sql_mode`, that make these rules the engine's own. */
const SYNTAX: Record<Dialect, Syntax> = {
  sqlite: {
    ...STANDARD,
    space: /[ \t-\r\ufeff]+/y,
    lineComment: /--[^\n]*/y,
    name: either(QUOTED_NAME, BACKTICK_NAME, /\[[^\]]*\]/),
  },
  duckdb: { ...POSTGRESQL, space: /[\s\u200b-\u200f\u2060]+/y, word: /[\p{L}_][\p{L}\p{M}\d_$]*/uy },
  postgresql: POSTGRESQL,
  redshift: { ...POSTGRESQL, string: either(DOLLAR_STRING, BACKSLASH_STRING) },
  mysql: {
    ...STANDARD,
    lineComment: /(?:#|--(?![!-~\u0080-\uffff]))[^\n]*/y,
    string: either(BACKSLASH_STRING, /"(?:[^"\\]|\\[^]|"")*"/),
    name: either(BACKTICK_NAME),
    // A name may start with a digit, and `\N` is NULL even before a letter.
    word: /\\N|(?!\d+[eE][+-]?\d)\d*[A-Za-z_$\u0080-\uffff][\w$\u0080-\uffff]*/y,
  },
  tsql: {
    ...STANDARD,
    nestedComments: true,
    name: either(QUOTED_NAME, /\[(?:[^\]]|\]\])*\]/),
    space: /[\s\p{Cc}\p{Cf}]+/uy,
    word: /[\p{L}_@#][\p{L}\d_@#$]*/uy,
    // `0x` and `1e` are whole numbers here, and a keyword can follow them at once.
    number: /0x[\da-f]*|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d*)?/iy,
  },
  trino: STANDARD,
};

const unreadable = (cause: string) => new ShoptalkError('query-failed', `The query cannot be read: ${cause}.`);

function commentEnd(sql: string, start: number, nested: boolean): number {
  const marks = nested ? /\/\*|\*\//g : /\*\//g;
  marks.lastIndex = start + 2;
  for (let depth = 1; depth > 0;) {
    const mark = marks.exec(sql);
    if (!mark) return sql.length;
    depth += mark[0] === '/*' ? 1 : -1;
  }
  return marks.lastIndex;
}

function unquote(quoted: string): string {
  const close = quoted.slice(-1);
  return quoted.slice(1, -1).replaceAll(close + close, close);
}

/**
 * Splits SQL where the engine would. The guard cannot rest on the parser: it has to pass valid queries that the
 * parser does not know, and to agree with each engine on where every string and comment ends.
 */
export function lex(sql: string, dialect: Dialect): Lexeme[] {
  if (sql.includes('\0')) throw unreadable('it holds a NUL character');
  const syntax = SYNTAX[dialect];
  const patterns = [
    ['string', syntax.string],
    ['name', syntax.name],
    ['word', syntax.word],
    ['number', syntax.number],
    ['symbol', /[^'"]/y],
  ] as const;
  const lexemes: Lexeme[] = [];
  let at = 0;

  function take(pattern: RegExp): string | undefined {
    pattern.lastIndex = at;
    const text = pattern.exec(sql)?.[0];
    if (text) at += text.length;
    return text;
  }

  function next(): Lexeme {
    for (const [kind, pattern] of patterns) {
      const text = take(pattern);
      if (text)
        return { kind, text: (kind === 'string' || kind === 'name' ? unquote(text) : text).toLowerCase(), end: at };
    }
    throw unreadable(`the quote at character ${at + 1} is never closed`);
  }

  while (at < sql.length) {
    if (take(syntax.space) || take(syntax.lineComment)) continue;
    if (!sql.startsWith('/*', at)) lexemes.push(next());
    // MySQL runs what such a comment holds, so the guard has to see it.
    else if (dialect === 'mysql' && take(/\/\*M?[!+]/y)) lexemes.push({ kind: 'symbol', text: '/*!', end: at });
    else at = commentEnd(sql, at, syntax.nestedComments);
  }
  return lexemes;
}

/** Whether this is one of the given keywords or symbols, and not a string or a quoted name that reads the same. */
export function is(lexeme: Lexeme | undefined, ...texts: string[]): boolean {
  return (lexeme?.kind === 'word' || lexeme?.kind === 'symbol') && texts.includes(lexeme.text);
}
