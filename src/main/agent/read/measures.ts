import {
  columnKey,
  findColumn,
  isKey,
  isNumeric,
  labelColumns,
  roleOf,
  tableKey,
  type Field,
} from '../../sql/fields.ts';
import { pathTo } from '../../sql/join-graph.ts';
import { isPlural } from '../../sql/words.ts';
import { LIKELY } from '../ground/lexicon.ts';
import { tableOf, type Tag } from '../ground/tags.ts';
import { amountOf, identityOf, totalOf, type Amount } from '../ground/trade.ts';
import { definedMeasure, readFormula } from './formulas.ts';
import { readDate } from './periods.ts';
import { countOf, fieldSql, foldedAmount, type Measure } from './plan.ts';
import { isCue, type Reading } from './reading.ts';

export const FUNCTIONS = { sum: 'SUM', count: 'SUM', average: 'AVG', most: 'MAX', least: 'MIN' } as const;
type Folding = keyof typeof FUNCTIONS;

/** Whether the question divides orders by what is in them. */
function dividesOrders({ trade: { orders, lines, products }, plan, catalog, grounding }: Reading): boolean {
  const used = [...plan.filters, ...plan.groups, ...(plan.share ? [plan.share] : [])].flatMap(({ tables }) => tables);
  if (!orders || (grounding.namesTable(orders) && /\b(?:contain|includ|with|that ha[dv])/i.test(grounding.question)))
    return false;
  return used.some(
    (table) => (lines && table === products) || pathTo(catalog, [orders], table)?.some(({ to }) => to === lines),
  );
}

/** Takings come from the orders' own totals, unless the orders are divided. */
function salesAmount(reading: Reading): Amount | undefined {
  const { trade, ledger, isAboutPaying } = reading;
  if (ledger || (isAboutPaying && trade.payments)) return ledger ?? trade.payments;
  // What the shop spent is never what it took.
  if (/\b(?:we|i) spen[dt]\b|\b(?:billed|invoiced) us\b/i.test(reading.grounding.question)) return undefined;
  return dividesOrders(reading) ? trade.lineAmount : (trade.orderAmount ?? trade.lineAmount);
}

/** A line's share of an order's figure, where lines have one of the same name and the orders are divided. */
function lineShareOf(reading: Reading, field: Field): Field {
  const { orders, lines } = reading.trade;
  const column = field.table === orders && lines && dividesOrders(reading) && findColumn(lines, field.column.name);
  return column ? { table: lines, column } : field;
}

export function salesMeasure(reading: Reading, fold: string): Measure | undefined {
  const { catalog, trade } = reading;
  const amount = salesAmount(reading);
  const isOfLines = amount && amount.table === trade.lines && (trade.lines !== trade.orders || trade.orderKey);
  if (!amount || fold === 'SUM' || !isOfLines) return amount && foldedAmount(catalog, fold, amount);
  const key = trade.orders && identityOf(catalog, trade.orders);
  if (fold !== 'AVG' || !key) return undefined;
  const { sql, tables } = foldedAmount(catalog, 'SUM', amount);
  return { sql: `1.0 * ${sql} / COUNT(DISTINCT ${fieldSql(catalog, key)})`, tables: [...tables, key.table] };
}

export function unitsMeasure({ catalog, trade: { units, lines, orders } }: Reading): Measure | undefined {
  const rows = lines ?? orders;
  return units ? foldedAmount(catalog, 'SUM', amountOf(units)) : rows && { sql: 'COUNT(*)', tables: [rows] };
}

