import { afterAll, expect, test } from 'vitest';
import { numbers, sourceApp } from './source-app.ts';

const app = sourceApp();
afterAll(app.remove);

/**
 * Tables with no declared joins, in the naming habits of real tills. After a column: `!` is a declared key, `#` one
 * that is not declared, `$` holds text codes, and `>table.column` is a join that has to be found. The rest hold small
 * numbers, which are in every key and so invite a false join.
 */
const SHOPS: Record<string, Record<string, string>> = {
  'prefixed and abbreviated': {
    tbl_Cust: 'CustID! Points',
    tbl_Prod: 'ID! Stock fk_Supplier>tblSuppliers.ID',
    tblSuppliers: 'ID!',
    tbl_Stock: 'ID! ProductID>tbl_Prod.ID Qty',
    tbl_Ord: 'OrdID! CustomerID>tbl_Cust.CustID Discount',
    tbl_Discounts: 'ID!',
    tbl_OrdLine: 'OrdID>tbl_Ord.OrdID ProdID>tbl_Prod.ID LineNo Qty',
  },
  'short references to long names': {
    customers: 'id! num_sales referred_by_customer_id>customers.id',
    categories: 'id! parent_id>categories.id',
    products: 'id! cat_id>categories.id vendor_id>suppliers.id price paid',
    product_prices: 'id! prod_id>products.id',
    suppliers: 'id!',
    staff: 'id! manager_id>staff.id',
    sales: 'id! cust_id>customers.id cashier_id>staff.id voided_by>staff.id till_no payment',
    payments: 'id! sale_ref>sales.id',
  },
  'an old ledger without any keys': {
    CUSTMAST: 'CUSTNO# TERMS',
    ITEMMAST: 'ITEMNO# ONHAND',
    INVHDR: 'INVNO# CUSTNO>CUSTMAST.CUSTNO',
    INVDTL: 'INVNO>INVHDR.INVNO LINENO ITEMNO>ITEMMAST.ITEMNO',
  },
  'id first': {
    ps_customer: 'id_customer!',
    ps_address: 'id_address! id_customer>ps_customer.id_customer',
    ps_orders: 'id_order! id_customer>ps_customer.id_customer',
    ps_order_detail: 'id_order_detail! id_order>ps_orders.id_order product_id>ps_product.id_product',
    ps_product: 'id_product!',
  },
  'a prefix on every column': {
    customer_master: 'cm_id!',
    sales_header: 'sh_id! sh_cm_id>customer_master.cm_id',
    sales_line: 'sl_id! sale_id>sales_header.sh_id sl_qty',
  },
  'several tables of one kind': {
    payment_types: 'id!',
    product_types: 'id!',
    order_statuses: 'id!',
    products: 'id! type_id>product_types.id',
    orders: 'id! status>order_statuses.id type_id',
  },
  'Core Data': {
    ZCUSTOMER: 'Z_PK! Z_ENT Z_OPT',
    ZORDER: 'Z_PK! Z_ENT Z_OPT ZCUSTOMER>ZCUSTOMER.Z_PK',
  },
  German: {
    Kunden: 'KundenNr#',
    Artikel: 'ArtikelNr# Bestand',
    Bestellungen: 'BestellNr# KundenNr>Kunden.KundenNr',
    Positionen: 'BestellNr>Bestellungen.BestellNr ArtikelNr>Artikel.ArtikelNr Menge',
  },
  'codes under other names': {
    stock: 'sku$# on_hand',
    people: 'id# email$',
    takings: 'id# what>stock.sku buyer>people.email units',
  },
};

