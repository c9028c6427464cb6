import { mixedCurrency, looseColumns } from '../../sql/check/structure.ts';
import { isDate, isKey, labelColumns, spokenField } from '../../sql/fields.ts';
import { linkFrom } from '../../sql/join-graph.ts';
import { attach, attachBy } from '../../sql/mend/attach.ts';
import type { Mend } from '../../sql/mend/mend.ts';
import type { Node } from '../../sql/parse.ts';
import {
  referenceOf,
  referencesIn,
  referenceSql,
  scopesOf,
  sqlOf,
  topScope,
  type Query,
  type Scope,
} from '../../sql/scope.ts';
import {
  aggregatesIn,
  as,
  bare,
  conjuncts,
  expression,
  limitOf,
  nodesIn,
  numberOf,
  selectFrom,
  setWhere,
  textOf,
} from '../../sql/tree.ts';
import { squash } from '../../sql/words.ts';
import type { Grounding } from '../ground/ground.ts';
import { isUnknown, tableOf } from '../ground/tags.ts';

/** Conditions on a fixed value that nothing in the question accounts for. */
export function unaskedConditions(scope: Scope, grounding: Grounding): Node[] {
  const said = squash(`${grounding.allText} ${grounding.earlier?.answer?.sql ?? ''}`);
  const numbers = grounding.allTags.flatMap(({ number }) => number ?? []);
  const values = grounding.allTags.flatMap(({ value }) => value?.options.flat() ?? []).map(({ value }) => value);
  const isSaid = (literal: Node) => {
    const text = textOf(literal) ?? String(numberOf(literal));
    return values.includes(text) || numbers.includes(Number(text)) || said.includes(squash(text));
  };
  return conjuncts(scope.select.where_clause?.this).filter((condition) => {
    const literals = nodesIn(condition).filter((node) => as(node, 'literal'));
    const references = referencesIn(scope, condition);
    const isDated =
      references.some(({ column }) => isDate(column) || /year/i.test(column.name)) &&
      grounding.allTags.some(({ period }) => period);
    const isPlain =
      literals.length && references.length === 1 && !nodesIn(condition).some((node) => as(node, 'select'));
    const isDefined =
      grounding.allTags.some(({ definition }) => definition) || grounding.has('noStock', 'stock', 'owed', 'unpaid');
    return (
      isPlain &&
      !isDated &&
      !isDefined &&
      !literals.some(isSaid) &&
      !grounding.namesField(references[0]!) &&
      !said.includes(squash(references[0]!.column.name))
    );
  });
}

/** Where every word of the question is accounted for, a condition that none of them asks for is the model's invention. */
export function dropUnaskedConditions(query: Query, grounding: Grounding): Mend[] {
  if (!grounding.isPlain || !grounding.subjects.length || grounding.allTags.some(isUnknown) || grounding.has('not'))
    return [];
  // A number of the question may stand in the query in other units: 2 hours as 120.
  const written = nodesIn(query.root).map(numberOf);
  const isConverted = grounding.tags.some(({ number }) => number !== undefined && !written.includes(number));
  return scopesOf(query).flatMap((scope) => {
    const unasked = unaskedConditions(scope, grounding).filter(
      (condition) => !isConverted || nodesIn(condition).every((node) => numberOf(node) === undefined),
    );
    if (unasked.length)
      setWhere(
        scope.select,
        conjuncts(scope.select.where_clause?.this).filter((one) => !unasked.includes(one)),
        query.catalog.dialect,
      );
    return unasked.map((condition) => ({
      code: 'unasked-filter',
      said: `left out a condition on ${spokenField(referencesIn(scope, condition)[0]!)} that you did not ask for`,
    }));
  });
}

const RANKING =
  /\w{3}est\b|\b(?:most|least|top|best|worst|bottom|first|last|max\w*|min\w*|main|favou?rite|popular|common|recent|leading|predominant\w*|few|some|sample|any|one|an?)\b/i;

