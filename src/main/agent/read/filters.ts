import { columnKey, fieldsOf, isKey } from '../../sql/fields.ts';
import { valueSql } from '../../sql/spelling.ts';
import { tableOf } from '../ground/tags.ts';
import { identityOf } from '../ground/trade.ts';
import { readComparisons } from './comparisons.ts';
import { readExtras } from './extras.ts';
import { readHours } from './hours.ts';
import { readPeriods } from './periods.ts';
import type { Reading } from './reading.ts';
import { readHierarchy, readStates } from './states.ts';
import { readValues } from './values.ts';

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

    // Shops show an order as #1001, and keep another id behind it.
    const shown =
      table &&
      fieldsOf(table).find(({ column }) => column.profile?.unique && /^#\d+$/.test(String(column.profile.max)));
    const field =
      shown ??
      numbered ??
      (table && identityOf(reading.catalog, table)) ??
      reading.field(owner, (one) => isKey(reading.catalog, one));
    if (!field) continue;
    reading.filter(
      field,
      (name) =>
        `${name} = ${field.column.type !== 'text' ? tag.number : valueSql(shown ? `#${tag.text}` : tag.text, reading.catalog.dialect)}`,
    ).isKey = true;
    reading.take(
      tag,
      isLabel && before,
      (!table || reading.left.some((one) => one !== owner && tableOf(one))) && owner,
    );
  }
}

/** Reads every condition on rows. */
export function readFilters(reading: Reading): void {
  readExtras(reading);
  readHours(reading);
  readKeys(reading);
  readComparisons(reading);
  readHierarchy(reading);
  readValues(reading);
  readPeriods(reading);
  readStates(reading);
}
