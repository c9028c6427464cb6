import type { Table } from '../../../shared/catalog.ts';
import {
  columnKey,
  fieldsOf,
  isDateField,
  isKey,
  labelColumns,
  roleOf,
  yesValue,
  type Field,
} from '../../sql/fields.ts';
import { childLinks, hasTwin, linksOf, pathTo } from '../../sql/join-graph.ts';
import { tableSql, valueSql } from '../../sql/spelling.ts';
import { isPlural } from '../../sql/words.ts';
import { isUnknown, tableOf, type Tag } from '../ground/tags.ts';
import { imply } from './implied.ts';
import { endsOf, membership } from './membership.ts';
import { fieldSql } from './plan.ts';
import { isCue, type Reading } from './reading.ts';

/** "never ordered", "with no refunds": the subject's rows that have no partner in another table. */
function readAbsence({ catalog, plan }: Reading, subject: Table, partner: Table): boolean {
  const [link] = pathTo(catalog, [subject], partner) ?? [];
  const inner = plan.filters.filter(({ tables }) => !tables.includes(subject));
  const absence = link && !hasTwin(catalog, link) && membership(catalog, link, partner, inner, false);
  if (absence) plan.filters = [...plan.filters.filter((filter) => !inner.includes(filter)), absence];
  return !!absence;
}

/** The test that a row has, or lacks, what a column holds: a yes, an amount above nothing, or any value. */
function presenceSql({ catalog, isQuantity }: Reading, field: Field, name: string, has: boolean): string {
  const yes = yesValue(field.column);
  const least = field.column.profile?.min;
  if (yes !== undefined) return `${name} ${has ? '=' : '<>'} ${valueSql(yes, catalog.dialect)}`;
  const nothing = least === '' ? "''" : least === 0 && isQuantity(field) ? '0' : undefined;
  if (nothing) return has ? `${name} <> ${nothing}` : `(${name} IS NULL OR ${name} = ${nothing})`;
  return `${name} IS${has ? ' NOT' : ''} NULL`;
}

const mayLack = ({ column }: Field): boolean =>
  !!column.profile?.nulls || column.profile?.min === '' || column.profile?.min === 0 || yesValue(column) !== undefined;

/** What "never used" must be about, where only one table refers to the subject. */
function onlyChild({ catalog }: Reading, table: Table): Table | undefined {
  const [link, another] = childLinks(catalog, table);
  return another ? undefined : link?.to;
}

function readNegation(reading: Reading, not: Tag): void {
  const { catalog } = reading;
  const { orders, lines, products } = reading.trade;
  const verb = reading.near(not, 1);
  const next =
    verb && !verb.cue && !tableOf(verb) && reading.table(verb) && tableOf(reading.near(verb, 1))
      ? reading.near(verb, 1)
      : verb;
  const subject = reading.left.slice(0, reading.left.indexOf(not)).map(tableOf).find(Boolean);
  const isOfUnknown =
    !next && reading.grounding.tags.some((tag) => tag.first > not.first && isUnknown(tag) && !tag.text.endsWith('ed'));
  if (isOfUnknown) return;
  const partner = isCue(next, 'sold', 'bought', 'sales')
    ? (subject === products && lines) || orders
    : next
      ? tableOf(next)
      : subject && onlyChild(reading, subject);
  if (subject && partner && partner !== subject) {
    const echo = next && reading.near(next, 1);
    if (readAbsence(reading, subject, partner))
      reading.take(not, verb, next, [orders, products].includes(tableOf(echo)) && tableOf(echo) && echo);
    return;
  }
  const isFree = /^free$/i.test(not.text);
  const field = reading.field(next, (one) => mayLack(one) && (!isFree || reading.isQuantity(one)));
  // "Excluding tax" takes an amount off, and leaves no row out.
  if (!field || (reading.isQuantity(field) && /ing/i.test(not.text) && !/missing|lacking/i.test(not.text))) return;
  const isNever = /^never/i.test(not.text);
  const isOfPartners =
    subject &&
    (isNever || labelColumns(subject).length > 0) &&
    pathTo(catalog, [subject], field.table)?.some(({ up }) => !up);
  reading.filter(field, (name) => presenceSql(reading, field, name, !!isOfPartners));
  if (isOfPartners && !readAbsence(reading, subject, field.table)) return;
  // In one flat table, "never" speaks of all the rows of a customer.
  if (isNever && !subject) reading.guesses.push(`${not.text} ${next!.text}`);
  reading.take(not, next);
}

/** "discontinued products", "orders that have shipped", "lines with a discount". */
function readPresence(reading: Reading, tag: Tag): void {
  const { catalog, grounding } = reading;
  const isHad = /\b(?:ha(?:ve|s|d)|with|got|get|included?|use[sd]?|using) (?:an?|any)$/.test(
    grounding.wordsBefore(tag),
  );
  const isEvent = /ed$/i.test(tag.text) && !reading.cue('when', 'days', 'late') && !!reading.cue('count', 'percent');
  const fits = (field: Field) =>
    !isKey(catalog, field) &&
    (isDateField(field)
      ? isEvent && mayLack(field)
      : yesValue(field.column) !== undefined || (isHad && mayLack(field) && roleOf(field.column) !== 'unit-price'));
  const field = reading.field(tag, fits);
  if (!field) return;
  reading.filter(field, (name) => presenceSql(reading, field, name, true));
  // "How many trade accounts" counts the rows that are one.
  if (isCue(reading.near(tag, -1), 'count') && isPlural(tag.text) && !reading.left.some(tableOf))
    imply(reading, field.table, tag);
  reading.take(tag);
}

