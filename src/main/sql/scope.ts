import type { Catalog, Column, Table } from '../../shared/catalog.ts';
import { findColumn, findTable, type Field } from './fields.ts';
import { toSql, type Node } from './parse.ts';
import { nameSql } from './spelling.ts';
import { as, bare, conjuncts, nodesIn, ownNodes, parseQuery, type Body, type Select } from './tree.ts';
import { sameName } from './words.ts';

/** A parsed query with the catalog that its names refer to. Mends change `root` in place. */
export interface Query {
  root: Node;
  catalog: Catalog;
}

export type JoinClause = Select['joins'][number];

/** Something in a FROM clause. */
export interface Relation {
  alias: string;
  node: Node;
  join?: JoinClause;
  table?: Table;
  /** A subquery's or CTE's column names; null where they cannot be told. Undefined for a table, known or not. */
  derived?: string[] | null;
}

/** One SELECT and what its names can refer to. */
export interface Scope {
  node: Node;
  select: Select;
  relations: Relation[];
  outer?: Scope;
}

export interface Reference extends Field {
  relation: Relation;
}

export function queryOf(sql: string, catalog: Catalog): Query | undefined {
  const root = parseQuery(sql, catalog.dialect);
  return root && { root, catalog };
}

export const sqlOf = (query: Query, node: Node = query.root): string => toSql(node, query.catalog.dialect);

function outputNames(node: Node): string[] | null {
  const inner = as(node, 'union', 'intersect', 'except')?.left ?? as(node, 'subquery', 'paren')?.this;
  if (inner) return outputNames(inner);
  const items = as(node, 'select')?.expressions;
  if (!items || items.some((item) => as(item, 'star'))) return null;
  return items.map((item) => as(item, 'alias')?.alias.name ?? as(item, 'column')?.name.name ?? '');
}

function tableNamed(catalog: Catalog, { name, schema }: Body<'table'>): Table | undefined {
  return (schema && findTable(catalog, `${schema.name}.${name.name}`)) || findTable(catalog, name.name);
}

/** Every SELECT of the query, outermost first. Call it again after a change. */
export function scopesOf({ root, catalog }: Query): Scope[] {
  const ctes = nodesIn(root).flatMap((node) => as(node, 'select', 'union', 'intersect', 'except')?.with?.ctes ?? []);
  const scopes: Scope[] = [];

  function relationOf(node: Node, join?: JoinClause): Relation {
    const named = as(node, 'table');
    if (!named) {
      const subquery = as(node, 'subquery');
      const alias = (subquery ?? as(node, 'alias'))?.alias?.name ?? '';
      return { alias, node, join, derived: subquery && !subquery.column_aliases?.length ? outputNames(node) : null };
    }
    const alias = (named.alias ?? named.name).name;
    const cte = ctes.find((one) => sameName(one.alias.name, named.name.name));
    if (!cte) return { alias, node, join, table: tableNamed(catalog, named) };
    return {
      alias,
      node,
      join,
      derived: cte.columns.length ? cte.columns.map(({ name }) => name) : outputNames(cte.this),
    };
  }

  function visit(within: unknown, outer?: Scope): void {
    for (const node of ownNodes(within)) {
      const select = as(node, 'select');
      if (!select) continue;
      const from = (select.from?.expressions ?? []).map((one) => relationOf(one));
      const scope = {
        node,
        select,
        outer,
        relations: [...from, ...select.joins.map((join) => relationOf(join.this, join))],
      };
      scopes.push(scope);
      visit(select, scope);
    }
  }
  visit(root);
  return scopes;
}

/** The query's one outermost SELECT. A UNION has none. */
export const topScope = (query: Query): Scope | undefined =>
  as(query.root, 'select') ? scopesOf(query)[0] : undefined;

export const tablesOf = (scope: Scope): Table[] => scope.relations.flatMap(({ table }) => table ?? []);
export const tablesRead = (query: Query): Table[] => [...new Set(scopesOf(query).flatMap(tablesOf))];
export const columnsIn = (root: unknown): Node[] => ownNodes(root).filter((node) => as(node, 'column'));

export function hasColumn({ table, derived }: Relation, name: string): boolean {
  if (table) return !!findColumn(table, name) || sameName(name, 'rowid');
  return derived === null || !!derived?.some((one) => sameName(one, name));
}

/** The relations that could hold this column, from the nearest scope that has any. */
export function holdersOf(scope: Scope | undefined, column: Body<'column'>): Relation[] {
  if (!scope) return [];
  const holders = scope.relations.filter(
    (relation) =>
      (!column.table || sameName(relation.alias, column.table.name)) && hasColumn(relation, column.name.name),
  );
  return holders.length ? holders : holdersOf(scope.outer, column);
}

/** The table column that a node is, if it is one. */
export function referenceOf(scope: Scope, node: Node | null | undefined): Reference | undefined {
  const named = node && as(bare(node), 'column');
  const relation = named && holdersOf(scope, named)[0];
  const column = relation?.table && findColumn(relation.table, named!.name.name);
  return column ? { relation, table: relation.table!, column } : undefined;
}

export const referencesIn = (scope: Scope, root: unknown): Reference[] =>
  columnsIn(root).flatMap((node) => referenceOf(scope, node) ?? []);

export const fieldsRead = (query: Query): Reference[] =>
  scopesOf(query).flatMap((scope) => referencesIn(scope, scope.select));

export const referenceSql = (
  { catalog: { dialect } }: Query,
  relation: Relation,
  column: Pick<Column, 'name'>,
): string => `${nameSql(relation.alias, dialect)}.${nameSql(column.name, dialect)}`;

/** The pairs of table columns that the SELECT's ON, USING and WHERE clauses set equal. */
export function equalities(scope: Scope): [Reference, Reference][] {
  const conditions = [scope.select.where_clause?.this, ...scope.select.joins.map((join) => join.on)].flatMap(conjuncts);
  const written = conditions.flatMap((condition): [Reference, Reference][] => {
    const eq = as(bare(condition), 'eq');
    const [left, right] = [referenceOf(scope, eq?.left), referenceOf(scope, eq?.right)];
    return left && right && left.relation !== right.relation ? [[left, right]] : [];
  });
  const shared = scope.relations.flatMap((relation, index) =>
    (relation.join?.using ?? []).flatMap(({ name }): [Reference, Reference][] => {
      const ends = [scope.relations.slice(0, index).find((one) => hasColumn(one, name)), relation].flatMap((end) => {
        const column = end?.table && findColumn(end.table, name);
        return column ? { relation: end, table: end.table!, column } : [];
      });
      return ends.length === 2 ? [ends as [Reference, Reference]] : [];
    }),
  );
  return [...written, ...shared];
}
