import type { Catalog, Column, Table } from '../../../shared/catalog.ts';
import {
  columnKey,
  fieldsOf,
  isBookkeeping,
  isDate,
  isKey,
  isNumeric,
  keyColumn,
  labelColumns,
  perObject,
  roleOf,
  tableKey,
  type Field,
} from '../../sql/fields.ts';
import { isAncestor, parentLinks } from '../../sql/join-graph.ts';
import { holdsPeople } from './value-index.ts';

/** A figure that each row of a table has. `sql` writes it, given a way to name a column. */
export interface Amount {
  table: Table;
  fields: Field[];
  sql(name: (field: Field) => string): string;
}

/** Where a source keeps its selling, as far as its names, roles and keys tell. */
export interface Trade {
  orders?: Table;
  lines?: Table;
  products?: Table;
  customers?: Table;
  /** An order's own total. */
  orderAmount?: Amount;
  /** A line's total, or quantity × price less discount. */
  lineAmount?: Amount;
  /** A line's amount before its discount, where it has one. */
  gross?: Amount;
  /** What tells orders apart, where they have no table of their own and each of their lines repeats it. */
  orderKey?: Field;
  units?: Field;
  stock?: Field;
  /** Money received, where it is kept apart from the orders. */
  payments?: Amount;
}

/** The tables that questions are asked of. Views repeat their columns, and join to nothing. */
export const mainTables = perObject((catalog: Catalog): Table[] => {
  const tables = catalog.tables.filter((table) => table.kind === 'table' && !isBookkeeping(table));
  const filled = tables.filter((table) => table.rows !== 0);
  return filled.length ? filled : tables.length ? tables : catalog.tables;
});

const SELLING = /\b(?:order|invoice|sale|ticket|transaction|receipt|booking|bill|checkout|charge|payment)/;
const NOT_SELLING =
  /stock|inventor|purchase order|supplier|refund|return|recipe|ingredient|cart|wish|movement|deliver|shipment/;
const GOODS = /\b(?:product|variant|item|article|sku|equipment|service|book|film|dish)\b/;
const KINDS = /\b(?:category|type|group|line|class)$/;
const ORDER_KEY = /^(?:order|invoice|transaction|receipt|ticket|bill)(?: id| no| number| num| ref)?$/;
/** Best first. */
const TOTALS = [
  /^(?:grand |order |line |item |invoice |ticket |amount )?total(?: amount| price| due| paid| value)?$/,
  /^(?:net )?(?:sale|revenue)(?: amount)?$/,
  /^gross (?:sale|revenue)(?: amount)?$/,
  /^extended (?:price|amount)$|^(?:line |order |invoice |net |gross )?amount(?: paid| charged)?$|^payment (?:amount|value)$/,
  /^(?:line |price )?subtotal$/,
  /^(?!tax|vat|discount|shipping|refund|running|sub)\w+ total$/,
];

/** Payment providers keep whole cents beside a currency code in lower case. Yen and won have no cents. */
function inCents({ table, column }: Field): boolean {
  const codes = table.columns.find((one) => columnKey(one) === 'currency')?.profile?.samples ?? [];
  const isProviders = codes.length > 0 && codes.every((code) => /^(?!jpy|krw|vnd|clp)[a-z]{3}$/.test(String(code)));
  const isMoney = /\b(?:amount|total|subtotal|fee|tax|net)\b/.test(columnKey(column));
  return /\b(?:cent|pence)$/.test(columnKey(column)) || (isProviders && isMoney && column.type === 'integer');
}
const plainKey = (column: Column): string => columnKey(column).replace(/ (?:cent|pence|gbp|usd|eur)$/, '');
const numbers = (catalog: Catalog, table: Table): Field[] =>
  fieldsOf(table).filter((field) => isNumeric(field.column) && !isKey(catalog, field));

export const amountOf = (field: Field): Amount => ({
  table: field.table,
  fields: [field],
  sql: (name) => name(field) + (inCents(field) ? ' / 100.0' : ''),
});