/** "late": what happened is dated after when it was due. */
function readLateness(reading: Reading): void {
  const late = reading.cue('late');
  const dates = late && reading.subject ? fieldsOf(reading.subject).filter(isDateField) : [];
  const named = (pattern: RegExp) => dates.filter(({ column }) => pattern.test(columnKey(column)));
  const [due] = named(/requir|\bdue\b|promis|expect|estimat/);
  const events = named(/ship|deliver|return|dispatch|paid|complet/).filter((one) => one !== due);
  const isEvent = (field: Field) => events.some(({ column }) => column === field.column);
  const verb = reading.left.find((tag) => !tag.cue && tag.fields.some(({ thing }) => isEvent(thing)));
  const done = reading.field(verb, isEvent) ?? events[0];
  if (!due || !done) return;
  reading.filter(done, (name) => `${name} > ${fieldSql(reading.catalog, due)}`);
  reading.take(late, verb);
}

function readStock(reading: Reading): void {
  const { stock } = reading.trade;
  if (!stock) return;
  const level = fieldsOf(stock.table).find(({ column }) =>
    /^(?:re ?order (?:level|point)|min\w* (?:stock|quantity|level))/.test(columnKey(column)),
  );
  if (reading.takeCues('noStock')) reading.filter(stock, (name) => `${name} <= 0`);
  if (level && reading.takeCues('lowStock'))
    reading.filter(stock, (name) => `${name} <= ${fieldSql(reading.catalog, level)}`);
}

const OWED =
  /^(?:(?:amount|balance) (?:due|owed|owing|outstanding)|(?:outstanding |account |open )?balance|amount (?:residual|remaining))$/;
const UNPAID = /^(?:unpaid|not.paid|overdue|outstanding|open)$/i;

/** What is owed is a balance where one is kept, and otherwise the orders that are marked as not paid. */
function readOwing(reading: Reading): void {
  const { catalog, grounding, trade } = reading;
  const cue = reading.cue('owed') ?? reading.cue('unpaid');
  if (!cue) return;
  const fields = [...grounding.subjects, trade.orders].flatMap((table) => (table ? fieldsOf(table) : []));
  const balance = fields.find((field) => reading.isQuantity(field) && OWED.test(columnKey(field.column)));
  const flag = fields.find(
    (field) => /\bpaid\b/.test(columnKey(field.column)) && (isDateField(field) || yesValue(field.column) !== undefined),
  );
  const unpaid = ({ column }: Field) => column.profile?.samples.filter((one) => UNPAID.test(String(one))) ?? [];
  const status = fields.find((field) => unpaid(field).length);
  const field = balance ?? flag ?? status;
  if (!field) return;
  reading.filter(field, (name) =>
    field === status
      ? `${name} IN (${unpaid(field)
          .map((one) => valueSql(one, catalog.dialect))
          .join(', ')})`
      : balance
        ? `${name} > 0`
        : presenceSql(reading, field, name, false),
  );
  const isListed =
    isCue(cue, 'unpaid') || (!reading.cue('sum', 'over', 'under', 'most', 'least') && reading.cue('count'));
  if (isCue(cue, 'owed')) reading.takeCues('unpaid');
  const figure = balance
    ? { ...cue, cue: undefined, fields: [{ thing: balance, strength: 1 }] }
    : { ...cue, cue: 'sales' as const };
  reading.left = reading.left.flatMap((tag) => (tag === cue ? (isListed ? [] : figure) : tag));
}

const LEADING = /^(?:managers?|boss|supervisor|manages?|reports? to)$/i;

/** "Who reports to Ann", "who is Ann's manager", where a table's rows refer to their own kind. */
export function readHierarchy(reading: Reading): void {
  const { catalog, grounding, plan } = reading;
  const word = grounding.tags.find(({ text }) => LEADING.test(text));
  const person = word && reading.left.find((tag) => tag.value && tag !== word);
  const cells = person && grounding.optionsFor(person)[0]!.thing;
  const link = cells && linksOf(catalog, cells[0]!.table).find(({ from, to, up }) => up && from === to);
  if (!link) return;
  const isLeader = /^report/i.test(word!.text)
    ? word!.first < person!.first
    : /^manages?$/i.test(word!.text) && word!.first > person!.first;
  const [leader, own] = endsOf(link);
  const where = cells.map((hit) => `${fieldSql(catalog, hit)} = ${valueSql(hit.value, catalog.dialect)}`).join(' AND ');
  const source = `${fieldSql(catalog, isLeader ? own : leader)} FROM ${tableSql(link.to, catalog.dialect)}`;
  reading.filter(isLeader ? leader : own, (name) => `${name} IN (SELECT ${source} WHERE ${where})`).within = [link.to];
  plan.subject = link.to;
  reading.explain(word!, person!);
}

/** Conditions that are said without a value: what rows have, lack or missed. */
export function readStates(reading: Reading): void {
  readLateness(reading);
  for (const not of reading.left.filter((tag) => isCue(tag, 'not'))) readNegation(reading, not);
  for (const tag of reading.left.filter((one) => !one.cue && !tableOf(one)))
    if (!isCue(reading.near(tag, -1), 'each', 'by')) readPresence(reading, tag);
  readStock(reading);
  readOwing(reading);
}
