import type { Table } from '../../../shared/catalog.ts';
import { linkSql, pathTo, type Link } from '../join-graph.ts';
import { columnsIn, holdersOf, tablesOf, type JoinClause, type Query, type Relation, type Scope } from '../scope.ts';
import { nameSql, needsQuotes, tableSql } from '../spelling.ts';
import { as, selectFrom, type Body } from '../tree.ts';
import { sameName } from '../words.ts';

export const identifier = ({ catalog }: Query, name: string): Body<'identifier'> =>
  ({ name, quoted: needsQuotes(name, catalog.dialect), trailing_comments: [] }) as Body<'identifier'>;

/** Names the table of each bare column, so that joining another cannot make it ambiguous. */
function qualifyColumns(query: Query, scope: Scope): void {
  for (const node of columnsIn(scope.select)) {
    const column = as(node, 'column')!;
    const isAlias = scope.select.expressions.some((item) =>
      sameName(as(item, 'alias')?.alias.name ?? '', column.name.name),
    );
    const holder = column.table || isAlias ? undefined : holdersOf(scope, column)[0];
    if (holder?.alias) column.table = identifier(query, holder.alias);
  }
}

export function joinClause(query: Query, link: Link, from: Relation, alias: string): JoinClause {
  const { dialect } = query.catalog;
  const to = nameSql(alias, dialect);
  const named = `${tableSql(link.to, dialect)}${alias === link.to.path.at(-1) ? '' : ` AS ${to}`}`;
  return selectFrom(
    `SELECT 1 FROM t JOIN ${named} ON ${linkSql(link, nameSql(from.alias, dialect), to, dialect)}`,
    dialect,
  ).joins[0]!;
}

/** Joins one more table by a given link. */
export function attachBy(query: Query, scope: Scope, from: Relation, link: Link): Relation {
  qualifyColumns(query, scope);
  let alias = link.to.path.at(-1)!;
  while (scope.relations.some((relation) => sameName(relation.alias, alias))) alias += '_2';
  const join = joinClause(query, link, from, alias);
  if (from.join?.kind === 'Left') join.kind = 'Left';
  const relation = { alias, node: join.this, join, table: link.to };
  scope.select.joins.push(join);
  scope.relations.push(relation);
  return relation;
}

/** The scope's relation for a table, joined along the keys if it is not there yet. */
export function attach(query: Query, scope: Scope, table: Table): Relation | undefined {
  const holding = (wanted: Table) => scope.relations.find((relation) => relation.table === wanted);
  for (const link of pathTo(query.catalog, tablesOf(scope), table) ?? [])
    attachBy(query, scope, holding(link.from)!, link);
  return holding(table);
}
