import type { Finding } from '../../sql/check/finding.ts';
import { isKey, isNumeric, labelColumns, spokenField, tableKey, type Field } from '../../sql/fields.ts';
import { parentLinks } from '../../sql/join-graph.ts';
import {
  fieldsRead,
  referenceOf,
  referencesIn,
  scopesOf,
  sqlOf,
  tablesRead,
  topScope,
  type Query,
} from '../../sql/scope.ts';
import { aggregatesIn, as, conjuncts, kindOf, limitOf, nodesIn, type Kind } from '../../sql/tree.ts';
import { fold, plural } from '../../sql/words.ts';
import type { Grounding } from '../ground/ground.ts';
import { LIKELY } from '../ground/lexicon.ts';
import { isUnknown, tableOf } from '../ground/tags.ts';
import { FIGURE_CUES, HIGH_CUES, LOW_CUES, TIME_CUES } from '../ground/vocabulary.ts';
import { ignoredName } from './strain.ts';
import { unaskedConditions } from './unasked.ts';
import { ignoredValues } from './values.ts';

type Report = (code: string, weight: number, message: string) => void;

/** What the question says that the query does not use. */
function checkIgnored(query: Query, grounding: Grounding, report: Report): void {
  const sql = sqlOf(query);
  const [fields, tables] = [fieldsRead(query), tablesRead(query)];
  const hasStar = nodesIn(query.root).some((node) => as(node, 'star'));
  const numbers = (sql.match(/\d+(?:\.\d+)?/g) ?? []).map(Number);
  for (const tag of ignoredValues(query, grounding))
    report('ignored-value', tag.value!.how === 'part' ? 0.4 : 0.8, `It does not use “${tag.text}”.`);
  for (const tag of grounding.tags) {
    const { number, period, text, cue } = tag;
    const table = cue ? undefined : tableOf(tag);
    const near =
      number === undefined
        ? []
        : [number, number / 100, number * 100, number * 1000, number * 60_000, number + 1, number - 1];
    if (near.length && !near.some((one) => numbers.includes(one)))
      report('ignored-number', 0.8, `It does not use the number ${text}.`);
    if (period && !/\d{4}|now|current_/i.test(sql)) report('ignored-period', 1, `It does not keep to “${text}”.`);
    if (period?.ambiguous)
      report('ambiguous-date', 1, `“${text}” was read with the day first. Write the month's name to be sure.`);
    const isRead =
      tag.fields.some(({ thing }) => fields.some(({ column }) => column === thing.column)) ||
      tag.tables.some(({ thing }) => tables.includes(thing));
    const isReferred = table && tables.some((one) => parentLinks(query.catalog, one).some(({ to }) => to === table));
    if (table && !isRead && !isReferred)
      report('ignored-table', 0.5, `It does not look at ${plural(tableKey(table))}.`);
    if (!table && !cue && !isRead && !hasStar && tag.fields.some(({ strength }) => strength >= LIKELY))
      report('ignored-column', 0.6, `It does not use “${text}”.`);
  }
}