/** What "how many X" counts: units where X is sold, rows where it is a table, different values where it is a column. */
export function readCounted(reading: Reading, operand: Tag | undefined): Measure | undefined {
  const { products, lines, stock, orders } = reading.trade;
  const table = reading.table(operand);
  const head = table && !isPlural(operand!.text) && reading.near(operand!, 1);
  // "Customer invoices" are invoices.
  if (head && head.first === operand!.last + 1 && !head.cue && tableOf(head) && isPlural(head.text))
    return readCounted(reading, head);
  const isGoods = !table || table === products || (table === lines && lines !== orders);
  const distinct = reading.grounding.has('distinct');
  const isHeld =
    reading.cue('stock') ??
    (isCue(operand, 'units') && /\bwe (?:have|hold)\b(?! sold)|\bleft\b/i.test(reading.grounding.question));
  if (
    isGoods &&
    !distinct &&
    stock &&
    isHeld &&
    !reading.cue('sold') &&
    (!table || isCue(operand, 'units') || !reading.grounding.tags.includes(operand!))
  ) {
    reading.take(table && operand);
    reading.takeCues('stock', 'units');
    return foldedAmount(reading.catalog, 'SUM', amountOf(stock));
  }
  const inOrders =
    reading.plan.filters.some(({ isKey: isOne, tables }) => isOne && tables[0] === orders) ||
    reading.plan.per?.tables[0] === orders;
  const isUnits =
    isCue(operand, 'units') || (inOrders && table && table === products && !/^products$/i.test(operand!.text));
  const moved = reading.cue('sold', 'bought') ?? isUnits;
  if (isGoods && !distinct && moved && lines) {
    reading.take(table && operand);
    reading.takeCues('sold', 'bought', 'units');
    return unitsMeasure(reading);
  }
  const copies = isCue(operand, 'units')
    ? reading.catalog.tables.find((one) => tableKey(one) === 'inventory')
    : undefined;
  const rows = table ?? copies ?? (isCue(operand, 'sales') ? orders : undefined);
  const field = rows ? undefined : operand?.cue && !isCue(operand, 'hour', 'days') ? undefined : reading.field(operand);
  // "Models" are not counted in `model_year`.
  if (
    field &&
    isNumeric(field.column) &&
    !isKey(reading.catalog, field) &&
    /\b(?:year|rank)$/.test(columnKey(field.column)) &&
    !operand!.fields.some(({ strength }) => strength >= LIKELY)
  )
    return undefined;
  if (rows || field) reading.take(operand);
  if (!field) return rows && countOf(rows);
  if (isNumeric(field.column) && !isKey(reading.catalog, field) && !distinct)
    return foldedAmount(reading.catalog, 'SUM', amountOf(field));
  return { sql: `COUNT(DISTINCT ${fieldSql(reading.catalog, field)})`, tables: [field.table] };
}

