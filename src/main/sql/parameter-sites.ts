import type { Dialect } from '../../shared/catalog.ts';
import { tokenize, type Token } from './parse.ts';

/** A literal of a query. Offsets are in code points. */
export interface Site {
  start: number;
  end: number;
  value: string;
  quoted: boolean;
  /** How it filters or limits the rows, if it does. BETWEEN gives `>=` and `<=`, and IN gives `=`. */
  operator?: '=' | '<>' | '<' | '<=' | '>' | '>=' | 'like' | 'limit';
  /** The column on the other side, where that is a column alone or in one function. */
  column?: { qualifier?: string; name: string; inFunction?: string };
}

/** A name that the query uses. `alias` marks the place where it gives one. */
export interface NameUse {
  start: number;
  end: number;
  name: string;
  alias: boolean;
  /** The name before it, which is the table where this is a table's alias. */
  follows?: string;
}

const OPERATORS: Record<string, Site['operator']> = {
  EQ: '=',
  NEQ: '<>',
  LT: '<',
  LTE: '<=',
  GT: '>',
  GTE: '>=',
  LIKE: 'like',
  I_LIKE: 'like',
  BETWEEN: '>=',
  IN: '=',
  LIMIT: 'limit',
  TOP: 'limit',
  FIRST: 'limit',
  NEXT: 'limit',
};
const STRINGS = new Set(['STRING', 'NATIONAL_STRING']);
/** What may stand between an operator and its value without changing the value. */
const WRAPPER = /^(\(|date|datetime|timestamp|cast|lower|upper|julianday|unixepoch)$/i;
const ARITHMETIC = /^([-+*/%]|\|\||escape)$/i;

const isLiteral = ({ token_type }: Token) => token_type === 'NUMBER' || STRINGS.has(token_type);
const isName = (token: Token | undefined): token is Token =>
  token !== undefined &&
  (token.token_type === 'QUOTED_IDENTIFIER' || (!isLiteral(token) && /^[\p{L}_][\p{L}\p{N}_$]*$/u.test(token.text)));

/** The position of the operator that the literal at `index` is an operand of. */
function operatorOf(tokens: Token[], index: number): { at: number; operator: Site['operator'] } | undefined {
  let at = index - 1;
  while (tokens[at]?.token_type === 'COMMA' && tokens[at - 1] && isLiteral(tokens[at - 1]!)) at -= 2;
  const inList = at < index - 1;
  while (tokens[at] && !isLiteral(tokens[at]!) && WRAPPER.test(tokens[at]!.text)) at--;
  const type = tokens[at]?.token_type ?? '';
  if (inList && type !== 'IN') return undefined;
  if (type !== 'AND') return OPERATORS[type] && { at, operator: OPERATORS[type] };
  const opening = tokens.slice(0, at).findLastIndex(({ token_type }) => ['AND', 'BETWEEN'].includes(token_type));
  return tokens[opening]?.token_type === 'BETWEEN' ? { at: opening, operator: '<=' } : undefined;
}

function columnBefore(tokens: Token[], operatorAt: number): Site['column'] {
  let at = operatorAt - (tokens[operatorAt - 1]?.token_type === 'NOT' ? 2 : 1);
  const closed = tokens[at]?.token_type === 'R_PAREN';
  if (closed) at--;
  const name = tokens[at];
  if (!isName(name)) return undefined;
  const qualifier = tokens[at - 1]?.token_type === 'DOT' ? tokens[(at -= 2)]?.text : undefined;
  if (!closed) return { qualifier, name: name.text };
  const inFunction = tokens[at - 1]?.token_type === 'L_PAREN' ? tokens[at - 2]?.text.toLowerCase() : undefined;
  return inFunction === undefined ? undefined : { qualifier, name: name.text, inFunction };
}

/** Works on tokens, not on the tree, so that the rest of the query stays exactly as it was written. */
export function findSites(sql: string, dialect: Dialect): { sites: Site[]; names: NameUse[] } {
  const tokens = tokenize(sql, dialect) ?? [];
  const sites = tokens.flatMap((token, index): Site[] => {
    if (!isLiteral(token)) return [];
    const literal = { ...token.span, value: token.text, quoted: STRINGS.has(token.token_type) };
    const next = tokens[index + 1];
    const computed = next !== undefined && !isLiteral(next) && ARITHMETIC.test(next.text);
    const found = operatorOf(tokens, index);
    // In `TOP 5 *` the star is no multiplication.
    if (!found || (computed && found.operator !== 'limit')) return [literal];
    const column = found.operator === 'limit' ? undefined : columnBefore(tokens, found.at);
    return [{ ...literal, operator: found.operator, column }];
  });
  const names = tokens.flatMap((token, index): NameUse[] => {
    if (!isName(token)) return [];
    const alias = tokens[index - 1]?.token_type === 'AS';
    const before = tokens[index - (alias ? 2 : 1)];
    return [{ ...token.span, name: token.text, alias, follows: isName(before) ? before.text : undefined }];
  });
  return { sites, names };
}
