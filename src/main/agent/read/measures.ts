import type { Table } from '../../../shared/catalog.ts';
import type { Definition } from '../../../shared/knowledge.ts';
import { isDate, isKey, isNumeric, keyColumn, roleOf, type Field } from '../../sql/fields.ts';
import { pathTo } from '../../sql/join-graph.ts';
import { identifier } from '../../sql/mend/attach.ts';
import { columnsIn, referenceOf, sqlOf, tablesOf, topScope } from '../../sql/scope.ts';
import { dateSql, daysBetweenSql } from '../../sql/spelling.ts';
import { aggregatesIn, as, bare, parseQuery } from '../../sql/tree.ts';
import { tableOf } from '../ground/ground.ts';
import type { Tag } from '../ground/tags.ts';
import { amountOf, mainDate, priceOf, type Amount } from '../ground/trade.ts';
import { fieldSql, type Measure } from './plan.ts';
import { isCue, type Reading } from './reading.ts';

const FUNCTIONS = { sum: 'SUM', count: 'SUM', average: 'AVG', most: 'MAX', least: 'MIN' } as const;
type Folding = keyof typeof FUNCTIONS;

function folded({ catalog }: Reading, fold: string, amount: Amount): Measure {
  return {
    sql: `${fold}(${amount.sql((field) => fieldSql(catalog, field))})`,
    tables: [amount.table, ...amount.fields.map(({ table }) => table)],
  };
}

export const countOf = (table: Table): Measure => ({ sql: 'COUNT(*)', tables: [table], countsRows: true });

/** Takings come from the orders' own totals, unless the question divides orders by what is in them. */
export function salesAmount({ trade, plan, catalog, grounding }: Reading): Amount | undefined {
  const { orders, orderAmount, lineAmount } = trade;
  const used = [...plan.filters, ...plan.groups, ...(plan.share ? [plan.share] : [])].flatMap(({ tables }) => tables);
  const dividesOrders =
    orders && used.some((table) => pathTo(catalog, [orders], table)?.some(({ to }) => to === trade.lines));
  const wholeOrders = orders && grounding.namesTable(orders) && /\b(?:contain|includ|with)/i.test(grounding.question);
  return dividesOrders && !wholeOrders ? lineAmount : (orderAmount ?? lineAmount);
}

function salesMeasure(reading: Reading, fold: string): Measure | undefined {
  const amount = salesAmount(reading);
  const { orders } = reading.trade;
  if (!amount || fold === 'SUM' || amount.table === orders) return amount && folded(reading, fold, amount);
  const key = orders && keyColumn(orders);
  if (fold !== 'AVG' || !key) return undefined;
  const { sql, tables } = folded(reading, 'SUM', amount);
  return {
    sql: `1.0 * ${sql} / COUNT(DISTINCT ${fieldSql(reading.catalog, { table: orders, column: key })})`,
    tables: [...tables, orders],
  };
}

export const unitsMeasure = (reading: Reading): Measure | undefined =>
  reading.trade.units && folded(reading, 'SUM', amountOf(reading.trade.units));

/** A glossary term's own query, where it is one plain aggregate that other conditions can be added to. */
function definedMeasure({ catalog }: Reading, { sql }: Definition): Measure | undefined {
  const root = sql ? parseQuery(sql, catalog.dialect) : undefined;
  const query = root && { root, catalog };
  const scope = query && topScope(query);
  if (
    !scope ||
    scope.select.group_by ||
    scope.select.expressions.length > 1 ||
    !aggregatesIn(scope.select.expressions).length
  )
    return undefined;
  if (
    scope.relations.some(({ table, join }) => !table || join?.kind === 'Left') ||
    JSON.stringify(scope.select.expressions).includes('"select"')
  )
    return undefined;
  const references = columnsIn([scope.select.expressions, scope.select.where_clause]).map(
    (node) => [node, referenceOf(scope, node)] as const,
  );
  for (const [node, reference] of references)
    if (reference) as(node, 'column')!.table = identifier(query, reference.table.path.at(-1)!);
  const where = scope.select.where_clause?.this;
  return {
    sql: sqlOf(query, bare(scope.select.expressions[0]!)),
    tables: tablesOf(scope),
    where: where && `(${sqlOf(query, where)})`,
  };
}

