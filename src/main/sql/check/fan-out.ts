import { findColumn } from '../fields.ts';
import type { Node } from '../parse.ts';
import {
  columnsIn,
  equalities,
  referenceOf,
  referencesIn,
  referenceSql,
  sqlOf,
  type Query,
  type Reference,
  type Relation,
  type Scope,
} from '../scope.ts';
import { firstRows, nameSql } from '../spelling.ts';
import {
  aggregatesIn,
  as,
  bare,
  COMPARISONS,
  conjuncts,
  expression,
  nodesIn,
  replace,
  selected,
  selectFrom,
} from '../tree.ts';

/** The relations that have at most one row for each row of the given ones. */
export function determinedBy(scope: Scope, given: Relation[]): Set<Relation> {
  const known = new Set(given);
  const pairs = equalities(scope).flatMap(([a, b]): [Reference, Reference][] => [
    [a, b],
    [b, a],
  ]);
  const fixed = conjuncts(scope.select.where_clause?.this).flatMap((condition) => {
    const eq = as(bare(condition), 'eq');
    return (as(eq?.right, 'literal') && referenceOf(scope, eq!.left)) || [];
  });
  const isPinned = (relation: Relation) => {
    const pinned = [...fixed, ...pairs.flatMap(([from, to]) => (known.has(from.relation) ? to : []))].filter(
      (end) => end.relation === relation,
    );
    const key = relation.table?.primaryKey ?? [];
    return (
      pinned.some(({ column }) => column.profile?.unique) ||
      (key.length > 0 && key.every((name) => pinned.some(({ column }) => column.name === name)))
    );
  };
  for (let next; (next = scope.relations.find((relation) => !known.has(relation) && isPinned(relation)));)
    known.add(next);
  return known;
}

/** Whether the joins can bring one row of this relation several times. Subqueries are taken on trust. */
export function mayRepeat(scope: Scope, relation: Relation): boolean {
  const known = determinedBy(scope, [relation]);
  return scope.relations.some((other) => other.table && !known.has(other));
}

/** What an expression adds up, without the conditions that choose it. A sum of ones counts the joined rows. */
function figuresIn(node: Node | null | undefined): Node[] {
  const inner = node && (as(bare(node), 'cast')?.this ?? bare(node));
  const [choice, either] = [as(inner, 'case'), as(inner, 'if_func')];
  if (choice) return [...choice.whens.map(([, then]) => then), choice.else_].flatMap(figuresIn);
  if (either) return [either.true_value, either.false_value].flatMap(figuresIn);
  return !inner || as(inner, ...COMPARISONS, 'and', 'or', 'in', 'like', 'is_null', 'between') ? [] : [inner];
}

/** Sums and averages of one table's figures, where a join can repeat that table's rows. */
export function exposedAggregates(scope: Scope): { node: Node; relation: Relation }[] {
  const { expressions, having, order_by } = scope.select;
  return aggregatesIn([expressions, having, order_by]).flatMap((node) => {
    const aggregate = as(node, 'sum', 'avg');
    const read =
      aggregate && !aggregate.distinct
        ? referencesIn(scope, figuresIn(aggregate.this)).map(({ relation }) => relation)
        : [];
    const finest = read.find((relation) => read.every((other) => determinedBy(scope, [relation]).has(other)));
    return finest && mayRepeat(scope, finest) ? { node, relation: finest } : [];
  });
}

/** SQL for what tells a relation's rows apart. */
function identitySql(query: Query, relation: Relation): string[] {
  const table = relation.table!;
  const key = table.primaryKey.length
    ? table.primaryKey.map((name) => findColumn(table, name)!)
    : table.columns.filter(({ profile }) => profile?.unique).slice(0, 1);
  const hasRowId = table.kind === 'table' && ['sqlite', 'duckdb'].includes(query.catalog.dialect);
  return (key.length ? key : hasRowId ? [{ name: 'rowid' }] : table.columns).map((column) =>
    referenceSql(query, relation, column),
  );
}

const groupSql = (query: Query, { select }: Scope): string[] =>
  (select.group_by?.expressions ?? []).map((node) => sqlOf(query, selected(select, node)));

/** `SELECT items` over the scope's own tables, under the given conditions in place of its own if there are any. */
export function overSameRows(query: Query, { select }: Scope, items: string, conditions?: string): string {
  const fresh = selectFrom(`SELECT ${items}${conditions ? ` WHERE ${conditions}` : ''}`, query.catalog.dialect);
  const where = conditions === undefined ? select.where_clause : fresh.where_clause;
  return sqlOf(query, {
    select: {
      ...fresh,
      with: as(query.root, 'select')?.with ?? null,
      from: select.from,
      joins: select.joins,
      where_clause: where,
    },
  });
}

/** A query that has a row if the joins really do repeat one of the relation's rows within a group. */
export function repeatProbeSql(query: Query, scope: Scope, relation: Relation): string {
  const keys = [...groupSql(query, scope), ...identitySql(query, relation)];
  return firstRows(
    `${overSameRows(query, scope, '1 AS repeated')} GROUP BY ${keys.join(', ')} HAVING COUNT(*) > 1`,
    1,
    query.catalog.dialect,
  );
}

/**
 * Rewrites the SELECT so that these aggregates take each of their relation's rows once in a group: the joined rows
 * are numbered in a subquery, and only the first of each counts. False where the SELECT is too involved for that.
 */
export function countOnce(query: Query, scope: Scope, inflated: { node: Node; relation: Relation }[]): boolean {
  const { select } = scope;
  const { dialect } = query.catalog;
  const clauses = [select.expressions, select.group_by, select.having, select.order_by];
  if (select.with || nodesIn(clauses).some((node) => as(node, 'select', 'star'))) return false;
  const relations = [...new Set(inflated.map(({ relation }) => relation))];
  const counters = relations.map((relation, index) => {
    const identity = identitySql(query, relation).join(', ');
    return `ROW_NUMBER() OVER (PARTITION BY ${[...groupSql(query, scope), identity].join(', ')} ORDER BY ${identity}) AS copy_${index + 1}`;
  });
  const names = new Map<string, string>();
  for (const node of columnsIn(clauses)) {
    const reference = referenceOf(scope, node);
    if (!reference) continue;
    const source = referenceSql(query, reference.relation, reference.column);
    const plain = nameSql(reference.column.name, dialect);
    const name = names.get(source) ?? ([...names.values()].includes(plain) ? `column_${names.size + 1}` : plain);
    names.set(source, name);
    replace(node, expression(name, dialect));
  }
  const inner = overSameRows(
    query,
    scope,
    [...[...names].map(([source, name]) => `${source} AS ${name}`), ...counters].join(', '),
  );
  for (const { node, relation } of inflated) {
    const aggregate = as(node, 'sum', 'avg')!;
    aggregate.this = expression(
      `CASE WHEN copy_${relations.indexOf(relation) + 1} = 1 THEN ${sqlOf(query, aggregate.this)} END`,
      dialect,
    );
  }
  Object.assign(select, {
    from: selectFrom(`SELECT 1 FROM (${inner}) AS joined`, dialect).from,
    joins: [],
    where_clause: null,
  });
  return true;
}
