import { countOnce, determinedBy, exposedAggregates, mayRepeat, repeatProbeSql } from '../../sql/check/fan-out.ts';
import type { Finding } from '../../sql/check/finding.ts';
import { tableKey, type Field } from '../../sql/fields.ts';
import { pathTo } from '../../sql/join-graph.ts';
import { attach } from '../../sql/mend/attach.ts';
import type { Mend } from '../../sql/mend/mend.ts';
import {
  referenceOf,
  referencesIn,
  referenceSql,
  scopesOf,
  tablesOf,
  topScope,
  type Query,
  type Relation,
  type Scope,
} from '../../sql/scope.ts';
import { aggregatesIn, as, expression, replace, selected } from '../../sql/tree.ts';
import type { Grounding } from '../ground/ground.ts';
import { tableOf } from '../ground/tags.ts';
import { identityOf } from '../ground/trade.ts';
import type { Probe } from './probe.ts';

/** A probe that cannot tell counts as a yes: the cure changes nothing where no row repeats. */
const repeats = async (query: Query, scope: Scope, relation: Relation, probe: Probe): Promise<boolean> =>
  mayRepeat(scope, relation) && (await probe(repeatProbeSql(query, scope, relation)))?.length !== 0;

async function inflatedIn(query: Query, scope: Scope, probe: Probe) {
  const inflated = [];
  for (const exposed of exposedAggregates(scope))
    if (await repeats(query, scope, exposed.relation, probe)) inflated.push(exposed);
  return inflated;
}

/** Sales by product need the lines' own amounts: an order's total belongs to no one product. */
export function useLineAmounts(query: Query, grounding: Grounding): Mend[] {
  const { orderAmount, lineAmount } = grounding.trade;
  const scope = topScope(query);
  if (
    !scope ||
    !orderAmount ||
    !lineAmount ||
    (grounding.namesTable(orderAmount.table, 0.8) && !grounding.has('sales'))
  )
    return [];
  const { select } = scope;
  const dividers = referencesIn(scope, [
    select.where_clause,
    select.group_by?.expressions.map((node) => selected(select, node)),
  ]);
  return exposedAggregates(scope).flatMap(({ node, relation }) => {
    const sum = as(node, 'sum');
    const whole = determinedBy(scope, [relation]);
    const isOrderTotal = referenceOf(scope, sum?.this)?.column === orderAmount.fields[0]!.column;
    if (
      !isOrderTotal ||
      !tablesOf(scope).includes(lineAmount.table) ||
      dividers.every((one) => whole.has(one.relation))
    )
      return [];
    const name = ({ table, column }: Field) => referenceSql(query, attach(query, scope, table)!, column);
    sum!.this = expression(lineAmount.sql(name), query.catalog.dialect);
    return { code: 'line-amounts', said: 'added up the matching lines, not their whole orders' };
  });
}

/** "How many customers" counts each customer once, and "how many were sold" counts units. */
export async function mendCount(query: Query, grounding: Grounding, probe: Probe): Promise<Mend[]> {
  const scope = topScope(query);
  const counts = scope
    ? aggregatesIn(scope.select).filter(
        (node) => as(node, 'count')?.distinct === false && !as(as(node, 'count')!.this, 'case', 'if_func'),
      )
    : [];
  const asked = grounding.tags.filter(({ cue }) => cue === 'count');
  if (!scope || !grounding.isPlain || !counts.length || asked.length !== 1 || grounding.has('percent')) return [];
  const [operand, next] = grounding.tags
    .slice(grounding.tags.indexOf(asked[0]!) + 1)
    .filter(({ value, cue }) => !value && cue !== 'distinct');
  const counted =
    next && next.first === operand!.last + 1 && (tableOf(next) || (next.fields.length && !next.cue))
      ? undefined
      : tableOf(operand);
  const { units, products, orderKey } = grounding.trade;
  const rewrite = (sql: string) => counts.forEach((node) => replace(node, expression(sql, query.catalog.dialect)));
  const wantsUnits =
    units &&
    grounding.has('sold', 'units') &&
    !grounding.has('not', 'distinct', 'stock', 'noStock') &&
    (counted ?? products) === products;
  const lines = wantsUnits && attach(query, scope, units.table);
  if (lines) {
    rewrite(`SUM(${referenceSql(query, lines, units.column)})`);
    return [{ code: 'units', said: 'added up quantities, not lines' }];
  }
  const key = counted && identityOf(query.catalog, counted)?.column;
  const isNear = counted && pathTo(query.catalog, tablesOf(scope), counted)?.every(({ up }) => up);
  if (
    !key ||
    !isNear ||
    !tablesOf(scope).includes(counted) ||
    scope.relations.filter(({ table }) => table === counted).length > 1
  )
    return [];
  const relation = attach(query, scope, counted)!;
  const isGroup = referencesIn(scope, scope.select.group_by).some((one) => one.relation === relation);
  const isFlat = key === orderKey?.column;
  if (!isFlat && (isGroup || !(await repeats(query, scope, relation, probe)))) return [];
  rewrite(`COUNT(DISTINCT ${referenceSql(query, relation, key)})`);
  return [{ code: 'double-counting', said: `counted each ${isFlat ? 'order' : tableKey(counted)} once` }];
}

/** Sums and averages that a join inflates. This restructures the query, so it comes last. */
export async function mendInflatedSums(query: Query, probe: Probe): Promise<Mend[]> {
  const scope = topScope(query);
  const inflated = scope ? await inflatedIn(query, scope, probe) : [];
  const name = inflated[0] && tableKey(inflated[0].relation.table!);
  return name && countOnce(query, scope!, inflated)
    ? [{ code: 'double-counting', said: `counted each ${name} once` }]
    : [];
}

export async function inflationFindings(query: Query, probe: Probe): Promise<Finding[]> {
  for (const scope of scopesOf(query)) {
    const [inflated] = await inflatedIn(query, scope, probe);
    if (inflated)
      return [
        {
          code: 'double-counting',
          message: `A join repeats each ${tableKey(inflated.relation.table!)}, so its figure is counted more than once.`,
          weight: 1,
        },
      ];
  }
  return [];
}