/** "How many days between ordering and shipping". One named date is counted from the table's main one. */
function readDays(reading: Reading): Measure | undefined {
  const cue = reading.cue('days');
  const tags = reading.left.filter(
    (tag) => !tag.cue && !tableOf(tag) && tag.fields.some(({ thing }) => isDate(thing.column)),
  );
  if (!cue || !tags.length || !reading.cue('average')) return undefined;
  const dates = tags.map((tag) => reading.field(tag, ({ column }) => isDate(column))!);
  const [start, end] = dates.length > 1 ? dates : [mainDate(reading.catalog, dates[0]!.table), dates[0]];
  const [earlier, later] = [start, end].map(
    (field) => field && dateSql(fieldSql(reading.catalog, field), field.column, reading.catalog.dialect),
  );
  if (!earlier || !later || earlier === later) return undefined;
  reading.take(cue, ...tags, ...reading.left.filter((tag) => /^takes?$/i.test(tag.text)));
  reading.takeCues('average', 'between', 'bought');
  return { sql: `AVG(${daysBetweenSql(earlier, later, reading.catalog.dialect)})`, tables: [end!.table, start!.table] };
}

function readStockWorth(reading: Reading): Measure | undefined {
  const { stock, products } = reading.trade;
  if (!stock || !reading.cue('stock') || !reading.cue('worth')) return undefined;
  const isPrice = ({ column }: Field) => roleOf(column) === 'unit-price' || /cost/i.test(column.name);
  const named = reading.left.find((tag) => !tag.cue && tag.fields.some(({ thing }) => isPrice(thing)));
  const nearStock = named && reading.grounding.fieldsFor(named, isPrice, [stock.table])[0]?.thing;
  const price = nearStock ?? priceOf(reading.catalog, stock.table) ?? (products && priceOf(reading.catalog, products));
  if (!price) return undefined;
  reading.take(named);
  reading.takeCues('stock', 'worth', 'sum', 'sold');
  return folded(reading, 'SUM', {
    table: stock.table,
    fields: [price],
    sql: (name) => `${name(stock)} * ${amountOf(price).sql(name)}`,
  });
}

/** What "how many X" counts: units where X is sold, rows where it is a table, different values where it is a column. */
export function readCounted(reading: Reading, operand: Tag | undefined): Measure | undefined {
  const { products, lines, stock, orders } = reading.trade;
  const table = reading.table(operand);
  const isGoods = !table || table === products || table === lines;
  const distinct = reading.grounding.has('distinct');
  if (isGoods && !distinct && stock && reading.cue('stock') && (!table || isCue(operand, 'units'))) {
    reading.takeCues('stock', 'units');
    return folded(reading, 'SUM', amountOf(stock));
  }
  const moved = reading.cue('sold', 'bought') ?? (isCue(operand, 'units') ? operand : undefined);
  if (isGoods && !distinct && moved && reading.trade.units) {
    reading.take(table && operand);
    reading.takeCues('sold', 'bought', 'units');
    return unitsMeasure(reading);
  }
  const rows = table ?? (isCue(operand, 'sales') ? orders : undefined);
  const field = rows ? undefined : operand?.cue ? undefined : reading.field(operand);
  if (rows || field) reading.take(operand);
  if (!field) return rows && countOf(rows);
  if (isNumeric(field.column) && !isKey(reading.catalog, field) && !distinct)
    return folded(reading, 'SUM', amountOf(field));
  return { sql: `COUNT(DISTINCT ${fieldSql(reading.catalog, field)})`, tables: [field.table] };
}