function script(shop: Record<string, string>): string {
  const columnsOf = (table: string) => shop[table]!.split(' ');
  const nameOf = (column: string) => /^\w+/.exec(column)![0];
  function valueOf(table: string, column: string, row: string): string {
    const [toTable, toColumn] = column.split('>')[1]?.split('.') ?? [];
    if (toTable)
      return valueOf(
        toTable,
        columnsOf(toTable).find((one) => nameOf(one) === toColumn)!,
        '1 + i % 9',
      );
    if (column.includes('$')) return `'${table}-' || (${row})`;
    return /[!#]/.test(column) ? row : '1 + i % 7';
  }
  const tables = Object.keys(shop).map((table) => {
    const declared = columnsOf(table).map((one) => nameOf(one) + (one.includes('!') ? ' INTEGER PRIMARY KEY' : ''));
    const values = columnsOf(table).map((column) => valueOf(table, column, 'i'));
    return `CREATE TABLE ${table} (${declared}); ${numbers(30)} INSERT INTO ${table} SELECT ${values} FROM n`;
  });
  return tables.join(';');
}

test.each(Object.entries(SHOPS))('keys and joins of a shop: %s', async (_title, shop) => {
  const { tables, joins } = await (await app.openSqlite(script(shop))).catalog(60_000);
  const marked = (mark: RegExp) =>
    Object.entries(shop).flatMap(([table, columns]) =>
      columns.split(' ').flatMap((column) => (mark.test(column) ? `${table}.${column.replace(/[!#$]/g, '')}` : [])),
    );
  const found = joins.map(({ from, to }) => `${from.table}.${from.columns}>${to.table}.${to.columns}`);
  expect(found.sort()).toEqual(marked(/>/).sort());
  expect(tables.flatMap(({ name, primaryKey }) => primaryKey.map((key) => `${name}.${key}`))).toEqual(marked(/[!#]/));
});

test('the place of a line in its order is not a product', async () => {
  const source = await app.openSqlite(`
    CREATE TABLE products (id INTEGER PRIMARY KEY); ${numbers(200)} INSERT INTO products SELECT i FROM n;
    CREATE TABLE lines (item_no INTEGER, article_no INTEGER); ${numbers(90)} INSERT INTO lines SELECT 1 + i % 4, 1 + i / 2 * 4 FROM n`);
  expect((await source.catalog(60_000)).joins).toMatchObject([{ from: { columns: ['article_no'] } }]);
});

test('of two unique columns, only one refers to the other', async () => {
  const source = await app.openSqlite(`
    CREATE TABLE members (note, badge_ref TEXT); INSERT INTO members VALUES (NULL, 'a'), (NULL, 'b');
    CREATE TABLE member_prizes AS SELECT * FROM members`);
  expect((await source.catalog(60_000)).joins).toMatchObject([{ to: { table: 'members' } }]);
});

test('a 0 for no customer does not hide the join', async () => {
  const source = await app.openSqlite(`
    CREATE TABLE clients (id INTEGER PRIMARY KEY); INSERT INTO clients VALUES (1), (2);
    CREATE TABLE sales (client INTEGER); INSERT INTO sales VALUES (0), (0), (2)`);
  expect((await source.catalog(60_000)).joins).toMatchObject([{ to: { table: 'clients' } }]);
});

test('dates that could be read either way follow the other dates of their source', async () => {
  const source = await app.openSqlite(`
    CREATE TABLE sales (sold TEXT); INSERT INTO sales VALUES ('31/01/2025');
    CREATE TABLE budgets (month TEXT); INSERT INTO budgets VALUES ('01/02/2025'), ('02/01/2025')`);
  expect((await source.catalog(60_000)).tables[1]?.columns).toMatchObject([
    { type: 'date', dateFormat: 'day-first', profile: { min: '02/01/2025' } },
  ]);
});

test('takings by card are no secret, and a card number is', async () => {
  const source = await app.openSqlite(
    'CREATE TABLE cash_up (credit_card DECIMAL(8, 2), debit_card REAL, card_number NUMERIC)',
  );
  expect((await source.catalog()).tables[0]?.columns.map(({ sensitive }) => sensitive)).toEqual([false, false, true]);
});
