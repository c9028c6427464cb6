import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { setFlagsFromString } from 'node:v8';
import * as polyglot from '@polyglot-sql/sdk/manual';
import type { Dialect } from '../../shared/catalog.ts';

// The library's own loader copies its 22 MB through `fetch`, and V8 would then check every function before the first is used.
setFlagsFromString('--wasm-lazy-validation');
// Optimising its largest functions takes V8 seconds of CPU and up to 250 MB, which the process then keeps.
setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up');
const wasm = readFileSync(createRequire(import.meta.url).resolve('@polyglot-sql/sdk/polyglot_sql.wasm'));
await polyglot.init({ wasmUrl: wasm as never });

/** The parser's tree. A node is an object with one key, its kind: `{ column: { name, table } }`. */
export interface Node extends Partial<Bodies> {}

/** The library's own type is a union of hundreds of kinds, which takes the type checker minutes. */
type Expression = polyglot.ast.Expression;
type WithNodes<T> = [Expression] extends [T] ? Node | Extract<null | undefined, T> : EachWithNodes<T>;
type EachWithNodes<T> = T extends object ? { [Field in keyof T]: WithNodes<T[Field]> } : T;
type LibraryBodies = { [One in Expression as keyof One & string]: One[keyof One] };
export type Bodies = { [Kind in keyof LibraryBodies]: EachWithNodes<LibraryBodies[Kind]> };

export interface Token {
  token_type: string;
  text: string;
  /** Counted in code points. */
  span: { start: number; end: number };
}

const parserDialect = (dialect: Dialect) => dialect as polyglot.Dialect;

/** The statements of the text, or undefined where it cannot be parsed. */
export function parseStatements(sql: string, dialect: Dialect): Node[] | undefined {
  const result = polyglot.parse(sql, parserDialect(dialect));
  return result.success ? (result.ast as Node[]) : undefined;
}

/** The library declares camel-case fields for tokens but returns these. */
export function tokenize(sql: string, dialect: Dialect): Token[] | undefined {
  const result = polyglot.tokenize(sql, parserDialect(dialect));
  return result.success ? (result.tokens as unknown as Token[]) : undefined;
}

export function toSql(node: Node, dialect: Dialect): string {
  const result = polyglot.generate([node], parserDialect(dialect));
  if (!result.sql?.[0]) throw new Error(`The query could not be written out: ${result.error}`);
  return result.sql[0];
}
