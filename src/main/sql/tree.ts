import type { Dialect } from '../../shared/catalog.ts';
import { parseStatements, type Bodies, type Node } from './parse.ts';

export type Kind = keyof Bodies;
export type Body<K extends Kind> = Bodies[K];
export type Select = Body<'select'>;

export const kindOf = (node: Node): Kind => Object.keys(node)[0] as Kind;

/** The node's fields if it is of one of these kinds. */
export function as<K extends Kind>(node: Node | null | undefined, ...kinds: K[]): Body<K> | undefined {
  return node && kinds.includes(kindOf(node) as K) ? (Object.values(node as object)[0] as Body<K>) : undefined;
}

/** Clauses such as WHERE are one-key objects too, but no node has these kinds. */
const CLAUSE_KEYS = new Set(['this', 'expressions', 'name', 'data_type']);

function isNode(value: object): value is Node {
  const keys = Object.keys(value);
  return keys.length === 1 && !CLAUSE_KEYS.has(keys[0]!) && !Array.isArray(value);
}

/** Every node in `root` (a node, a clause or a list), parents first. Those that `enter` refuses are listed, not opened. */
export function nodesIn(root: unknown, enter: (node: Node) => boolean = () => true): Node[] {
  const found: Node[] = [];
  const visit = (value: unknown): void => {
    if (typeof value !== 'object' || value === null) return;
    const node = isNode(value);
    if (node) found.push(value);
    if (node && !enter(value)) return;
    for (const child of Object.values(node ? (Object.values(value as object)[0] ?? {}) : value)) visit(child);
  };
  visit(root);
  return found;
}

/** The nodes of one SELECT's own level: a nested SELECT is listed but not opened. */
export const ownNodes = (root: unknown): Node[] => nodesIn(root, (node) => kindOf(node) !== 'select');

/** Turns `node` into `next` in place. `next` must not contain `node` itself. */
export function replace(node: Node, next: Node): void {
  const fields = { ...(next as object) };
  Reflect.deleteProperty(node, kindOf(node));
  Object.assign(node as object, fields);
}

export function parseQuery(sql: string, dialect: Dialect): Node | undefined {
  const statements = parseStatements(sql, dialect);
  return statements?.length === 1 ? statements[0] : undefined;
}

/** Nodes are built by parsing text, so that they have every field that the library wants. */
export function selectFrom(sql: string, dialect: Dialect): Select {
  const select = as(parseQuery(sql, dialect), 'select');
  if (!select) throw new Error(`Not a SELECT: ${sql}`);
  return select;
}

export const expression = (sql: string, dialect: Dialect): Node => selectFrom(`SELECT ${sql}`, dialect).expressions[0]!;

/** The expression without its brackets and alias. */
export function bare(node: Node): Node {
  const inner = as(node, 'paren', 'alias');
  return inner ? bare(inner.this) : node;
}

/** The parts of `a AND b AND c`. */
export function conjuncts(node: Node | null | undefined): Node[] {
  if (!node) return [];
  const and = as(bare(node), 'and');
  return and ? [...conjuncts(and.left), ...conjuncts(and.right)] : [node];
}

export function allOf(conditions: Node[], dialect: Dialect): Node | null {
  const bracketed = conditions.map((condition) =>
    conditions.length > 1 && as(condition, 'or')
      ? ({ paren: { this: condition, trailing_comments: [] } } as Node)
      : condition,
  );
  if (bracketed.length === 0) return null;
  return bracketed.reduce((left, right) => ({ and: { ...as(expression('1 AND 1', dialect), 'and')!, left, right } }));
}

export function setWhere(select: Select, conditions: Node[], dialect: Dialect): void {
  const condition = allOf(conditions, dialect);
  select.where_clause = condition && { this: condition };
}

export function textOf(node: Node | null | undefined): string | undefined {
  const literal = as(node, 'literal');
  return literal && literal.literal_type !== 'number' && typeof literal.value === 'string' ? literal.value : undefined;
}

export function numberOf(node: Node | null | undefined): number | undefined {
  const literal = as(node, 'literal');
  return literal?.literal_type === 'number' ? Number(literal.value) : undefined;
}

const AGGREGATES = ['count', 'sum', 'avg', 'min', 'max'] as const;
export const COMPARISONS = ['eq', 'neq', 'lt', 'lte', 'gt', 'gte'] as const;

/** The aggregates that fold this level's rows together, so not those of a window or a subquery. */
export function aggregatesIn(root: unknown): Node[] {
  return nodesIn(root, (node) => !as(node, 'select', 'window_function')).filter((node) =>
    as(node, ...AGGREGATES, 'group_concat', 'string_agg', 'aggregate_function'),
  );
}

/** A generic function call's lower-case name and arguments. */
export function callOf(node: Node | null | undefined): { name: string; args: Node[] } | undefined {
  const call = as(node, 'function');
  return call && { name: call.name.toLowerCase(), args: call.args };
}

/** The expression that an ORDER BY or GROUP BY entry means, where it is a position or an alias. */
export function selected(select: Select, node: Node): Node {
  const position = numberOf(node);
  const column = as(node, 'column');
  const name = column?.table ? undefined : column?.name.name.toLowerCase();
  const item =
    position === undefined
      ? select.expressions.find((one) => name && as(one, 'alias')?.alias.name.toLowerCase() === name)
      : select.expressions[position - 1];
  return bare(item ?? node);
}

export const limitOf = (select: Select): number | undefined => numberOf(select.limit?.this ?? select.top?.this);