/** Whether the query has the form that the question's wording calls for. */
function checkForm(query: Query, grounding: Grounding, report: Report): void {
  const nodes = nodesIn(query.root);
  const has = (...kinds: Kind[]) => nodes.some((node) => kinds.includes(kindOf(node)));
  const scopes = scopesOf(query);
  const top = topScope(query);
  const shown = top ? aggregatesIn(top.select.expressions) : [];
  const isGrouped = scopes.some(({ select }) => select.group_by);
  const ranks = has('min', 'max', 'window_function') || scopes.some(({ select }) => select.order_by);
  const said = (...cues: string[]) =>
    grounding.tags.some((tag) => cues.includes(tag.cue ?? '') && !tag.fields.some(({ strength }) => strength === 1));
  const showsNumber =
    top &&
    referencesIn(top, top.select.expressions).some((field) => isNumeric(field.column) && !isKey(query.catalog, field));
  if (/^(?:how many|count)\b/i.test(grounding.question) && top && !shown.length && !showsNumber)
    report('no-count', 1, 'A number was asked for, and it lists rows.');
  if (said('average') && !has('avg', 'div')) report('no-average', 1, 'An average was asked for, and it takes none.');
  if (said('percent') && !has('div', 'avg')) report('no-share', 1, 'A share was asked for, and it divides nothing.');
  if (said('each') && shown.length && !isGrouped && !has('div', 'avg'))
    report('no-groups', 0.8, 'A figure for each was asked for, and it gives one for all.');
  if (
    said('most', 'least', 'dearest', 'cheapest', 'extreme', 'bestseller', 'worstseller', 'commonest', 'rarest') &&
    !ranks
  )
    report('no-ranking', 1, 'The most or least was asked for, and it ranks nothing.');
  if (said('not') && !/\bNOT\b|<>|\bNULL\b|\bEXCEPT\b|= (?:0|'|FALSE)|</.test(sqlOf(query)))
    report('no-negation', 1, 'Something was to be left out, and it leaves nothing out.');
  if (!top) return;
  const asksFigure = grounding.has(
    'each',
    'by',
    'extreme',
    'intricate',
    'again',
    ...FIGURE_CUES,
    ...HIGH_CUES,
    ...LOW_CUES,
    ...TIME_CUES,
  );
  if (shown.length && !asksFigure) report('unasked-total', 0.7, 'It gives a total where rows were asked for.');
  if (shown.some((node) => as(node, 'avg')) && !grounding.has('average', 'percent', 'each', 'days'))
    report('unasked-average', 0.7, 'It takes an average that was not asked for.');
  const isAskedKey = (field: Field) =>
    grounding.namesField(field, LIKELY) || (grounding.namesTable(field.table) && / and /.test(grounding.question));
  const isPlainGroup =
    top.select.group_by &&
    !referencesIn(top, top.select.group_by).some(isAskedKey) &&
    shown.length &&
    !limitOf(top.select) &&
    !top.select.having;
  if (isPlainGroup && !grounding.has('each', 'by', 'distinct', 'versus', 'intricate', 'sort', ...TIME_CUES))
    report('unasked-groups', 0.6, 'It splits the figure up, which was not asked for.');
  const picked = conjuncts(top.select.where_clause?.this).map((one) => referenceOf(top, as(one, 'eq')?.left));
  const countsOne =
    top.relations.length === 1 && as(shown[0], 'count') && picked.some((one) => one?.column.profile?.unique);
  if (countsOne && !/\b(?:named|called|are there|exist)/i.test(grounding.question))
    report('counts-one', 1, 'It counts the one row that was named, not what belongs to it.');
  const [order] = top.select.order_by?.expressions ?? [];
  const isBackwards =
    order &&
    !said('sort') &&
    limitOf(top.select) &&
    (order.desc ? said('least', 'cheapest') && !said('most') : said('most', 'dearest', 'bestseller') && !said('least'));
  if (isBackwards) report('wrong-direction', 1, 'It ranks from the wrong end.');
}

/** What the query uses that the question does not say. */
function checkUnasked(query: Query, grounding: Grounding, report: Report): void {
  const { orderAmount, lineAmount, stock } = grounding.trade;
  const takings = [...(orderAmount?.fields ?? []), ...(lineAmount?.fields ?? [])].map(({ column }) => column);
  for (const scope of scopesOf(query)) {
    for (const condition of unaskedConditions(scope, grounding)) {
      report(
        'unasked-filter',
        0.5,
        `It filters by ${spokenField(referencesIn(scope, condition)[0]!)}, which the question does not mention.`,
      );
    }
  }
  const top = topScope(query);
  if (!top || grounding.allTags.some(({ definition }) => definition)) return;
  const folded = aggregatesIn(top.select).flatMap((node) =>
    referencesIn(top, as(node, 'sum', 'avg', 'min', 'max')?.this),
  );
  const isTrade = (column: (typeof takings)[number]) =>
    (takings.includes(column) &&
      grounding.has('sales', 'sold', 'worth', 'units', 'bought', 'bestseller', 'sum', 'average')) ||
    (column === stock?.column && grounding.has('stock'));
  const stranger = folded.find((field) => !grounding.namesField(field) && !isTrade(field.column));
  if (stranger)
    report('unasked-figure', 0.5, `It works from ${spokenField(stranger)}, which the question does not mention.`);
  if (
    grounding.has('sales') &&
    takings.length &&
    !fieldsRead(query).some((field) => takings.includes(field.column) || grounding.namesField(field, 1))
  ) {
    report('not-sales', 0.8, 'Money taken was asked about, and it does not add up what was sold.');
  }
  const shown = top.select.expressions.flatMap((item) => referenceOf(top, item) ?? []);
  if (
    shown.length &&
    !shown.some(
      (field) =>
        grounding.namesField(field) ||
        (grounding.namesTable(field.table) &&
          (labelColumns(field.table).includes(field.column) || isKey(query.catalog, field))),
    )
  ) {
    report('unasked-column', 0.4, `It shows ${spokenField(shown[0]!)}, which the question does not mention.`);
  }
}

/** Past this many meaningful words, a question explains itself, and a query rightly leaves some of them unused. */
const PLAIN_QUESTION_TAGS = 8;

/** Where a query and its question do not match. */
export function coverageFindings(query: Query, grounding: Grounding): Finding[] {
  const findings = new Map<string, Finding>();
  const scale = Math.min(1, PLAIN_QUESTION_TAGS / grounding.tags.length);
  const report: Report = (code, weight, message) =>
    findings.has(code) || findings.set(code, { code, message, weight: weight * scale });
  for (const check of [checkIgnored, checkForm]) check(query, grounding, report);
  // A word that code does not know may be just what asks for the rest.
  const allowance = grounding.tags.some(isUnknown) ? 0.4 : 1;
  checkUnasked(query, grounding, (code, weight, message) => report(code, weight * allowance, message));
  const unknown = grounding.tags.filter((tag) => isUnknown(tag) && !fold(sqlOf(query)).includes(fold(tag.text)));
  const name = unknown.find((tag) => grounding.isName(tag));
  const ignored = name && ignoredName(name.text);
  if (ignored) report(ignored.code, ignored.weight, ignored.message);
  else if (unknown[0]) report('unknown-word', 0.2, `Nothing in your data is called “${unknown[0].text}”.`);
  return [...findings.values()];
}
