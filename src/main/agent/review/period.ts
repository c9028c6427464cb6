import { isDate } from '../../sql/fields.ts';
import { attach } from '../../sql/mend/attach.ts';
import type { Mend } from '../../sql/mend/mend.ts';
import type { Node } from '../../sql/parse.ts';
import {
  columnsIn,
  referenceOf,
  referencesIn,
  referenceSql,
  scopesOf,
  sqlOf,
  tablesOf,
  topScope,
  type Query,
  type Reference,
  type Scope,
} from '../../sql/scope.ts';
import { dateSql, periodSql } from '../../sql/date-sql.ts';
import { as, bare, callOf, conjuncts, expression, nodesIn, ownNodes, replace, setWhere } from '../../sql/tree.ts';
import type { Period } from '../ground/dates.ts';
import type { Grounding } from '../ground/ground.ts';
import { mainDate } from '../ground/trade.ts';

/** The model writes `during(column)` and code fills in the days: the dates are exact, and 30 tokens are saved. */
export const DURING = 'during';

/** The one period that the question, or the one before it, is about. */
export function periodOf(grounding: Grounding): Period | undefined {
  const periods = grounding.tags.flatMap(({ period }) => period ?? []);
  if (periods.length) return periods.length === 1 ? periods[0] : undefined;
  return grounding.earlier && periodOf(grounding.earlier);
}

/** The date column that a condition holds against fixed dates. */
function datedBy(scope: Scope, condition: Node): Reference | undefined {
  const references = referencesIn(scope, condition);
  const isFixed = !as(bare(condition), 'is_null') && !nodesIn(condition).some((node) => as(node, 'select'));
  return isFixed &&
    references.length &&
    references.every(({ column }) => isDate(column) && column === references[0]!.column)
    ? references[0]
    : undefined;
}

function conditionFor(
  query: Query,
  scope: Scope,
  written: Reference | undefined,
  period: Period,
  grounding: Grounding,
): Node | undefined {
  const table = written?.table ?? grounding.subjects.find((one) => tablesOf(scope).includes(one)) ?? tablesOf(scope)[0];
  const keepsWritten =
    written &&
    isDate(written.column) &&
    (grounding.namesField(written) ||
      !grounding.tags.every((tag) => tag.cue || tag.period || tag.value || tag.tables.length));
  const field = keepsWritten ? written : table && mainDate(query.catalog, table);
  const relation = field && (field.table === written?.table ? written.relation : attach(query, scope, field.table));
  const date = relation && dateSql(referenceSql(query, relation, field.column), field.column, query.catalog.dialect);
  return date ? expression(periodSql(date, period, query.catalog.dialect), query.catalog.dialect) : undefined;
}

/** Puts the question's period into the query exactly: for `during`, in place of the model's own dates, or as a new filter. */
export function mendPeriod(query: Query, grounding: Grounding): Mend[] {
  const { dialect } = query.catalog;
  const period = periodOf(grounding);
  const mends: Mend[] = [];
  for (const scope of scopesOf(query)) {
    const isDuring = (node: Node) => callOf(bare(node))?.name === DURING;
    const conditions = conjuncts(scope.select.where_clause?.this);
    const dated = conditions.filter((condition) => isDuring(condition) || (period && datedBy(scope, condition)));
    const columns = new Set(dated.map((condition) => datedBy(scope, condition)?.column).filter(Boolean));
    const exact =
      period && dated.length && columns.size <= 1
        ? conditionFor(query, scope, referencesIn(scope, dated)[0], period, grounding)
        : undefined;
    if (exact || (!period && dated.length)) {
      setWhere(
        scope.select,
        [...conditions.filter((condition) => !dated.includes(condition)), ...conjuncts(exact)],
        dialect,
      );
      mends.push({ code: 'period' });
    }
    for (const node of ownNodes(scope.select).filter((one) => callOf(one)?.name === DURING)) {
      const inner = period && conditionFor(query, scope, referenceOf(scope, columnsIn(node)[0]), period, grounding);
      if (inner) replace(node, expression(`(${sqlOf(query, inner)})`, dialect));
      if (inner) mends.push({ code: 'period' });
    }
  }
  const scope = topScope(query);
  const years = period?.text.match(/\d{4}/g) ?? [];
  const isIgnored =
    period &&
    scope &&
    !mends.length &&
    scopesOf(query).length === 1 &&
    !years.some((year) => sqlOf(query).includes(year)) &&
    !/\d{4}-\d\d|\bnow\b|current_/i.test(sqlOf(query));
  const added = isIgnored && !grounding.has('not') && conditionFor(query, scope, undefined, period, grounding);
  if (!added) return mends;
  setWhere(scope.select, [...conjuncts(scope.select.where_clause?.this), ...conjuncts(added)], dialect);
  return [{ code: 'period-added', said: `kept to “${period.text}”` }];
}
