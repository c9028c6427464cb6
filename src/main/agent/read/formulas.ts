import type { Definition } from '../../../shared/knowledge.ts';
import { columnKey, fieldsOf, roleOf, type Field } from '../../sql/fields.ts';

import { amountOf, costOf, priceOf, type Amount } from '../ground/trade.ts';
import { readUsualDays } from './durations.ts';
import { foldedAmount, type Measure } from './plan.ts';
import { planOf } from './plan-of.ts';
import type { Reading } from './reading.ts';

/** A glossary term's own query, where it is one plain aggregate that other conditions can be added to. */
export function definedMeasure({ catalog }: Reading, { sql }: Definition): Measure | undefined {
  const plan = sql ? planOf(catalog, sql) : undefined;
  const [measure, another] = plan?.measures ?? [];
  if (!plan || !measure || another || plan.groups.length || plan.keepsAll) return undefined;
  return {
    ...measure,
    tables: [...measure.tables, ...plan.filters.flatMap(({ tables }) => tables), ...plan.joined],
    where: plan.filters.map((filter) => filter.sql).join(' AND '),
  };
}

function readStockWorth(reading: Reading): Measure | undefined {
  const { stock, products } = reading.trade;
  if (!stock || !reading.cue('stock') || !(reading.cue('worth') || /\bcost us\b/i.test(reading.grounding.question)))
    return undefined;
  const isPrice = ({ column }: Field) => roleOf(column) === 'unit-price' || /cost/i.test(column.name);
  const named = reading.left.find((tag) => !tag.cue && tag.fields.some(({ thing }) => isPrice(thing)));
  const nearStock = named && reading.grounding.fieldsFor(named, isPrice, [stock.table])[0]?.thing;
  const find = /\b(?:at cost|cost price|we paid|cost us)\b/i.test(reading.grounding.question) ? costOf : undefined;
  const priced = (of: typeof priceOf) =>
    of(reading.catalog, stock.table) ?? (products && of(reading.catalog, products));
  const price = find ? priced(find) : (nearStock ?? priced(priceOf));
  if (!price) return undefined;
  reading.take(named);
  reading.takeCues('stock', 'worth', 'sum', 'sold', 'units');
  return foldedAmount(reading.catalog, 'SUM', {
    table: stock.table,
    fields: [price],
    sql: (name) => `${name(stock)} * ${amountOf(price).sql(name)}`,
  });
}

/** A line's own profit, or what it sold for less what it cost to buy. */
function profitOf({ catalog, trade: { lineAmount, units, products } }: Reading): Amount | undefined {
  if (!lineAmount) return undefined;
  const own = fieldsOf(lineAmount.table).find(({ column }) => columnKey(column) === 'profit');
  const cost = units && (costOf(catalog, units.table) ?? (products && costOf(catalog, products)));
  const whole = fieldsOf(lineAmount.table).find(({ column }) =>
    /^(?:total cost|line cost|cost total|cog)$/.test(columnKey(column)),
  );
  if (!own && whole) return { ...lineAmount, sql: (name) => `${lineAmount.sql(name)} - ${name(whole)}` };
  if (own || !cost) return own && amountOf(own);
  return {
    table: units.table,
    fields: [...lineAmount.fields, cost],
    sql: (name) => `${lineAmount.sql(name)} - ${name(units)} * ${amountOf(cost).sql(name)}`,
  };
}

function readProfit(reading: Reading): Measure | undefined {
  const { catalog, trade, grounding } = reading;
  const cue = reading.cue('profit', 'margin');
  const profit =
    cue && !reading.cue('average') && (grounding.isAboutSelling || !grounding.subjects.length) && profitOf(reading);
  if (!profit || cue.fields.some(({ strength, thing }) => strength === 1 && thing.table !== profit.table))
    return undefined;
  reading.takeCues('profit', 'margin', 'sum', 'sales');
  const measure = foldedAmount(catalog, 'SUM', profit);
  const sales = foldedAmount(catalog, 'SUM', trade.lineAmount!);
  return cue.cue === 'margin'
    ? { sql: `100.0 * ${measure.sql} / ${sales.sql}`, tables: [...measure.tables, ...sales.tables] }
    : measure;
}

/** A figure that is worked out from several columns. */
export const readFormula = (reading: Reading): Measure | undefined =>
  readUsualDays(reading) ?? readStockWorth(reading) ?? readProfit(reading);
