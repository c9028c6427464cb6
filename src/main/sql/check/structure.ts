import { columnKey, fieldsOf, isKey, isNumeric, roleOf, spokenField, type Field } from '../fields.ts';
import { parentLinks } from '../join-graph.ts';
import { isLinked } from '../mend/joins.ts';
import type { Node } from '../parse.ts';
import { referenceOf, referencesIn, scopesOf, sqlOf, type Query, type Reference, type Scope } from '../scope.ts';
import { aggregatesIn, as, bare, conjuncts, nodesIn, selected } from '../tree.ts';
import { determinedBy } from './fan-out.ts';
import type { Finding } from './finding.ts';

/** Selected columns that take an arbitrary row's value, being neither grouped nor aggregated. */
export function looseColumns(query: Query, scope: Scope): Node[] {
  const { select } = scope;
  const aggregates = aggregatesIn([select.expressions, select.having, select.order_by]);
  // With one MIN or MAX, SQLite takes the other columns from the row that holds it.
  const picksRow = query.catalog.dialect === 'sqlite' && aggregates.length === 1 && as(aggregates[0], 'min', 'max');
  if (!aggregates.length || picksRow) return [];
  const groups = (select.group_by?.expressions ?? []).map((node) => selected(select, node));
  const fixed = conjuncts(select.where_clause?.this).flatMap((condition) =>
    as(as(bare(condition), 'eq')?.right, 'literal') ? as(bare(condition), 'eq')!.left : [],
  );
  const keys = [...groups, ...fixed].flatMap((node) => referenceOf(scope, node) ?? []);
  const wholeRows = keys
    .filter((key) => key.column.profile?.unique || key.table.primaryKey.join() === key.column.name)
    .map(({ relation }) => relation);
  const parents = keys.flatMap((key) =>
    parentLinks(query.catalog, key.table)
      .filter(({ pairs }) => pairs[0]![0] === key.column.name)
      .map(({ to }) => to),
  );
  const known = determinedBy(scope, [...wholeRows, ...scope.relations.filter(({ table }) => parents.includes(table!))]);
  return select.expressions.filter((item) => {
    const reference = referenceOf(scope, item);
    return reference && !known.has(reference.relation) && !keys.some(({ column }) => column === reference.column);
  });
}

/** The currency column of a total that spans several currencies. */
export function mixedCurrency(query: Query, scope: Scope): Field | undefined {
  const summed = aggregatesIn(scope.select.expressions).flatMap((node) =>
    referencesIn(scope, as(node, 'sum', 'avg')?.this),
  );
  const money = summed.filter(
    ({ column }) =>
      ['amount', 'unit-price', 'balance'].includes(roleOf(column) ?? '') &&
      !/\b(?:converted|base|usd|gbp|eur)\b/.test(columnKey(column)),
  );
  const currencies = money
    .flatMap(({ table }) => [table, ...parentLinks(query.catalog, table).map(({ to }) => to)])
    .flatMap(fieldsOf);
  const pinned = referencesIn(scope, [
    scope.select.where_clause,
    scope.select.group_by?.expressions.map((node) => selected(scope.select, node)),
  ]);
  const currency = currencies.find(({ column }) => roleOf(column) === 'currency');
  return currency &&
    (currency.column.profile?.distinct ?? 0) > 1 &&
    !pinned.some(({ column }) => roleOf(column) === 'currency')
    ? currency
    : undefined;
}

function roleFinding(query: Query, node: Node, reference: Reference): Finding | undefined {
  const name = spokenField(reference);
  const role = roleOf(reference.column);
  const isSum = !!as(node, 'sum');
  const sure = reference.column.role ? 1 : 0.5;
  if (isKey(query.catalog, reference))
    return { code: 'summed-key', message: `It adds up ${name}, which identifies rows and is no amount.`, weight: 1 };
  if (
    !isNumeric(reference.column) &&
    reference.column.type === 'text' &&
    typeof reference.column.profile?.min === 'string'
  ) {
    return { code: 'summed-text', message: `It adds up ${name}, which holds text.`, weight: 1 };
  }
  if (isSum && role === 'unit-price')
    return { code: 'summed-price', message: `It adds up ${name} without the quantities.`, weight: sure };
  if (isSum && role === 'balance')
    return {
      code: 'summed-balance',
      message: `It adds up ${name}, where each row already includes the ones before.`,
      weight: 1,
    };
  return reference.column.role === 'rate'
    ? {
        code: 'folded-rate',
        message: `It ${isSum ? 'adds up' : 'averages'} ${name}, giving small and large rows the same weight.`,
        weight: 1,
      }
    : undefined;
}

function scopeFindings(query: Query, scope: Scope): Finding[] {
  const findings: Finding[] = [];
  const tables = scope.relations.filter(({ table }) => table);
  const stray = tables.length > 1 && tables.slice(1).find((relation) => !isLinked(scope, relation));
  if (stray)
    findings.push({
      code: 'cross-join',
      message: `It pairs every row of ${stray.table!.name} with every other row.`,
      weight: 1,
    });
  const [loose] = looseColumns(query, scope);
  if (loose)
    findings.push({
      code: 'ungrouped',
      message: `${sqlOf(query, bare(loose))} is taken from an arbitrary row of each group.`,
      weight: scope.select.group_by ? 0.6 : 1,
    });
  if (mixedCurrency(query, scope))
    findings.push({ code: 'mixed-currency', message: 'It adds up amounts in different currencies.', weight: 1 });
  for (const node of aggregatesIn(scope.select)) {
    const reference = referenceOf(scope, as(node, 'sum', 'avg')?.this);
    const finding = reference && roleFinding(query, node, reference);
    if (finding) findings.push(finding);
  }
  const tagList = nodesIn(scope.select.where_clause)
    .map((node) => referenceOf(scope, as(node, 'eq')?.left))
    .find((one) => one?.column.role === 'tag-list');
  if (tagList)
    findings.push({
      code: 'tag-list',
      message: `${spokenField(tagList)} holds several tags, and it matches only rows with just the one.`,
      weight: 1,
    });
  return findings;
}

/** What is suspect in a query whatever was asked. */
export const structureFindings = (query: Query): Finding[] =>
  scopesOf(query).flatMap((scope) => scopeFindings(query, scope));
