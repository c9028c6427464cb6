import type { Table } from '../../../shared/catalog.ts';
import { columnKey, fieldsOf, isDate, isKey, isNumeric, keyColumn, yesValue, type Field } from '../../sql/fields.ts';
import { pathTo } from '../../sql/join-graph.ts';
import { dateSql, periodSql, valueSql } from '../../sql/spelling.ts';
import { tableOf } from '../ground/ground.ts';
import type { Tag } from '../ground/tags.ts';
import { amountOf, mainDate, priceOf } from '../ground/trade.ts';
import type { Hit } from '../ground/value-index.ts';
import { fieldSql, fromClause, type Filter } from './plan.ts';
import { isCue, type Reading } from './reading.ts';

const OPERATORS = { over: '>', under: '<', atLeast: '>=', atMost: '<=', more: '>', fewer: '<' } as const;
type Comparison = keyof typeof OPERATORS;
const COMPARING = Object.keys(OPERATORS) as Comparison[];

function addFilter(
  { plan, catalog }: Reading,
  field: Field,
  test: (name: string) => string,
  ...others: Field[]
): Filter {
  const name = fieldSql(catalog, field);
  plan.filters.push({ sql: test(name), about: name, tables: [field, ...others].map(({ table }) => table) });
  return plan.filters.at(-1)!;
}

const isQuantity =
  ({ catalog }: Reading) =>
  (field: Field) =>
    isNumeric(field.column) && !isKey(catalog, field);
const isDated = ({ column }: Field) => isDate(column);

/** "order 1001", "invoice number 98". */
function readKeys(reading: Reading): void {
  for (const tag of reading.left.filter(({ number }) => Number.isInteger(number))) {
    const before = reading.near(tag, -1);
    if (!before || tag.first - before.last > 1 || !/^\d+$/.test(tag.text)) continue;
    const isLabel = /^(?:id|number|no|num)$/i.test(before.text);
    const owner = isLabel ? reading.near(before, -1) : before;
    const table = tableOf(owner);
    const numbered =
      table &&
      fieldsOf(table).find(
        ({ column }) =>
          columnKey(column).endsWith('number') &&
          Number(column.profile?.min) <= tag.number! &&
          tag.number! <= Number(column.profile?.max) &&
          column.profile?.unique,
      );
    const key = table && keyColumn(table);
    const field =
      numbered ?? (key ? { table: table!, column: key } : reading.field(owner, (one) => isKey(reading.catalog, one)));
    if (!field) continue;
    addFilter(
      reading,
      field,
      (name) => `${name} = ${isNumeric(field.column) ? tag.number : valueSql(tag.text, reading.catalog.dialect)}`,
    );
    reading.take(
      tag,
      isLabel && before,
      (!table || reading.left.some((one) => one !== owner && tableOf(one))) && owner,
    );
  }
}

/** The number or date that "over 100" is about, where no column is named: "orders over 100", "cheaper than 5". */
function impliedField(reading: Reading, cue: Tag): Field | undefined {
  const table = tableOf(reading.near(cue, -1)) ?? reading.subject;
  if (
    isCue(reading.near(cue, 2), 'stock') ||
    isCue(reading.near(cue, 3), 'stock') ||
    isCue(reading.near(cue, -1), 'stock')
  )
    return reading.trade.stock;
  if (table === reading.trade.orders) return reading.trade.orderAmount?.fields[0];
  return (
    table &&
    (priceOf(reading.catalog, table) ?? fieldsOf(table).find(({ column }) => columnKey(column).startsWith('amount')))
  );
}

