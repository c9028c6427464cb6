import type { ColumnRole } from '../../../shared/catalog.ts';
import { isNumeric, isTemporal } from '../columns/column.ts';
import type { Typed } from '../columns/typed-table.ts';
import type { StoredColumn } from '../manifest.ts';
import { id, type Workbench } from '../workbench.ts';
import { columnNamed, recognise } from './known-exports.ts';
import {
  namesBalance,
  namesCurrency,
  namesIdentifier,
  namesMoney,
  namesItem,
  namesPivotRows,
  namesPosition,
  namesPrice,
  namesQuantity,
  namesRate,
  headerWords,
} from './names.ts';
import { figure, groupsBy, isLabel, MOST, numberNamed, PENNY, sampleRows, varies, type SampleRow } from './sample.ts';

const MAX_COMPARED = 40;

export type Roles = Map<string, ColumnRole | undefined>;

function textRole({ name, misfitsOf }: StoredColumn): ColumnRole | undefined {
  if (misfitsOf) return undefined;
  if (namesCurrency(name)) return 'currency';
  if (/\b(tags|labels|categories|keywords)$/.test(headerWords(name)) && !namesPivotRows(name)) return 'tag-list';
  return namesIdentifier(name) ? 'identifier' : undefined;
}

async function numberRole(
  bench: Workbench,
  { relation, columns }: Typed,
  column: StoredColumn,
): Promise<ColumnRole | undefined> {
  const { name, type, percent, currency } = column;
  const words = headerWords(name);
  if (percent) return 'rate';
  if (!currency && type === 'BIGINT' && namesIdentifier(name)) return 'identifier';
  if (namesPosition(name)) return undefined;
  if (namesBalance(name)) return 'balance';
  if (namesRate(name)) return currency ? 'unit-price' : 'rate';
  if (/\b(discount|margin|share|growth|markup)$/.test(words) && !currency && type !== 'BIGINT') {
    const [largest = 0] = await bench.numbers(`SELECT max(abs(${id(name)})) FROM ${relation}`);
    if (largest > 0 && largest <= 1) return 'rate';
  }
  const listsStock = columns.some((one) => /\b(stock|on hand|inventory)\b/.test(headerWords(one.name)));
  if (listsStock && /^(cost|retail|wholesale)$/.test(words)) return 'unit-price';
  if (namesPrice(name)) {
    // In a dated list of sales without quantities, the price is what was paid.
    const paid =
      /^(sales? |sold )?price( paid)?$/.test(words) &&
      columns.some((one) => isTemporal(one.type)) &&
      !columns.some((one) => namesQuantity(one.name));
    return paid ? 'amount' : 'unit-price';
  }
  if (!currency && namesQuantity(name) && !/\b(value|cost|amount)\b/.test(words)) return 'quantity';
  return currency || namesMoney(name) ? 'amount' : undefined;
}

/** Where a quantity times one column gives another, the first is a unit price and the second an amount, whatever their names. */
function applyProducts(rows: SampleRow[], columns: StoredColumn[], roles: Roles): void {
  const numbers = columns.filter(
    ({ name, type, percent }) =>
      isNumeric(type) && !percent && !['identifier', 'balance'].includes(roles.get(name) ?? ''),
  );
  const quantities = numbers.filter(({ name }) => roles.get(name) === 'quantity');
  if (quantities.length === 0 || numbers.length > MAX_COMPARED) return;
  const others = numbers.filter((column) => !quantities.includes(column));
  const triples = quantities.flatMap((count) =>
    others.flatMap((each) => others.map((all) => [count, each, all] as const)),
  );
  const isMoney = ({ name }: StoredColumn) => ['amount', 'unit-price'].includes(roles.get(name) ?? '');
  for (const triple of triples.filter(([, each, all]) => isMoney(each) || isMoney(all))) {
    const telling = rows
      .map((row) => triple.map((column) => figure(row, column)) as [number, number, number])
      .filter(([count, each]) => count > 1 && each !== 0);
    const agreeing = telling.filter(([count, each, all]) => Math.abs(count * each - all) < PENNY);
    if (agreeing.length > 0 && agreeing.length >= telling.length * 0.9)
      roles.set(triple[1].name, 'unit-price').set(triple[2].name, 'amount');
  }
}

/** Some tills head a line's amount "Price". It shows where two of an item cost twice as much as one. */
function applyLinePrices(rows: SampleRow[], columns: StoredColumn[], roles: Roles): void {
  const quantity = numberNamed(columns, namesQuantity);
  const items = columns.filter((column) => isLabel(column) && (namesItem(column.name) || /^name$/i.test(column.name)));
  if (!quantity) return;
  const sets = items.slice(0, 2).flatMap((item) => groupsBy(rows, [item]).filter((set) => varies(set, quantity)));
  for (const column of columns.filter(({ name }) => roles.get(name) === 'unit-price')) {
    const each = (row: SampleRow | undefined) => figure(row, column) / figure(row, quantity);
    const priced = sets.filter((set) => figure(set[0], column) !== 0);
    const growing = priced.filter((set) => {
      const others = set.filter((row) => figure(row, quantity) !== figure(set[0], quantity));
      return others.filter((row) => Math.abs(each(row) - each(set[0])) < PENNY).length >= others.length * MOST;
    });
    if (growing.length * 2 > priced.length) roles.set(column.name, 'amount');
  }
}

export async function findRoles(bench: Workbench, typed: Typed): Promise<Roles> {
  const roles: Roles = new Map();
  for (const column of typed.columns) {
    const role = isNumeric(column.type)
      ? await numberRole(bench, typed, column)
      : column.type === 'VARCHAR'
        ? textRole(column)
        : undefined;
    roles.set(column.name, role);
  }
  const rows = [...roles.values()].includes('quantity') ? await sampleRows(bench, typed) : [];
  applyLinePrices(rows, typed.columns, roles);
  applyProducts(rows, typed.columns, roles);
  for (const [name, role] of Object.entries(recognise(typed.columns)?.roles ?? {})) {
    const column = columnNamed(typed.columns, name);
    if (column && !column.empty) roles.set(column.name, role);
  }
  return roles;
}
