import type { Dialect } from '../../../shared/catalog.ts';
import { is, type Lexeme } from './lex.ts';

const OPENERS = [
  'from',
  'join',
  'straight_join',
  'apply',
  'table',
  'pivot',
  'unpivot',
  'summarize',
  'describe',
  'show',
];
const CLOSERS = ['select', 'values', 'where', 'group', 'having', 'order', 'union', 'except', 'intersect'];
const TAKES_FROM = ['extract', 'substring', 'trim', 'overlay'];

/** The dotted names that stand where a table does. Common table expressions and table functions are among them. */
export function tablesRead(lexemes: Lexeme[], dialect: Dialect): Lexeme[][] {
  const paths: Lexeme[][] = [];
  const outer: (typeof level)[] = [];
  let level = { inFrom: false, inFunction: false };
  let expected = false;

  for (let at = 0; at < lexemes.length; at++) {
    const lexeme = lexemes[at] as Lexeme;
    const before = lexemes[at - 1];
    if (is(lexeme, '(', '[')) {
      outer.push(level);
      level = { inFrom: expected, inFunction: is(before, ...TAKES_FROM) };
    } else if (is(lexeme, ')', ']')) {
      level = outer.pop() ?? level;
      expected = false;
    } else if (is(lexeme, ',')) {
      expected = level.inFrom;
    } else if (is(lexeme, ...CLOSERS) && !is(before, '.', 'as', 'for')) {
      expected = level.inFrom = false;
      if (is(lexeme, 'select')) level.inFunction = false;
    } else if (is(lexeme, ...OPENERS)) {
      const compares = is(before, 'distinct') && is(lexemes[at - 2], 'is', 'not');
      if (!level.inFunction && !compares) expected = level.inFrom = true;
    } else if (is(lexemes[at + 1], ':') && !is(lexemes[at + 2], ':')) {
      at++; // DuckDB's `alias: table`
    } else if (
      (expected || (dialect === 'sqlite' && is(before, 'in'))) &&
      lexeme.kind !== 'symbol' &&
      !is(lexeme, 'only', 'lateral', 'oj')
    ) {
      const path = [lexeme];
      while (is(lexemes[at + 1], '.') && lexemes[at + 2]) {
        if (!is(lexemes[++at + 1], '.')) path.push(lexemes[++at] as Lexeme);
      }
      paths.push(path);
      expected = false;
    }
  }
  return paths;
}
