import type { Dialect } from '../../../shared/catalog.ts';
import { ShoptalkError } from '../../../shared/errors.ts';
import { FORBIDDEN_FUNCTIONS, FORBIDDEN_TABLES, STATISTICS_TABLES, TSQL_FORBIDDEN_WORDS } from './forbidden.ts';
import { is, lex, type Lexeme } from './lex.ts';
import { tablesRead } from './tables-read.ts';

const READS = ['select', 'with', 'values', 'table', 'from', 'pivot', 'unpivot'];
const EXPLAIN_OPTIONS = ['query', 'plan', 'analyze', 'analyse', 'verbose', 'extended', 'format', '=', 'json', 'tree'];
/** No statement can start after these, so what follows is a name. */
const BEFORE_A_NAME = ['.', ',', '=', '<', '>', '+', '-', '*', '/', 'select', 'as', 'where', 'and', 'or', 'distinct'];
const DATA_FILE = /^[./~].*\/|^\/|:[/\\]|\.(?:csv|tsv|json|jsonl|ndjson|parquet|xlsx|gz|zst|db|duckdb|sqlite)$/;

/** Tables by their catalog paths. */
export interface Visibility {
  hidden: string[][];
  /** Visible tables that share a hidden one's name, in another schema. */
  namesakes: string[][];
}

export const ALL_VISIBLE: Visibility = { hidden: [], namesakes: [] };

function refuse(reason: string): never {
  throw new ShoptalkError('refused', `Shoptalk only reads your data, so this was not run: ${reason}.`);
}

function soleStatement(lexemes: Lexeme[]): Lexeme[] {
  const statement = lexemes.slice(0, lexemes.findLastIndex((lexeme) => !is(lexeme, ';')) + 1);
  const start = statement.findIndex((lexeme) => !is(lexeme, ';'));
  if (start < 0) throw new ShoptalkError('query-failed', 'There is no query to run.');
  if (statement.slice(start).some((lexeme) => is(lexeme, ';'))) refuse('it holds more than one statement');
  return statement.slice(start);
}

function checkStart(lexemes: Lexeme[]): void {
  let at = 0;
  if (is(lexemes[at], 'explain')) {
    at++;
    if (is(lexemes[at], '(') && !is(lexemes[at + 1], '(', ...READS)) at = lexemes.findIndex((one) => is(one, ')')) + 1;
    while (is(lexemes[at], ...EXPLAIN_OPTIONS)) at++;
  }
  while (is(lexemes[at], '(')) at++;
  if (!is(lexemes[at], ...READS)) {
    refuse(
      `a query starts with SELECT, WITH or EXPLAIN, not ${lexemes[at]?.text.slice(0, 30).toUpperCase() ?? 'nothing'}`,
    );
  }
}

/** Why the lexeme at this place does more than read, if it does. */
function objection(lexemes: Lexeme[], at: number, dialect: Dialect): string | undefined {
  const [before, lexeme, after, afterNext] = [lexemes[at - 1], lexemes[at] as Lexeme, lexemes[at + 1], lexemes[at + 2]];
  const { kind, text } = lexeme;
  const likePostgres = dialect === 'postgresql' || dialect === 'redshift' || dialect === 'duckdb';

  if (is(lexeme, '/*!')) return 'it holds a comment that the server would run';
  if (is(lexeme, 'u') && is(after, '&') && afterNext?.kind === 'name') return 'it spells a name in escape codes';
  if (dialect === 'mysql' && is(lexeme, ':') && is(after, '=')) return 'it sets a variable';
  if (kind !== 'word' && kind !== 'name') return undefined;

  // PostgreSQL reads `x.f` as `f(x)`.
  const called =
    is(after, '(') || (dialect === 'postgresql' && is(before, '.') && /^(?:pg_|lo_|ts_|dblink|nextval)/.test(text));
  const namesColumns = is(before, 'as', 'with', 'recursive') && dialect !== 'tsql';
  if (called && !namesColumns && FORBIDDEN_FUNCTIONS[dialect].test(text)) return `${text}() does more than read tables`;
  const qualified = is(before, '.') && before?.end === lexeme.end - text.length;
  if (kind === 'name' || qualified) return undefined;

  if (is(lexeme, 'for') && is(after, 'update', 'share', 'key', 'no')) return 'it would lock rows';
  if (is(lexeme, 'lock') && is(after, 'in') && is(afterNext, 'share')) return 'it would lock rows';
  if (is(lexeme, 'next') && is(after, 'value') && is(afterNext, 'for')) return 'it would advance a sequence';
  if (is(lexeme, 'procedure') && dialect === 'mysql') return 'it calls a procedure';
  if (is(lexeme, 'into') && !(likePostgres && is(before, 'as'))) return 'INTO writes';
  if (dialect === 'tsql' && TSQL_FORBIDDEN_WORDS.test(text)) return `${text.toUpperCase()} does more than read`;
  if (dialect === 'tsql' && is(lexeme, 'use', 'merge') && !is(after, 'hint', 'plan', 'join', 'union')) {
    return `${text.toUpperCase()} does more than read`;
  }
  if (is(lexeme, 'update', 'delete')) {
    const isName = is(before, ...BEFORE_A_NAME) || !after || is(after, ',', ')', '.', '=', 'desc', 'asc');
    if (!likePostgres || !isName) return `${text.toUpperCase()} changes data`;
  }
  return undefined;
}

function hiddenTable(written: string[], { hidden, namesakes }: Visibility): string[] | undefined {
  const [name, schema] = written.toReversed();
  const lower = (path: string[]) => path.map((part) => part.toLowerCase()).toReversed();
  const match = hidden.find((path) => {
    const [hiddenName, hiddenSchema] = lower(path);
    return hiddenName === name && (!schema || !hiddenSchema || hiddenSchema === schema);
  });
  const meansAnother = namesakes.map(lower).some((path) => path[0] === name && path[1] === schema);
  const exact = match && lower(match)[1] === schema;
  return exact || !meansAnother ? match : undefined;
}

function checkTables(lexemes: Lexeme[], dialect: Dialect, visibility: Visibility): void {
  for (const path of tablesRead(lexemes, dialect)) {
    const written = path.map(({ text }) => text);
    const name = written.at(-1) ?? '';
    if (dialect === 'duckdb' && DATA_FILE.test(name)) refuse('it reads a file');
    if (FORBIDDEN_TABLES.test(name)) refuse(`${name} is private to the server`);
    if (visibility.hidden.length > 0 && STATISTICS_TABLES.test(name)) refuse(`${name} shows values from hidden tables`);
    const hidden = hiddenTable(written, visibility);
    if (hidden)
      throw new ShoptalkError('refused', `The table ${hidden.join('.')} is hidden. Show it again to ask about it.`);
  }
}

/**
 * Returns the one statement in the text, without its semicolon, if all that it does is read.
 * The engine's own read-only mode stands behind this.
 */
export function guard(text: string, dialect: Dialect, visibility = ALL_VISIBLE): string {
  const sql = text.trim();
  const lexemes = soleStatement(lex(sql, dialect));
  checkStart(lexemes);
  for (let at = 0; at < lexemes.length; at++) {
    const reason = objection(lexemes, at, dialect);
    if (reason) refuse(reason);
  }
  checkTables(lexemes, dialect, visibility);
  return sql.slice(0, lexemes.at(-1)?.end).replace(/^[\s;]+/, '');
}