/** The figure that a tag names, folded in the given way. */
export function readFigure(reading: Reading, fold: string, operand: Tag | undefined): Measure | undefined {
  if (!operand) return undefined;
  const { orders, lineAmount } = reading.trade;
  const isQuantity = (field: Field) => isNumeric(field.column) && !isKey(reading.catalog, field);
  if (operand.definition) {
    const measure = definedMeasure(reading, operand.definition);
    const refolded = fold === 'SUM' || measure?.sql.startsWith(fold) ? measure : undefined;
    if (refolded) reading.take(operand);
    return refolded;
  }
  const after = reading.near(operand, 1);
  if (
    tableOf(operand) &&
    after?.first === operand.last + 1 &&
    !after.cue &&
    after.fields.some(({ thing }) => isQuantity(thing))
  )
    return readFigure(reading, fold, after);
  if (isCue(operand, 'units', 'sold') && fold === 'SUM' && !/how much/i.test(reading.grounding.question))
    return readCounted(reading, operand);
  const ownColumn = operand.fields.some(
    ({ thing, strength }) => strength === 1 && isQuantity(thing) && !isCue(operand, 'sum'),
  );
  if (!ownColumn && (isCue(operand, 'sales', 'worth', 'sold') || (orders && tableOf(operand) === orders))) {
    const measure = salesMeasure(reading, fold);
    if (!measure) return undefined;
    const discount = reading.left.find((tag) =>
      tag.fields.some(({ thing }) => thing.column === lineAmount?.fields[2]?.column),
    );
    const after = discount && reading.near(discount, -1);
    if (/^after$/i.test(after?.text ?? '')) reading.take(after, discount);
    reading.take(operand, ...reading.left.filter((tag) => /^(?:total|amount|size)$/i.test(tag.text)));
    reading.takeCues('sales', 'worth', 'sold');
    return measure;
  }
  const field = isCue(operand, 'stock')
    ? reading.trade.stock
    : tableOf(operand) && !ownColumn
      ? undefined
      : reading.field(operand, isQuantity);
  if (!field) return undefined;
  reading.take(operand);
  return folded(reading, fold, amountOf(field));
}

/** The tags that a folding word may be about: what follows it, past any more such words ("average and maximum age"). */
function operandOf(reading: Reading, cue: Tag): Tag | undefined {
  return reading.left
    .slice(reading.left.indexOf(cue) + 1)
    .find((tag) => !isCue(tag, 'sum', 'average', 'most', 'least', 'distinct'));
}

export function readMeasures(reading: Reading): void {
  const { measures } = reading.plan;
  const special = readDays(reading) ?? readStockWorth(reading);
  if (special) measures.push(special);
  const cues = reading.left.filter((tag) => isCue(tag, ...(Object.keys(FUNCTIONS) as Folding[])));
  for (const [cue, operand] of cues.map((one) => [one, operandOf(reading, one)] as const)) {
    const fold = FUNCTIONS[cue.cue as Folding];
    const isLooseSum = isCue(cue, 'sum') && !operand;
    const counted =
      isCue(cue, 'count') ||
      (isCue(cue, 'sum') &&
        /^totals?$/i.test(cue.text) &&
        operand?.text.endsWith('s') &&
        tableOf(operand) &&
        !operand!.cue &&
        !reading.cue('worth'));
    const later = () =>
      [operand, ...reading.left.filter((tag) => tag.first > cue.first && isCue(tag, 'sales', 'worth'))].reduce<
        Measure | undefined
      >((found, tag) => found ?? readFigure(reading, fold, tag), undefined);
    const measure = counted ? readCounted(reading, operand ?? reading.near(cue, -1)) : later();
    if (measure) measures.push(measure);
    if (measure || (isLooseSum && (measures.length || reading.cue('sales')))) reading.take(cue);
  }
  for (const tag of reading.left.filter(
    (one) => one.definition || isCue(one, 'sales', 'worth', 'units') || /\s/.test(isCue(one, 'sold') ? one.text : ''),
  )) {
    const measure = reading.left.includes(tag) && readFigure(reading, 'SUM', tag);
    if (measure) measures.push(measure);
  }
}