/** The figure that each row of a table comes to, where it has one. */
export function totalOf(catalog: Catalog, table: Table | undefined): Amount | undefined {
  const fields = table ? numbers(catalog, table) : [];
  const total = TOTALS.flatMap((pattern) => fields.filter(({ column }) => pattern.test(plainKey(column))))[0];
  return total && amountOf(total);
}

const BUYING = /buy|cost|purchase|wholesale/;

/** What one unit of a thing cost the shop. */
export const costOf = (catalog: Catalog, table: Table): Field | undefined =>
  numbers(catalog, table).find(({ column }) =>
    /^(?:(?:unit|standard|item) )?cost(?: price| per item)?$|^(?:buy|buying|purchase|wholesale) price$/.test(
      plainKey(column),
    ),
  );

/** What a thing sells for, not what it was bought for. */
export function priceOf(catalog: Catalog, table: Table): Field | undefined {
  const prices = numbers(catalog, table).filter(({ column }) => roleOf(column) === 'unit-price');
  return (
    prices.find(({ column }) => !BUYING.test(columnKey(column)) && !/compare/.test(columnKey(column))) ?? prices[0]
  );
}

function computedAmount(catalog: Catalog, units: Field, products: Table | undefined, isNet = true): Amount | undefined {
  const price = priceOf(catalog, units.table) ?? (products && priceOf(catalog, products));
  if (!price) return undefined;
  const discount = numbers(catalog, units.table).find(
    ({ column }) => isNet && /\bdiscount\b/.test(columnKey(column)) && Number(column.profile?.max) > 0,
  );
  return {
    table: units.table,
    fields: [units, price, ...(discount ? [discount] : [])],
    sql(name) {
      const gross = `${name(units)} * ${amountOf(price).sql(name)}`;
      if (!discount) return gross;
      const off = discount.column.profile!.nulls ? `COALESCE(${name(discount)}, 0)` : name(discount);
      if (Number(discount.column.profile!.max) <= 1) return `${gross} * (1 - ${off})`;
      return roleOf(discount.column) === 'rate'
        ? `${gross} * (1 - ${off} / 100.0)`
        : `${gross} - ${amountOf(discount).sql(() => off)}`;
    },
  };
}

const largest = (tables: Table[]): Table | undefined => tables.toSorted((a, b) => (b.rows ?? 0) - (a.rows ?? 0))[0];

const sells = (table: Table): boolean => SELLING.test(tableKey(table));
const dated = (table: Table): boolean => table.columns.some(isDate);

/** Whether each of a table's rows is money that a customer owed on some day. */
function isTakings(catalog: Catalog, table: Table): boolean {
  const all = mainTables(catalog);
  const isBilled = () => all.some((one) => /customer|client/.test(tableKey(one)) && isAncestor(catalog, one, table));
  const isTotalled = !NOT_SELLING.test(tableKey(table)) && !!totalOf(catalog, table) && dated(table);
  return isTotalled && (sells(table) || all.length === 1 || isBilled());
}