export function dropUnaskedLimit(query: Query, grounding: Grounding): Mend[] {
  const select = topScope(query)?.select;
  const limit = select && limitOf(select);
  const numbers = grounding.allTags.flatMap(({ number }) => number ?? []);
  if (
    !limit ||
    numbers.includes(limit) ||
    RANKING.test(grounding.allText) ||
    (limit === 1 && grounding.allTags.some(isUnknown))
  )
    return [];
  select.limit = select.top = null;
  return [{ code: 'unasked-limit', said: `showed every row, not only the first ${limit}` }];
}

function addGroup(query: Query, { select }: Scope, node: Node): void {
  if (select.group_by) select.group_by.expressions.push(node);
  else select.group_by = selectFrom(`SELECT 1 FROM t GROUP BY ${sqlOf(query, node)}`, query.catalog.dialect).group_by;
}

/** "For each city, the total" with no GROUP BY. Engines other than SQLite also want every shown column in it. */
export function mendGrouping(query: Query, grounding: Grounding): Mend[] {
  const scope = topScope(query);
  if (!scope || !aggregatesIn(scope.select).length) return [];
  const { select } = scope;
  const grouped = referencesIn(scope, select.group_by).map(({ column }) => column);
  const plain = select.expressions.filter(
    (item) => referenceOf(scope, item) && !grouped.includes(referenceOf(scope, item)!.column),
  );
  const loose = looseColumns(query, scope);
  const isForgotten =
    !select.group_by && loose.length > 0 && (grounding.has('each', 'by') || aggregatesIn(select.order_by).length > 0);
  const added = isForgotten
    ? plain
    : query.catalog.dialect === 'sqlite'
      ? []
      : plain.filter((item) => !loose.includes(item));
  for (const item of added) addGroup(query, scope, structuredClone(bare(item)));
  return added.length ? [{ code: 'group-by' }] : [];
}

export function splitCurrencies(query: Query): Mend[] {
  const scope = topScope(query);
  const currency = scope && mixedCurrency(query, scope);
  const relation = currency && attach(query, scope, currency.table);
  if (!relation) return [];
  const name = () => expression(referenceSql(query, relation, currency.column), query.catalog.dialect);
  // Last, so that positions in GROUP BY and ORDER BY keep their meaning.
  scope.select.expressions.push(name());
  addGroup(query, scope, name());
  return [{ code: 'mixed-currency', said: 'kept each currency apart' }];
}

/** An answer that names things only by their key gets their names beside it. */
export function addNames(query: Query, grounding: Grounding): Mend[] {
  const scope = topScope(query);
  if (!scope || /\b(?:ids?|codes?|numbers?(?! of))\b/i.test(grounding.question)) return [];
  const shown = referencesIn(scope, scope.select.expressions).map(({ column }) => column);
  const key = scope.select.expressions
    .map((item) => referenceOf(scope, item))
    .find((one) => one && isKey(query.catalog, one));
  const link = key && linkFrom(query.catalog, key.table, key.column.name);
  const table = link?.to ?? key?.table;
  const labels = table
    ? labelColumns(table).filter(({ profile }) => (profile?.distinct ?? Infinity) * 4 > Math.min(table.rows ?? 0, 40))
    : [];
  const isWanted =
    table && grounding.allTags.some((tag) => tableOf(tag) === table || tag.tables.some(({ thing }) => thing === table));
  if (
    !key ||
    !isWanted ||
    !labels.length ||
    labels.some((label) => shown.includes(label)) ||
    (link && (link.to === link.from || key.column.profile?.nulls))
  )
    return [];
  const relation = scope.relations.find((one) => one.table === table) ?? attachBy(query, scope, key.relation, link!);
  for (const label of labels) {
    const name = () => expression(referenceSql(query, relation, label), query.catalog.dialect);
    scope.select.expressions.push(name());
    if (scope.select.group_by) addGroup(query, scope, name());
  }
  return [{ code: 'names-added' }];
}
