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
  namesPosition,
  namesPrice,
  namesQuantity,
  namesRate,
  headerWords,
} from './names.ts';

export type Roles = Map<string, ColumnRole | undefined>;

function textRole({ name, misfitsOf }: StoredColumn): ColumnRole | undefined {
  if (misfitsOf) return undefined;
  if (namesCurrency(name)) return 'currency';
  if (/\b(tags|labels|categories|keywords)$/.test(headerWords(name))) return 'tag-list';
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
  for (const [name, role] of Object.entries(recognise(typed.columns)?.roles ?? {})) {
    const column = columnNamed(typed.columns, name);
    if (column && !column.empty) roles.set(column.name, role);
  }
  return roles;
}
