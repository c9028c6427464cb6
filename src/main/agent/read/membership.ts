import type { Catalog, Table } from '../../../shared/catalog.ts';
import { fieldsOf, type Field } from '../../sql/fields.ts';
import type { Link } from '../../sql/join-graph.ts';
import { fieldSql, fromClause, type Filter } from './plan.ts';

/** The two columns of a link, in its direction. */
export const endsOf = ({ from, to, pairs }: Link): [Field, Field] =>
  [from, to].map((table, side) => fieldsOf(table).find(({ column }) => column.name === pairs[0]![side])!) as [
    Field,
    Field,
  ];

/** A condition that a row has, or lacks, a partner along a link: one that reaches `partner` and passes `conditions`. */
export function membership(
  catalog: Catalog,
  link: Link,
  partner: Table,
  conditions: Filter[],
  has: boolean,
): Filter | undefined {
  const [own, theirs] = endsOf(link).map((field) => fieldSql(catalog, field)) as [string, string];
  const from = fromClause(catalog, [link.to, partner, ...conditions.flatMap(({ tables }) => tables)]);
  if (link.pairs.length > 1 || !from || from.links.some(({ to }) => to === link.from)) return undefined;
  // One NULL in its list would make NOT IN true for nothing.
  const tests = [...(has ? [] : [`${theirs} IS NOT NULL`]), ...conditions.map(({ sql }) => sql)];
  const among = `IN (SELECT ${theirs} FROM ${from.sql}${tests.length ? ` WHERE ${tests.join(' AND ')}` : ''})`;
  const isBlank = link.up && !conditions.length && link.to === partner;
  const lacks = isBlank
    ? `${own} IS NULL`
    : link.up
      ? `(${own} IS NULL OR ${own} NOT ${among})`
      : `${own} NOT ${among}`;
  return {
    sql: has ? `${own} ${among}` : lacks,
    about: own,
    tables: [link.from],
    within: [link.to, ...from.links.map(({ to }) => to)],
  };
}
