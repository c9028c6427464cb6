import { mayRepeat } from '../../sql/check/fan-out.ts';
import { columnKey, findColumn, isKey, isNumeric, labelColumns, spokenField } from '../../sql/fields.ts';
import { linkFrom, parentLinks } from '../../sql/join-graph.ts';
import { identifier } from '../../sql/mend/attach.ts';
import type { Mend } from '../../sql/mend/mend.ts';
import {
  columnsIn,
  equalities,
  holdersOf,
  referenceOf,
  scopesOf,
  sqlOf,
  tablesRead,
  topScope,
  type Query,
  type Relation,
  type Scope,
} from '../../sql/scope.ts';
import { firstRows } from '../../sql/spelling.ts';
import { aggregatesIn, as, bare, conjuncts, limitOf, nodesIn } from '../../sql/tree.ts';
import { nameKey } from '../../sql/words.ts';
import type { Grounding } from '../ground/ground.ts';
import { isUnknown } from '../ground/tags.ts';
import type { Probe } from './probe.ts';

/** Whether only its own join condition reads a table. */
function isIdle(scope: Scope, relation: Relation): boolean {
  const reads = columnsIn(scope.select).filter((node) => holdersOf(scope, as(node, 'column')!).includes(relation));
  const links = equalities(scope).filter((pair) => pair.some((end) => end.relation === relation));
  return links.length === 1 && reads.length === 1 && conjuncts(relation.join?.on).length === 1;
}

/** Drops joined tables that nothing reads and nobody asked for: all they can do is repeat or lose rows. */
export function dropIdleJoins(query: Query, grounding: Grounding): Mend[] {
  const scope = topScope(query);
  if (!scope || grounding.isAboutSelling) return [];
  const { select, relations } = scope;
  const nodes = nodesIn(select);
  // With DISTINCT, or under a count for each group, the join itself is what is asked about.
  const isMeant =
    select.distinct || ((select.group_by || grounding.tags.some(isUnknown)) && nodes.some((node) => as(node, 'count')));
  if (isMeant || nodes.some((node) => as(node, 'star', 'select')) || select.joins.some(({ using }) => using.length))
    return [];
  const leadsToNamed = ({ table }: Relation) =>
    parentLinks(query.catalog, table!).some(({ to }) => grounding.namesTable(to) && !tablesRead(query).includes(to));
  const idle = relations.find(
    (one) => one.table && isIdle(scope, one) && !grounding.namesTable(one.table) && !leadsToNamed(one),
  );
  if (!idle) return [];
  select.joins = select.joins.filter((join) => join !== idle.join);
  return [{ code: 'idle-join' }, ...dropIdleJoins(query, grounding)];
}

/** Of two keys to one table, such as a billing and a delivery address, the one that the question names. */
export function chooseKeys(query: Query, grounding: Grounding): Mend[] {
  const said = nameKey(grounding.allText).split(' ');
  return scopesOf(query).flatMap((scope) =>
    columnsIn(scope.select).flatMap((node) => {
      const written = referenceOf(scope, node);
      const link = written && linkFrom(query.catalog, written.table, written.column.name);
      if (!link) return [];
      const keys = parentLinks(query.catalog, link.from).flatMap(({ to, pairs }) =>
        to === link.to ? findColumn(link.from, pairs[0]![0])! : [],
      );
      const ownWords = (key: (typeof keys)[number]) =>
        columnKey(key)
          .split(' ')
          .filter(
            (word) =>
              /\D/.test(word) && !keys.some((other) => other !== key && columnKey(other).split(' ').includes(word)),
          );
      const [named, another] = keys.filter((key) => ownWords(key).some((word) => said.includes(word)));
      if (!named || another || sqlOf(query).toLowerCase().includes(named.name.toLowerCase())) return [];
      as(node, 'column')!.name = identifier(query, named.name);
      return {
        code: 'join-key',
        said: `went by ${spokenField({ table: link.from, column: named }).replace(/ id$/, '')}`,
      };
    }),
  );
}

/** A list of names or kinds has each once, where a join or a shared value would repeat it. */
export async function listOnce(query: Query, probe: Probe): Promise<Mend[]> {
  const scope = topScope(query);
  if (!scope) return [];
  const { select } = scope;
  const shown = select.expressions.map((item) => referenceOf(scope, item));
  if (select.distinct || select.group_by || select.order_by || limitOf(select) || aggregatesIn(select).length)
    return [];
  const isKind = shown.every(
    (one) =>
      one && !labelColumns(one.table).includes(one.column) && (!isNumeric(one.column) || isKey(query.catalog, one)),
  );
  if (!isKind && !shown.every((one) => one && mayRepeat(scope, one.relation))) return [];
  const names = select.expressions.map((item) => sqlOf(query, bare(item))).join(', ');
  const repeated = await probe(
    firstRows(`${sqlOf(query)} GROUP BY ${names} HAVING COUNT(*) > 1`, 1, query.catalog.dialect),
  );
  if (!repeated?.length) return [];
  select.distinct = true;
  return [{ code: 'repeats', said: 'listed each once' }];
}