export const tradeOf = perObject((catalog: Catalog): Trade => {
  const all = mainTables(catalog);
  const tables = all.filter((table) => !NOT_SELLING.test(tableKey(table)));
  const unitsIn = (table: Table) => numbers(catalog, table).find(({ column }) => roleOf(column) === 'quantity');
  const parentsOf = (table: Table | undefined) => (table ? parentLinks(catalog, table).map((link) => link.to) : []);
  const counted = tables.filter(
    (table) => unitsIn(table) && (priceOf(catalog, table) || totalOf(catalog, table) || sells(table)),
  );
  const lines =
    largest(counted.filter(sells)) ??
    largest(counted.filter((table) => dated(table) || parentsOf(table).some(dated))) ??
    // Some shops write a row for each unit.
    largest(
      tables.filter(
        (table) => sells(table) && /(?:item|line|detail)$/.test(tableKey(table)) && priceOf(catalog, table),
      ),
    );
  const totalled = tables.filter((table) => isTakings(catalog, table));
  const orders =
    parentsOf(lines).find(sells) ??
    parentsOf(lines).find((table) => dated(table) && totalOf(catalog, table)) ??
    (lines && dated(lines)
      ? lines
      : (totalled.find((table) => sells(table) && !/payment/.test(tableKey(table))) ??
        totalled.find(sells) ??
        totalled[0]));
  const sold = parentsOf(lines).filter((table) => table !== orders && !holdsPeople(table));
  const variants = sold.find((table) => priceOf(catalog, table)) ?? sold.find((table) => GOODS.test(tableKey(table)));
  const isGoods = (table: Table) =>
    labelColumns(table).length > 0 && GOODS.test(tableKey(table)) && !KINDS.test(tableKey(table));
  // A size or a colour of a product has no name of its own.
  const products =
    (variants && (labelColumns(variants).length ? variants : (parentsOf(variants).find(isGoods) ?? variants))) ??
    sold.find((table) => labelColumns(table).length) ??
    tables.find((table) => orders && isGoods(table) && isAncestor(catalog, table, orders));
  const priced = variants && priceOf(catalog, variants) ? variants : products;
  const units = lines && unitsIn(lines);
  const stock = all
    .flatMap((table) => numbers(catalog, table))
    .find(
      ({ table, column }) =>
        /\b(?:stock|on hand|inventory)\b(?!.*(?:min|reorder|value))/.test(columnKey(column)) ||
        ((/stock|inventory$/.test(tableKey(table)) || table === products) && roleOf(column) === 'quantity'),
    );
  const price = lines && priceOf(catalog, lines);
  const lineAmount =
    totalOf(catalog, lines) ?? (units ? computedAmount(catalog, units, priced) : price && amountOf(price));
  const gross = lineAmount?.fields[2] && computedAmount(catalog, units!, priced, false);
  const orderKey = (lines && orders === lines ? fieldsOf(lines) : []).find(
    ({ column }) => ORDER_KEY.test(columnKey(column)) && column.profile?.unique === false,
  );
  const payments = totalOf(
    catalog,
    tables.find((table) => /\bpayment$/.test(tableKey(table))),
  );
  const buyers = [...parentsOf(orders), ...all].filter((table) => labelColumns(table).length);
  const customers =
    buyers.find((table) => /\b(?:customer|client|member|guest|buyer)$/.test(tableKey(table))) ??
    parentsOf(orders).find(
      (table) => /\b(?:partner|user|contact|person|account)$/.test(tableKey(table)) && buyers.includes(table),
    );
  return {
    orders,
    lines,
    products,
    customers,
    units,
    stock,
    payments,
    lineAmount,
    gross,
    orderKey,
    orderAmount: totalOf(catalog, orders),
  };
});

/** Other things that customers pay for, in a shop that has two lines of business: appointments beside retail sales. */
const sideTrades = perObject((catalog: Catalog): Trade[] => {
  const { orders, stock, customers } = tradeOf(catalog);
  const isApart = (table: Table) => orders && table !== orders && !isAncestor(catalog, orders, table);
  return mainTables(catalog)
    .filter((table) => isApart(table) && isTakings(catalog, table) && !/payment/.test(tableKey(table)))
    .map((table) => ({
      orders: table,
      orderAmount: totalOf(catalog, table),
      products: parentLinks(catalog, table).find(({ to }) => priceOf(catalog, to))?.to,
      stock,
      customers,
    }));
});

/** The line of business that most of these tables belong to. */
export function tradeAbout(catalog: Catalog, tables: Table[]): Trade {
  const fit = ({ lines, orders }: Trade) =>
    tables.filter((table) => [lines, orders].some((own) => own && (own === table || isAncestor(catalog, table, own))))
      .length;
  return sideTrades(catalog).reduce((best, trade) => (fit(trade) > fit(best) ? trade : best), tradeOf(catalog));
}

/** What tells a table's things apart: its key, or the order that a flat table's row belongs to. */
export function identityOf(catalog: Catalog, table: Table): Field | undefined {
  const { orderKey } = tradeOf(catalog);
  const column = keyColumn(table);
  return orderKey?.table === table ? orderKey : column && { table, column };
}