function readComparison(reading: Reading, cue: Tag): void {
  const operator = OPERATORS[cue.cue as Comparison];
  const [before, next, after, further] = [-1, 1, 2, 3].map((places) => reading.near(cue, places));
  const column = (tag: Tag | undefined, fits = isQuantity(reading)) =>
    isCue(tag, 'stock') && fits !== isDated
      ? reading.trade.stock
      : tableOf(tag) || isCue(tag, 'count', 'sum', 'average')
        ? undefined
        : reading.field(tag, fits);
  if (next?.number !== undefined) {
    const owner = tableOf(after);
    if (owner && after!.first === next.last + 1) {
      reading.plan.having = `${operator} ${next.number}`;
      reading.plan.measures.push({ sql: 'COUNT(*)', tables: [owner], countsRows: true });
      return reading.take(cue, next, after);
    }
    if (isCue(before, 'sales') || (isCue(before, 'sum') && !before!.fields.length)) {
      reading.plan.having = `${operator} ${next.number}`;
      return reading.take(cue, next);
    }
    const named = [after?.first === next.last + 1 ? after : undefined, before].find((tag) => column(tag));
    const field = column(named) ?? impliedField(reading, cue);
    if (!field) return;
    addFilter(reading, field, (name) => `${amountOf(field).sql(() => name)} ${operator} ${next.number}`);
    return reading.take(
      cue,
      next,
      named,
      isCue(before, 'worth') && before,
      ...[after, further].filter((tag) => isCue(tag, 'stock', 'units')),
    );
  }
  const [leftTag, rightTag, than] = isCue(after, 'than') ? [next, further, after] : [before, next];
  for (const fits of [isQuantity(reading), isDated]) {
    const [left, right] = [column(leftTag, fits), column(rightTag, fits)];
    if (!left || !right || left.column === right.column) continue;
    addFilter(reading, left, (name) => `${name} ${operator} ${fieldSql(reading.catalog, right)}`, right);
    return reading.take(cue, leftTag, rightTag, than);
  }
}

/** The cells that a value stands for: one, or all the names of one column that have its words. */
function chosenCells(reading: Reading, tag: Tag): Hit[][] {
  const [best, ...rest] = reading.grounding.optionsFor(tag);
  const isRival = ({ thing }: { thing: Hit[] }) => thing[0]!.column !== best!.thing[0]!.column;
  if (rest.some((option) => isRival(option) && best!.score - option.score < 0.2)) reading.guesses.push(tag.text);
  const cells = [best!, ...rest.filter((option) => !isRival(option))].map(({ thing }) => thing);
  if (tag.value!.how === 'part' && cells.length > 1) reading.guesses.push(tag.text);
  return tag.value!.how === 'same' && cells[0]!.length > 1 ? cells.slice(0, 1) : cells;
}

function readValues(reading: Reading): void {
  const { dialect } = reading.catalog;
  const lists = new Map<Hit['column'], { hit: Hit; values: string[]; negated: boolean }>();
  for (const tag of reading.left.filter(({ value }) => value && value.how !== 'other')) {
    const cells = chosenCells(reading, tag);
    const hit = cells[0]![0]!;
    const echoes = [reading.near(tag, -1), reading.near(tag, 1)].filter((one) => {
      const beside = one && (Math.abs(one.first - tag.first) <= 3 || one.first === tag.last + 1) && !one.cue;
      const namesOwner = tableOf(one) === hit.table && hit.table !== reading.subject;
      return (
        beside &&
        !isCue(reading.near(one, -1), 'each', 'by') &&
        (namesOwner || (!tableOf(one) && one.fields.some(({ thing }) => thing.column === hit.column)))
      );
    });
    reading.take(...echoes);
    const before = reading.near(tag, -1);
    const negated = isCue(before, 'not');
    // "Not" across a one-to-many join means "has none that", which a plain filter does not say.
    if (negated && pathTo(reading.catalog, [reading.subject ?? hit.table], hit.table)?.some(({ up }) => !up)) continue;
    reading.take(tag, negated && before, lists.has(hit.column) && isCue(before, 'or') && before);
    if (lists.has(hit.column) && !isCue(before, 'or')) reading.guesses.push(tag.text);
    if (cells[0]!.length > 1)
      for (const part of cells[0]!)
        addFilter(reading, part, (name) => `${name} ${negated ? '<>' : '='} ${valueSql(part.value, dialect)}`);
    else if (lists.has(hit.column)) lists.get(hit.column)!.values.push(...cells.map(([one]) => one!.value));
    else lists.set(hit.column, { hit, values: cells.map(([one]) => one!.value), negated });
  }
  for (const { hit, values, negated } of lists.values()) {
    const list = values.map((value) => valueSql(value, dialect)).join(', ');
    addFilter(reading, hit, (name) =>
      values.length > 1 ? `${name}${negated ? ' NOT' : ''} IN (${list})` : `${name} ${negated ? '<>' : '='} ${list}`,
    );
  }
}

/** The date column that the question names, or else the one that its subject goes by. */
export function readDate(reading: Reading): Field | undefined {
  const named = reading.left.find((tag) => !tag.cue && !tableOf(tag) && tag.fields.some(({ thing }) => isDated(thing)));
  const subject = reading.grounding.isAboutSelling ? reading.trade.orders : reading.subject;
  const field = reading.field(named, isDated) ?? (subject && mainDate(reading.catalog, subject));
  reading.take(named);
  return field;
}

