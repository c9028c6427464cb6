import { fieldsOf, isDate, labelColumns, type Field } from '../../sql/fields.ts';
import { tableOf, type Grounding } from '../ground/ground.ts';
import { mainDate } from '../ground/trade.ts';
import { readFilters } from './filters.ts';
import { countOf, readMeasures } from './measures.ts';
import { fieldSql, labelOf, pieceOf, planSql, type Plan } from './plan.ts';
import { isCue, Reading } from './reading.ts';
import { readGroups, readRanking } from './shape.ts';

/** The query that code alone makes of a question: a second opinion on the model's, at no cost in tokens. */
export interface Draft {
  sql: string;
  /** The words that it passed over or had to guess at. With none, it accounts for the whole question. */
  guesses: string[];
}

const MOST_GUESSES = 2;

/** "What percentage of orders went to Germany": the last condition, as a part of the rest. */
function readShare(reading: Reading): void {
  const { plan } = reading;
  const cue = reading.cue('percent');
  const whole = cue && reading.near(cue, 1);
  if (!cue || cue.fields.length || !plan.filters.length) return;
  const table = whole?.cue ? undefined : tableOf(whole);
  if (!table && !isCue(whole, 'sales')) return;
  if (plan.filters.length > 1) reading.guesses.push(cue.text);
  plan.share = plan.filters.shift();
  if (table) plan.measures.push(countOf(table));
  reading.take(cue, table && whole);
}

/** The columns that are left over are the ones to show; with none, a table's rows are shown by name. */
function readShown(reading: Reading): void {
  const { plan, catalog } = reading;
  const asksWho = reading.takeCues('who');
  const fields: Field[] = [];
  for (const tag of reading.left.filter(
    (one) =>
      (asksWho ? !reading.table(one) : !tableOf(one)) &&
      (!one.cue || isCue(one, 'stock') || one.fields.some(({ strength }) => strength === 1)),
  )) {
    const field = isCue(tag, 'stock') ? reading.trade.stock : reading.field(tag, ({ column }) => !column.sensitive);
    const isVerb = tag.fields.every(({ strength }) => strength < 0.7) && !isCue(tag, 'stock');
    if (!field || (plan.measures.length && !isVerb && !plan.groups.some(({ tables }) => tables[0] === field.table)))
      continue;
    const isName = /^names?$/i.test(tag.text) && reading.subject && labelColumns(reading.subject).length > 1;
    if (isVerb && !reading.cue('when')) reading.guesses.push(tag.text);
    else
      fields.push(
        ...(isName ? labelColumns(reading.subject!).map((column) => ({ table: reading.subject!, column })) : [field]),
      );
    reading.take(tag);
  }
  const tables = reading.left.flatMap((tag) => (tag.cue ? [] : (reading.table(tag) ?? [])));
  plan.subject ??=
    tables[0] ?? fields[0]?.table ?? (plan.filters.length === 1 ? plan.filters[0]!.tables[0] : undefined);
  const date =
    plan.subject &&
    !fields.some(({ column }) => isDate(column)) &&
    reading.cue('when') &&
    mainDate(catalog, plan.subject);
  if (date) fields.push(date);
  if (fields.some(({ column }) => isDate(column))) reading.takeCues('when');
  if (plan.having && !plan.groups.length)
    plan.groups.push(
      ...(fields.length
        ? fields.splice(0).map((field) => pieceOf(catalog, field))
        : [plan.subject && labelOf(catalog, plan.subject)].flatMap((one) => one ?? [])),
    );
  plan.shown = fields.map((field) => pieceOf(catalog, field));
  if (plan.measures.length || !plan.subject) return;
  const label = labelColumns(plan.subject).length ? labelOf(catalog, plan.subject) : undefined;
  const everything = fieldsOf(plan.subject).filter(({ column }) => !column.sensitive && column.type !== 'binary');
  if (!fields.length)
    plan.shown = [
      label && (plan.filters.length || plan.order)
        ? label
        : { sql: everything.map((field) => fieldSql(catalog, field)).join(', '), tables: [plan.subject] },
    ];
  else if (
    label &&
    !plan.distinct &&
    /^(?:which|who)\b/i.test(reading.grounding.question) &&
    tableOf(reading.grounding.tags[0]) &&
    !fields.some((field) => label.sql.includes(fieldSql(catalog, field)))
  )
    plan.shown.unshift(label);
}

/** A follow-up keeps what it does not replace. */
function inherit(plan: Plan, earlier: Plan): void {
  const asksAnew = plan.measures.length > 0;
  plan.filters.unshift(
    ...earlier.filters.filter(({ about }) => !plan.filters.some((filter) => filter.about === about)),
  );
  plan.joined.push(...earlier.joined);
  if (!asksAnew) Object.assign(plan, { measures: earlier.measures, having: earlier.having, share: earlier.share });
  if (!plan.groups.length && !(asksAnew && !earlier.measures.length))
    Object.assign(plan, { groups: earlier.groups, order: plan.order ?? earlier.order });
  plan.subject ??= earlier.subject;
}

function read(grounding: Grounding): Reading | undefined {
  const earlier = grounding.earlier && read(grounding.earlier);
  if (grounding.earlier && !earlier) return undefined;
  const reading = new Reading(grounding);
  const { plan, trade } = reading;
  if (earlier) reading.take(...reading.left.filter(({ text }) => /^(?:only|also|same|but)$/i.test(text)));
  const date = readFilters(reading);
  readShare(reading);
  readGroups(reading, date);
  readRanking(reading, date);
  readMeasures(reading);
  plan.distinct = reading.takeCues('distinct') && !plan.measures.length;
  if (earlier) inherit(plan, earlier.plan);
  if (earlier && !plan.measures.length && !reading.left.length) plan.shown = earlier.plan.shown;
  else readShown(reading);
  reading.guesses.push(...(earlier?.guesses ?? []));
  const sells = trade.orders && reading.takeCues('bought', 'sold');
  if (sells) plan.joined.push(plan.subject === trade.products ? trade.lines! : trade.orders!);
  for (const tag of reading.left.filter((one) => !one.cue && reading.table(one))) {
    plan.joined.push(reading.table(tag)!);
    reading.take(tag);
  }
  const isWhole =
    !reading.left.length &&
    (plan.measures.length || (!plan.groups.length && !plan.having && (!plan.order || plan.order.by)));
  return isWhole && (plan.groups.length || !plan.having) && reading.guesses.length <= MOST_GUESSES
    ? reading
    : undefined;
}

/** Reads a question of a common form. Undefined where any part of it is beyond these rules. */
export function draftQuery(grounding: Grounding): Draft | undefined {
  const reading = read(grounding);
  const sql = reading && planSql(grounding.catalog, reading.plan);
  return sql ? { sql, guesses: reading.guesses } : undefined;
}
