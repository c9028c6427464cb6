import type { Catalog, Table } from '../../../shared/catalog.ts';
import { isDateField, namesRow, type Field } from '../../sql/fields.ts';
import { isAncestor, linkFrom } from '../../sql/join-graph.ts';
import { identifier } from '../../sql/mend/attach.ts';
import type { Node } from '../../sql/parse.ts';
import {
  columnsIn,
  equalities,
  holdersOf,
  queryOf,
  referenceOf,
  referencesIn,
  scopesOf,
  sqlOf,
  tablesOf,
  topScope,
  type Query,
  type Scope,
} from '../../sql/scope.ts';
import { aggregatesIn, as, bare, COMPARISONS, conjuncts, limitOf, nodesIn, selected } from '../../sql/tree.ts';
import { sameName } from '../../sql/words.ts';
import { identityOf } from '../ground/trade.ts';
import { endsOf } from './membership.ts';
import { aboutOf, countOf, fieldSql, fromClause, type Filter, type Measure, type Piece, type Plan } from './plan.ts';

/** Conditions on a date that a new period does not replace. */
const DATE_PARTS = [
  ['weekday', /'%w'|\bdow\b|day_?of_?week|% 7/i],
  ['hour', /'%H'|\(hour\b/i],
  ['', /julianday|date_?diff/i],
] as const;

/** Whether a plan would join the same tables by the same keys. */
function joinsAsUsual({ catalog }: Query, scope: Scope): boolean {
  const tables = tablesOf(scope);
  const text = (ends: Field[]) => String(ends.map((end) => fieldSql(catalog, end)).sort());
  const usual = fromClause(catalog, tables)?.links.map((link) => text(endsOf(link)));
  const written = equalities(scope).map(text);
  return (
    new Set(tables).size === scope.relations.length &&
    scope.select.joins.every(({ on, kind }) => conjuncts(on).length <= 1 && !/right|full/i.test(kind)) &&
    String(usual?.sort()) === String(written.sort())
  );
}

/** Names each column by its table, as a plan does. False where a subquery has taken that name for itself. */
function dropAliases(query: Query, scope: Scope): boolean {
  const scopes = scopesOf(query).filter(({ node }) => nodesIn(scope.node).includes(node));
  const uses = scopes.flatMap((within) =>
    columnsIn(within.select).flatMap((node) => {
      const column = as(node, 'column')!;
      const holder = holdersOf(within, column).find((one) => scopes[0]!.relations.includes(one));
      return holder ? { within, column, name: holder.table!.path.at(-1)! } : [];
    }),
  );
  for (const { column, name } of uses) column.table = identifier(query, name);
  for (const relation of scope.relations) relation.alias = relation.table!.path.at(-1)!;
  return uses.every(
    ({ within, name }) => within === scopes[0] || !within.relations.some(({ alias }) => sameName(alias, name)),
  );
}

/** Reads the parts of one SELECT as the parts of a plan. */
class Parts {
  readonly query: Query;
  readonly scope: Scope;
  /** The table of which each joined row is one row. */
  readonly finest: Table;

  constructor(query: Query, scope: Scope) {
    this.query = query;
    this.scope = scope;
    const tables = tablesOf(scope);
    const isFinest = (table: Table) => tables.every((one) => one === table || isAncestor(query.catalog, one, table));
    this.finest = tables.find(isFinest) ?? tables[0]!;
  }

  readonly piece = (node: Node): Piece => ({
    sql: sqlOf(this.query, node),
    tables: referencesIn(this.scope, node).map(({ table }) => table),
  });

  readonly measure = (node: Node): Measure => {
    const { catalog } = this.query;
    const count = as(node, 'count');
    const key = referenceOf(this.scope, count?.this);
    if (count && !count.distinct && !columnsIn(node).length) return countOf(this.finest);
    if (key && key.column === identityOf(catalog, key.table)?.column && (count!.distinct || key.table === this.finest))
      return countOf(key.table);
    const { sql, tables } = this.piece(node);
    return { sql, tables: [as(node, 'sum', 'avg', 'min', 'max') && tables[0] ? tables[0] : this.finest, ...tables] };
  };

  readonly filter = (node: Node): Filter => {
    const { sql, tables } = this.piece(node);
    const [field] = referencesIn(this.scope, node);
    const inner = scopesOf(this.query).filter((one) => nodesIn(node).includes(one.node));
    const part = DATE_PARTS.find(([, form]) => form.test(sql))?.[0];
    return {
      sql: as(node, 'or') ? `(${sql})` : sql,
      tables,
      about: field && !as(bare(node), 'is_null') ? (part ?? aboutOf(this.query.catalog, field)) : '',
      isKey: !!field && field.column === identityOf(this.query.catalog, field.table)?.column && !!as(node, 'eq'),
      within: inner.length ? inner.flatMap(tablesOf) : undefined,
    };
  };

  /** The table whose rows a column tells apart, if it is their name or their key. */
  owner(node: Node): Table | undefined {
    const field = referenceOf(this.scope, node);
    if (!field) return undefined;
    return namesRow(field) ? field.table : linkFrom(this.query.catalog, field.table, field.column.name)?.to;
  }
}

function planOfScope(query: Query, scope: Scope): Plan | undefined {
  const { select } = scope;
  const isPlain = !select.with && !select.offset && !nodesIn(select).some((node) => as(node, 'window_function'));
  if (!isPlain || !scope.relations.length || !joinsAsUsual(query, scope) || !dropAliases(query, scope))
    return undefined;
  const parts = new Parts(query, scope);
  const folds = (node: Node) => aggregatesIn(node).length > 0;
  const items = select.expressions.map(bare);
  const [order, thenBy] = select.order_by?.expressions ?? [];
  const [sorted, limit] = [order && selected(select, order.this), limitOf(select)];
  const having = as(select.having?.this, ...COMPARISONS);
  const tested = having && selected(select, having.left);
  if ((select.having && !tested) || (limit && (thenBy || !order))) return undefined;

  const figures = [tested, sorted, ...items].flatMap((node) => (node && folds(node) ? parts.measure(node) : []));
  const measures = [...new Map(figures.map((one) => [`${one.sql} ${one.tables[0]!.name}`, one])).values()];
  const plain = items.filter((item) => !folds(item));
  const keys = (select.group_by?.expressions ?? []).map((node) => selected(select, node));
  if (measures.length ? !keys.length && plain.length : keys.length) return undefined;
  const named = measures.length ? (plain.length ? plain : keys) : [];
  const hidden = keys.map((key) => sqlOf(query, key)).filter((sql) => !named.some((one) => sqlOf(query, one) === sql));
  const groups = named.map((node, at) => ({
    ...parts.piece(node),
    keys: at ? undefined : hidden,
    of: parts.owner(node),
    isTime: referencesIn(scope, node).some(isDateField),
  }));
  const isByFigure = sorted && folds(sorted) && parts.measure(sorted).sql === measures[0]!.sql;
  const plan: Plan = {
    measures,
    groups,
    subject: measures.length ? undefined : (referencesIn(scope, items)[0]?.table ?? tablesOf(scope)[0]),
    shown: measures.length ? [] : items.map(parts.piece),
    filters: conjuncts(select.where_clause?.this).map(parts.filter),
    joined: [],
    having: having && sqlOf(query, select.having!.this).slice(sqlOf(query, having.left).length + 1),
    order: sorted && { by: isByFigure ? undefined : parts.piece(sorted), descending: !!order!.desc, limit },
    distinct: select.distinct && scope.relations.length === 1,
    keepsAll: select.joins.some(({ kind }) => kind === 'Left'),
  };
  const base = measures[0]?.tables[0] ?? plan.subject!;
  const used = [...measures, ...groups, ...plan.shown, ...plan.filters].flatMap(({ tables }) => tables);
  const reached = fromClause(query.catalog, [base, ...used])?.links.map(({ to }) => to) ?? [];
  plan.joined = tablesOf(scope).filter((table) => table !== base && !reached.includes(table));
  return plan.keepsAll && base !== tablesOf(scope)[0] ? undefined : plan;
}

/** A query as a plan that can be added to, whoever wrote it. Undefined where a plan cannot say the same. */
export function planOf(catalog: Catalog, sql: string): Plan | undefined {
  const query = queryOf(sql, catalog);
  const scope = query && topScope(query);
  if (!scope) return undefined;
  const { expressions, where_clause: where, joins } = scope.select;
  const countsInner =
    scope.relations[0]?.derived &&
    !where &&
    !joins.length &&
    expressions.length === 1 &&
    as(bare(expressions[0]!), 'count');
  if (!countsInner) return planOfScope(query, scope);
  const inner = scopesOf(query)[1];
  const plan = inner && planOfScope(query, inner);
  return plan?.having ? { ...plan, countsGroups: true } : undefined;
}