/** The figure that a tag names, folded in the given way. */
export function readFigure(reading: Reading, fold: string, operand: Tag | undefined): Measure | undefined {
  if (!operand) return undefined;
  const { orders, lineAmount, gross } = reading.trade;
  const { isQuantity } = reading;
  if (operand.definition) {
    const measure = definedMeasure(reading, operand.definition);
    const refolded = fold === 'SUM' || measure?.sql.startsWith(fold) ? measure : undefined;
    if (refolded) reading.take(operand);
    return refolded;
  }
  const after = reading.near(operand, 1);
  if (
    (tableOf(operand) || isCue(operand, 'sales')) &&
    after?.first === operand.last + 1 &&
    !after.cue &&
    after.fields.some(({ thing }) => isQuantity(thing))
  ) {
    if (operand.cue) reading.take(operand);
    return readFigure(reading, fold, after);
  }
  if (isCue(operand, 'units', 'sold') && fold === 'SUM' && !/how much/i.test(reading.grounding.question))
    return readCounted(reading, operand);
  const ownColumn = operand.fields.some(
    ({ thing, strength }) =>
      (strength === 1 ||
        (strength >= LIKELY && isCue(operand, 'worth') && thing.table === tableOf(after) && thing.table !== orders)) &&
      isQuantity(thing) &&
      !isCue(operand, 'sum'),
  );
  if (!ownColumn && (isCue(operand, 'sales', 'worth', 'sold') || (orders && tableOf(operand) === orders))) {
    const measure = salesMeasure(reading, fold);
    if (!measure) return undefined;
    const discount = reading.left.find((tag) =>
      tag.fields.some(({ thing }) => thing.column === lineAmount?.fields[2]?.column),
    );
    const after = discount && reading.near(discount, -1);
    const net = reading.grounding.tags.find(({ text }) => /^net$/i.test(text));
    if (net && discount) reading.explain(net, discount);
    const isGross = /^before$/i.test(after?.text ?? '') && fold === 'SUM' && gross;
    if (isGross || /^after$/i.test(after?.text ?? '')) reading.take(after, discount);
    reading.take(operand, ...reading.left.filter((tag) => /^(?:total|amount|size)$/i.test(tag.text)));
    const another = reading.left.find(
      (tag) => isCue(tag, 'sales') && /\band\b/.test(reading.grounding.wordsBefore(tag)),
    );
    if (another) reading.guesses.push(another.text);
    reading.takeCues('sales', 'worth');
    reading.take(...reading.left.filter((tag) => isCue(tag, 'sold') && !/\s/.test(tag.text)));
    return isGross ? foldedAmount(reading.catalog, fold, gross) : measure;
  }
  const table = ownColumn ? undefined : tableOf(operand);
  const field = isCue(operand, 'stock')
    ? reading.trade.stock
    : table
      ? totalOf(reading.catalog, table)?.fields[0]
      : reading.field(operand, isQuantity);
  if (!field) return undefined;
  reading.take(operand);
  // A discount may be a rate, so what was given away is the difference that it made.
  const isDiscount = gross && fold === 'SUM' && field.column === lineAmount!.fields[2]!.column;
  const given: Amount | undefined = isDiscount
    ? { ...lineAmount!, sql: (name) => `${gross.sql(name)} - (${lineAmount!.sql(name)})` }
    : undefined;
  return foldedAmount(reading.catalog, fold, given ?? amountOf(lineShareOf(reading, field)));
}

/** The tags that a folding word may be about: what follows it, past any more such words ("average and maximum age"). */
function operandOf(reading: Reading, cue: Tag): Tag | undefined {
  return reading.left
    .slice(reading.left.indexOf(cue) + 1)
    .find((tag) => !isCue(tag, 'sum', 'average', 'most', 'least', 'distinct'));
}

/** "Total customers" is their number, while "total payments" and "the total of orders" are amounts. */
function isHeadCount(reading: Reading, cue: Tag, operand: Tag | undefined): boolean {
  const table = operand?.cue ? undefined : tableOf(operand);
  if (!table || !/^totals?$/i.test(cue.text) || !isPlural(operand!.text) || reading.cue('worth')) return false;
  const isOrders = table === reading.trade.orders;
  return isOrders ? operand!.first === cue.last + 1 : !totalOf(reading.catalog, table);
}

/** "How much" with no figure after it: the amounts of the rows that it is about. */
function readUnnamed(reading: Reading, fold: string): Measure | undefined {
  if (reading.cue('sales', 'worth', 'units', 'sold')) return undefined;
  const named = reading.left.find((tag) => tableOf(tag) && totalOf(reading.catalog, tableOf(tag)));
  if (named) return readFigure(reading, fold, named);
  return reading.isAboutPaying ? salesMeasure(reading, fold) : undefined;
}

/** "When did she last buy": a date's highest or lowest value. */
function readWhen(reading: Reading): Measure | undefined {
  const asksDate = reading.cue('when') ?? reading.left.find(({ text, fields }) => /date$/i.test(text) && fields.length);
  const end = asksDate && reading.cue('latest', 'earliest');
  const date = end && readDate(reading);
  if (!date) return undefined;
  reading.takeCues('when', 'latest', 'earliest');
  return { sql: `${isCue(end, 'latest') ? 'MAX' : 'MIN'}(${date.sql})`, tables: [date.table] };
}

