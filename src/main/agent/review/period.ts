import { columnKey, isDate, isDateField } from '../../sql/fields.ts';
import { attach } from '../../sql/mend/attach.ts';
import type { Mend } from '../../sql/mend/mend.ts';
import type { Node } from '../../sql/parse.ts';
import {
  referencesIn,
  referenceSql,
  scopesOf,
  sqlOf,
  tablesOf,
  type Query,
  type Reference,
  type Scope,
} from '../../sql/scope.ts';
import { periodSql } from '../../sql/date-sql.ts';
import { dateSql } from '../../sql/stored-dates.ts';
import { as, bare, conjuncts, expression, nodesIn, setWhere, textOf } from '../../sql/tree.ts';
import type { Period } from '../ground/dates.ts';
import type { Grounding } from '../ground/ground.ts';
import { tableOf } from '../ground/tags.ts';
import { dateOfVerb, mainDate } from '../ground/events.ts';

/** The one period that the question, or the one before it, is about. */
function periodOf(grounding: Grounding): Period | undefined {
  const periods = grounding.tags.flatMap(({ period }) => period ?? []);
  if (periods.length) return periods.length === 1 ? periods[0] : undefined;
  return grounding.earlier && periodOf(grounding.earlier);
}

/**
 * A period that can only mean "keep to these days" is left out of what the model reads, and code adds it to the query.
 * The days are then exact, and the twenty tokens that spell them are not written.
 */
export function withoutPeriod(grounding: Grounding): string {
  const { question, tags, catalog } = grounding;
  const [tag, another] = tags.filter(({ period }) => period);
  const subject = grounding.subjects[0];
  const isPlain =
    !grounding.has(
      'not',
      'percent',
      'versus',
      'both',
      'or',
      'intricate',
      'more',
      'fewer',
      'than',
      'earliest',
      'latest',
      'days',
      'average',
    ) &&
    grounding.isPlain &&
    !tags.some(({ fields }) => fields.some(({ thing }) => /\byear\b/.test(columnKey(thing.column))));
  if (!tag || another || !isPlain || !subject || !mainDate(catalog, subject)) return question;
  const { start, end } = tag.period!;
  return (
    question.slice(0, start).replace(/\s*(?:\b(?:in|during|for|from|on|of|over)\s+)?(?:the\s+)?$/i, '') +
    question.slice(end)
  );
}

/** The date column that a condition holds against fixed dates. */
function datedBy(scope: Scope, condition: Node): Reference | undefined {
  const references = referencesIn(scope, condition);
  const isFixed =
    !as(bare(condition), 'is_null') &&
    !nodesIn(condition).some((node) => /%[wH]/.test(textOf(node) ?? '')) &&
    !nodesIn(condition).some((node) => as(node, 'select'));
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
      dateOfVerb(written.table, grounding.allText)?.column === written.column ||
      !grounding.tags.every((tag) => tag.cue || tag.period || tag.value || tag.tables.length));
  const named = grounding.tags.flatMap((tag) => (tag.cue || tableOf(tag) ? [] : grounding.fieldsFor(tag, isDateField)));
  const field = keepsWritten ? written : (named[0]?.thing ?? (table && mainDate(query.catalog, table)));
  const relation = field && (field.table === written?.table ? written.relation : attach(query, scope, field.table));
  const date = relation && dateSql(referenceSql(query, relation, field.column), field.column, query.catalog.dialect);
  return date ? expression(periodSql(date, period, query.catalog.dialect), query.catalog.dialect) : undefined;
}

/** Puts the question's period into the query exactly: in place of the model's own dates, or as a new condition. */
export function mendPeriod(query: Query, grounding: Grounding): Mend[] {
  const period = periodOf(grounding);
  if (!period) return [];
  const keepTo = (scope: Scope, written: Node[]): Mend[] => {
    const exact = conditionFor(query, scope, referencesIn(scope, written)[0], period, grounding);
    const others = conjuncts(scope.select.where_clause?.this).filter((condition) => !written.includes(condition));
    if (exact) setWhere(scope.select, [...others, ...conjuncts(exact)], query.catalog.dialect);
    return exact ? [{ code: 'period' }] : [];
  };
  const mends = scopesOf(query).flatMap((scope) => {
    const dated = conjuncts(scope.select.where_clause?.this).filter((condition) => datedBy(scope, condition));
    return new Set(dated.map((condition) => datedBy(scope, condition)!.column)).size === 1 ? keepTo(scope, dated) : [];
  });
  const sql = sqlOf(query);
  const isUsed =
    mends.length ||
    (period.text.match(/\d{4}/g) ?? []).some((year) => sql.includes(year)) ||
    /\d{4}-\d\d|\bnow\b|current_/i.test(sql);
  if (isUsed || !grounding.isPlain || grounding.has('not', 'versus', 'intricate')) return mends;
  const scopes = scopesOf(query);
  const dating = (scope: Scope) =>
    tablesOf(scope).some((table) => grounding.subjects.includes(table) && mainDate(query.catalog, table));
  const [scope, another] = scopes.length > 1 ? scopes.filter(dating) : scopes;
  return scope && !another ? keepTo(scope, []) : [];
}
