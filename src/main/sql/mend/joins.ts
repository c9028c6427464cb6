import { columnKey, isNumeric } from '../fields.ts';
import { hasTwin, keyDomain, pathTo } from '../join-graph.ts';
import type { Node } from '../parse.ts';
import {
  columnsIn,
  equalities,
  hasColumn,
  holdersOf,
  referenceOf,
  scopesOf,
  type Query,
  type Reference,
  type Relation,
  type Scope,
} from '../scope.ts';
import { allOf, as, bare, conjuncts } from '../tree.ts';
import { sameName } from '../words.ts';
import { joinClause } from './attach.ts';
import type { Mend } from './mend.ts';

/** Whether two columns cannot hold the same thing, although the keys give another way between their tables. */
function isWrongKey({ catalog }: Query, a: Reference, b: Reference): boolean {
  if (a.table === b.table || !pathTo(catalog, [a.table], b.table)) return false;
  const [left, right] = [a, b].map(({ table, column }) => keyDomain(catalog, table, column.name));
  if (left && right) return left !== right;
  if (columnKey(a.column) === columnKey(b.column)) return false;
  return isNumeric(a.column) !== isNumeric(b.column) || !!(left ?? right);
}

/** An equality of two columns that names what is not there, compares a table with itself or uses the wrong key. */
function isBrokenLink(query: Query, scope: Scope, condition: Node, placed: Relation[], joined: Relation): boolean {
  const eq = as(bare(condition), 'eq');
  const sides = [eq?.left, eq?.right].flatMap((side) => as(side, 'column') ?? []);
  if (sides.length < 2) return false;
  const holders = sides.map((side) => holdersOf(scope, side));
  if (holders.some((found) => found.length !== 1) || holders[0]![0] === holders[1]![0]) return true;
  const later = holders.some(
    ([holder]) => holder !== joined && scope.relations.includes(holder!) && !placed.includes(holder!),
  );
  const [a, b] = [referenceOf(scope, eq!.left), referenceOf(scope, eq!.right)];
  return (later && query.catalog.dialect !== 'sqlite') || (!!a && !!b && isWrongKey(query, a, b));
}

/** Drops the broken parts of a join's condition, and says whether there were any. */
function dropBrokenLinks(query: Query, scope: Scope, placed: Relation[], relation: Relation): boolean {
  const join = relation.join!;
  const conditions = conjuncts(join.on);
  const sound = conditions.filter((condition) => !isBrokenLink(query, scope, condition, placed, relation));
  const using = join.using.filter(({ name }) => {
    const pair = equalities(scope).find(([, end]) => end.relation === relation && sameName(end.column.name, name));
    return (
      hasColumn(relation, name) && placed.some((one) => hasColumn(one, name)) && !(pair && isWrongKey(query, ...pair))
    );
  });
  if (sound.length === conditions.length && using.length === join.using.length) return false;
  join.on = allOf(sound, query.catalog.dialect);
  join.using = using;
  return true;
}

/** Whether any condition ties the relation to another one. */
export function isLinked(scope: Scope, relation: Relation): boolean {
  if (relation.join?.using.length || relation.join?.kind.startsWith('Natural')) return true;
  return [scope.select.where_clause?.this, ...scope.select.joins.map((join) => join.on)]
    .flatMap(conjuncts)
    .some((condition) => {
      const holders = new Set(columnsIn(condition).map((node) => holdersOf(scope, as(node, 'column')!)[0]));
      return holders.has(relation) && holders.size > 1;
    });
}

function mendScope(query: Query, scope: Scope): Mend[] {
  const mends: Mend[] = [];
  const placed = scope.relations.filter(({ join }) => !join);
  const waiting = scope.relations.filter(({ join }) => join);
  for (let relation = waiting.shift(); relation; relation = waiting.shift()) {
    const tables = placed.flatMap(({ table }) => table ?? []);
    const path = relation.table && pathTo(query.catalog, tables, relation.table);
    const broken = !!path?.length && dropBrokenLinks(query, scope, placed, relation);
    const stillTied = broken
      ? relation.join!.using.length || conjuncts(relation.join!.on).some((one) => columnsIn(one).length > 1)
      : isLinked(scope, relation);
    if (broken) mends.push({ code: 'join-key' });
    if (!path?.length || stillTied) {
      placed.push(relation);
      continue;
    }
    for (const link of path) {
      const from = placed.find(({ table }) => table === link.from)!;
      const written: Relation | undefined =
        link.to === relation.table ? relation : waiting.find(({ table }) => table === link.to);
      const alias = written?.alias ?? link.to.path.at(-1)!;
      const join = joinClause(query, link, from, alias);
      const filters = conjuncts(written?.join!.on).filter((condition) => columnsIn(condition).length < 2);
      join.on = allOf([join.on!, ...filters], query.catalog.dialect);
      if (written?.join!.kind === 'Left' || relation.join!.kind === 'Left') join.kind = 'Left';
      if (written && written !== relation) waiting.splice(waiting.indexOf(written), 1);
      if (written) Object.assign(written, { join, node: join.this });
      else scope.relations.push({ alias, join, node: join.this, table: link.to });
      placed.push(written ?? scope.relations.at(-1)!);
    }
    mends.push({ code: 'join-key', guessed: path.some((link) => hasTwin(query.catalog, link)) });
  }
  scope.select.joins = placed.flatMap(({ join }) => join ?? []);
  return mends;
}

/** Joins on the wrong key, on columns that are not there, or on nothing. */
export const mendJoins = (query: Query): Mend[] => scopesOf(query).flatMap((scope) => mendScope(query, scope));