function readPeriod(reading: Reading): Field | undefined {
  const [tag, another] = reading.left.filter(({ period }) => period);
  const field = tag && !another && readDate(reading);
  const date = field && dateSql(fieldSql(reading.catalog, field), field.column, reading.catalog.dialect);
  if (!field || !date) return undefined;
  addFilter(reading, field, () => periodSql(date, tag.period!, reading.catalog.dialect));
  reading.take(tag);
  return field;
}

/** "never ordered", "with no refunds": the subject's rows that no row of another table refers to. */
function readAbsence(reading: Reading, not: Tag, partner: Table): boolean {
  const { catalog, plan } = reading;
  const subject = reading.left.slice(0, reading.left.indexOf(not)).map(tableOf).find(Boolean);
  const [link] = (subject && pathTo(catalog, [subject], partner)) ?? [];
  if (!link || link.pairs.length > 1) return false;
  const [own, theirs] = [link.from, link.to].map((table, side) =>
    fieldsOf(table).find(({ column }) => column.name === link.pairs[0]![side])!,
  );
  const inner = plan.filters.filter(({ tables }) => !tables.includes(subject!));
  const from = fromClause(catalog, [link.to, partner, ...inner.flatMap(({ tables }) => tables)]);
  if (!from || from.links.some(({ to }) => to === subject)) return false;
  const where = [`${fieldSql(catalog, theirs!)} IS NOT NULL`, ...inner.map(({ sql }) => sql)].join(' AND ');
  plan.filters = plan.filters.filter((filter) => !inner.includes(filter));
  addFilter(
    reading,
    own!,
    (name) => `${name} NOT IN (SELECT ${fieldSql(catalog, theirs!)} FROM ${from.sql} WHERE ${where})`,
  );
  return true;
}

function readNegation(reading: Reading, not: Tag): void {
  const { orders, lines, products } = reading.trade;
  const next = reading.near(not, 1);
  const subject = reading.left.map(tableOf).find(Boolean);
  const partner = isCue(next, 'sold', 'bought', 'sales') ? (subject === products ? lines : orders) : tableOf(next);
  if (partner && partner !== subject) {
    if (readAbsence(reading, not, partner))
      reading.take(not, next, tableOf(reading.near(next!, 1)) === orders && reading.near(next!, 1));
    return;
  }
  const field = reading.field(next, ({ column }) => !!column.profile?.nulls || yesValue(column) !== undefined);
  if (!field) return;
  const yes = yesValue(field.column);
  const hasBlanks = field.column.profile?.min === '';
  if (yes === undefined && isNumeric(field.column) && field.column.profile?.min === 0) reading.guesses.push(next!.text);
  addFilter(reading, field, (name) => {
    if (yes !== undefined) return `${name} <> ${valueSql(yes, reading.catalog.dialect)}`;
    return hasBlanks ? `(${name} IS NULL OR ${name} = '')` : `${name} IS NULL`;
  });
  reading.take(not, next);
}

/** A yes-or-no column, or a past event, said as an adjective: "discontinued products", "shipped orders". */
function readStates(reading: Reading): void {
  for (const tag of reading.left.filter(
    (one) => !one.cue && !tableOf(one) && !isCue(reading.near(one, -1), 'each', 'by'),
  )) {
    const flag = reading.field(tag, ({ column }) => yesValue(column) !== undefined && !isDate(column));
    if (!flag || isKey(reading.catalog, flag)) continue;
    addFilter(reading, flag, (name) => `${name} = ${valueSql(yesValue(flag.column)!, reading.catalog.dialect)}`);
    reading.take(tag);
  }
  const [empty, stock] = [reading.cue('noStock'), reading.trade.stock];
  if (!empty || !stock) return;
  addFilter(reading, stock, (name) => `${name} <= 0`);
  reading.take(empty);
}

/** Reads every condition on rows. Returns the date that a period was put on. */
export function readFilters(reading: Reading): Field | undefined {
  readKeys(reading);
  for (const cue of reading.left.filter((tag) => isCue(tag, ...COMPARING))) readComparison(reading, cue);
  readValues(reading);
  const date = readPeriod(reading);
  for (const not of reading.left.filter((tag) => isCue(tag, 'not'))) readNegation(reading, not);
  readStates(reading);
  return date;
}
