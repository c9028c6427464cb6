import type { Catalog, Column, ColumnRole, Table } from '../../shared/catalog.ts';
import { isNumeric as hasNumericType } from '../../shared/format-cell.ts';
import { speltOut } from './abbreviations.ts';
import { sameName, spoken } from './words.ts';

/** Text that is all numbers, as in a table that was loaded from a CSV file. */
export const holdsNumerals = ({ type, profile }: Pick<Column, 'type' | 'profile'>): boolean =>
  type === 'text' && typeof profile?.min === 'number';

export const isNumeric = (column: Pick<Column, 'type' | 'profile'>): boolean =>
  hasNumericType(column) || holdsNumerals(column);

/** A column and the table that it is in. */
export interface Field {
  table: Table;
  column: Column;
}

/** Keeps what is worked out from a catalog, or a part of one, for as long as that object lives. */
export function perObject<Key extends object, Value>(derive: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, derive(key));
    return known.get(key) as Value;
  };
}

const tablesByName = perObject(
  (catalog: Catalog) => new Map(catalog.tables.map((table) => [table.name.toLowerCase(), table])),
);

export function findTable(catalog: Catalog, name: string): Table | undefined {
  const table = tablesByName(catalog).get(name.toLowerCase());
  return table && table.name !== name ? (catalog.tables.find((one) => one.name === name) ?? table) : table;
}

export const findColumn = (table: Table, name: string): Column | undefined =>
  table.columns.find((column) => column.name === name) ?? table.columns.find((column) => sameName(column.name, name));

export const fieldsOf = (table: Table): Field[] => table.columns.map((column) => ({ table, column }));

/** What systems put around a table's name, which says nothing of what it holds. */
const TRAPPINGS = /^(?:(?:tbl|tlkp|lkp|tb|dim|fact|fct|wp|wc|stg) )+(?=\w)|^(\w+) (?=\1\b)| (?:master|header|tbl)$/g;

export const tableKey = perObject((table: Table) => speltOut(table.path.at(-1)!).replace(TRAPPINGS, ''));
export const columnKey = perObject((column: Column) => speltOut(column.name));

const BOOKKEEPING =
  /^(?:sqlite|django|knex|prisma|sequelize|msy|switchboard)\b|\b(?:migration|alembic version|flyway schema history)$/;

/** A table that a framework keeps for itself. Its words, such as the names of other tables, mean nothing here. */
export const isBookkeeping = (table: Table): boolean => BOOKKEEPING.test(tableKey(table));

export const isDate = ({ type }: Pick<Column, 'type'>): boolean => type === 'date' || type === 'timestamp';

export const isDateField = ({ column }: Field): boolean => isDate(column);

const joinedColumns = perObject(
  (catalog: Catalog) =>
    new Set(
      catalog.joins.flatMap(({ from, to }) =>
        [from, to].flatMap((end) => end.columns.map((name) => `${end.table}.${name}`.toLowerCase())),
      ),
    ),
);

/** Whether it identifies rows, so that it is no quantity. */
export function isKey(catalog: Catalog, { table, column }: Field): boolean {
  return (
    column.role === 'identifier' ||
    (table.primaryKey.length === 1 && table.primaryKey[0] === column.name) ||
    /(?:^| )(?:id|uid|uuid)$|^(?:order|part|customer|product) key$|^(?:order|invoice|receipt) (?:no|number)$/.test(
      columnKey(column),
    ) ||
    joinedColumns(catalog).has(`${table.name}.${column.name}`.toLowerCase())
  );
}

export const keyColumn = (table: Table): Column | undefined =>
  table.primaryKey.length === 1 ? findColumn(table, table.primaryKey[0]!) : undefined;

/** A yes-or-no column's stored "yes". */
export function yesValue(column: Column): string | number | boolean | undefined {
  if (column.type === 'boolean') return column.profile?.samples.includes(1) ? 1 : true;
  const samples = column.profile && column.profile.distinct <= 2 ? column.profile.samples : [];
  const twoValued = samples.every(
    (sample) => /^(?:[01tfyn]|true|false|yes|no)$/i.test(String(sample)) || (sample === -1 && samples.includes(0)),
  );
  return (twoValued && samples.find((sample) => /^(?:-?1|[ty]|true|yes)$/i.test(String(sample)))) || undefined;
}

const ROLE_NAMES: [ColumnRole, RegExp][] = [
  ['currency', /^(?:\w+ )?currency(?: code)?$/],
  ['rate', /\b(?:rate|percent|percentage|pct|ratio)$/],
  ['balance', /\b(?:running|closing|opening) balance$/],
  ['amount', /\b(?:total|subtotal|(?:ext|extended|line) price)\b/],
  ['unit-price', /\b(?:price|msrp|rrp|unit cost)\b/],
  ['quantity', /^(?:(?:order|item|line|product uom) )?(?:quantity|unit)(?: ordered| sold| used)?$/],
  [
    'amount',
    /\b(?:amount|revenue|sale|cost|fee|freight|tax|vat|gst|tip|premium|profit|salary|spend|refund|payment)(?: paid| cent| pence| amount| value)?$/,
  ],
];

/** The role that an import gave it, or the one that its name suggests. */
export const roleOf = perObject((column: Column): ColumnRole | undefined => {
  const role = column.role ?? ROLE_NAMES.find(([, name]) => name.test(columnKey(column)))?.[0];
  return column.role || (role === 'currency') !== isNumeric(column) ? role : undefined;
});

/** The columns by which a person knows a row: its name, or a first and a last name. */
export const labelColumns = perObject((table: Table): Column[] => {
  const texts = table.columns.filter((column) => column.type === 'text' && !column.sensitive);
  const named = (pattern: RegExp) => texts.find((column) => pattern.test(columnKey(column).replaceAll(' ', '')));
  const own = tableKey(table)
    .replace(/[^\p{L}\p{N} ]/gu, '')
    .split(' ');
  const subject = `(?:${own.join('')}|${own.at(-1)})`;
  const name = named(new RegExp(`^(?:${subject}|full|company|business|display)?(?:name|title)$`));
  const person = [named(/(?:first|given|fore|^f)name$/), named(/(?:last|family|sur|^l)name$/)];
  if (person[0] && person[1] && (!name || !columnKey(name).endsWith('name'))) return person as Column[];
  const label =
    name ??
    named(new RegExp(`^${subject}(?:description)?$`)) ??
    named(/^label$/) ??
    named(/(?<!ship|shipping|billing|file)name$/) ??
    texts.find(
      (column) =>
        columnKey(column) === 'description' && column.profile?.unique && String(column.profile.max).length < 60,
    );
  return label ? [label] : [];
});

/** Whether a column tells its table's rows apart: their name, or their key. */
export const namesRow = ({ table, column }: Field): boolean =>
  labelColumns(table).includes(column) || column === keyColumn(table);

/** A column in plain words, with its table where the name alone says too little. */
export function spokenField({ table, column }: Field): string {
  return /^(?:name|title|id|type|code|description|label)$/.test(columnKey(column))
    ? `${tableKey(table)} ${spoken(column.name)}`
    : spoken(column.name);
}