function readBasket(reading: Reading): Measure | undefined {
  const measure = reading.cue('basket') && salesMeasure(reading, 'AVG');
  if (measure) reading.takeCues('basket', 'average', 'sum', 'sales');
  return measure;
}

/** Amounts that are named without a word for adding them: "tips in December", "payments by method", "orders by status". */
function readBare(reading: Reading): Measure[] {
  const { catalog, plan, trade } = reading;
  const [tag, ...rest] = reading.left;
  const another = rest.find((one) => !tag!.fields.some(({ thing }) => thing.table === tableOf(one)));
  const table = tableOf(tag);
  const isSplit = plan.groups.length > 0 || !!plan.per || !!plan.share;
  // A list of amounts with nothing to tell them apart answers no question.
  const isUnnamed =
    !plan.filters.some(({ isKey: isOne }) => isOne) &&
    tag?.fields.some(({ thing }) => thing.table === trade.orders || !labelColumns(thing.table).length);
  const asksList = /\b(?:list|which|what are|names?)\b/i.test(reading.grounding.question);
  if (!tag || another || !(isSplit || (!table && !asksList && (reading.date || isUnnamed)))) return [];
  if (!table) {
    const field = reading.field(tag, ({ column }) => roleOf(column) === 'amount' || roleOf(column) === 'quantity');
    return [field && readFigure(reading, 'SUM', tag)].flatMap((one) => one ?? []);
  }
  if (!(isPlural(tag.text) || plan.groups.some(({ isTime }) => isTime)) || asksList) return [];
  const total = (table === trade.orders && !/sales$/i.test(tag.text)) || plan.per ? undefined : totalOf(catalog, table);
  return [total && foldedAmount(catalog, 'SUM', total), readCounted(reading, tag)].flatMap((one) => one ?? []);
}

export function readMeasures(reading: Reading): void {
  const { measures } = reading.plan;
  const special = readFormula(reading) ?? readWhen(reading) ?? readBasket(reading);
  if (special) measures.push(special);
  const cues = reading.left.filter((tag) => isCue(tag, ...(Object.keys(FUNCTIONS) as Folding[])));
  for (const [cue, operand] of cues.map((one) => [one, operandOf(reading, one)] as const)) {
    const fold = FUNCTIONS[cue.cue as Folding];
    const isEcho = isCue(cue, 'sum') && !operand && !/^how much$/i.test(cue.text);
    const later = () =>
      [operand, ...reading.left.filter((tag) => tag.first > cue.first && isCue(tag, 'sales', 'worth'))].reduce<
        Measure | undefined
      >((found, tag) => found ?? readFigure(reading, fold, tag), undefined);
    const measure =
      isCue(cue, 'count') || isHeadCount(reading, cue, operand)
        ? readCounted(reading, operand ?? reading.near(cue, -1))
        : (later() ?? (isEcho && measures.length ? undefined : readUnnamed(reading, fold)));
    if (measure) measures.push(measure);
    if (measure || (isEcho && measures.length) || (isCue(cue, 'sum') && !operand && reading.cue('sales')))
      reading.take(cue);
  }
  const isFigure = (tag: Tag) =>
    tag.definition ||
    isCue(tag, 'sales', 'profit', 'worth', 'units') ||
    (isCue(tag, 'stock') && reading.plan.groups.length > 0) ||
    (isCue(tag, 'sold') && (/\s/.test(tag.text) || reading.plan.having));
  for (const tag of reading.left.filter(isFigure)) {
    const measure = reading.left.includes(tag) && readFigure(reading, 'SUM', tag);
    if (measure) measures.push(measure);
  }
  if (!measures.length) measures.push(...readBare(reading));
  else
    reading.take(
      ...reading.left.filter(({ text }) => /^(?:altogether|in total|combined|overall|added up)$/i.test(text)),
    );
}
