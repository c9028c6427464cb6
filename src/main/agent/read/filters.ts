import { columnKey, fieldsOf, isKey, isNumeric, keyColumn } from '../../sql/fields.ts';
import { pathTo } from '../../sql/join-graph.ts';
import { valueSql } from '../../sql/spelling.ts';
import { tableOf } from '../ground/ground.ts';
import type { Tag } from '../ground/tags.ts';
import type { Hit } from '../ground/value-index.ts';
import { readComparisons } from './comparisons.ts';
import { readPeriods } from './periods.ts';
import { pieceOf } from './plan.ts';
import { isCue, type Reading } from './reading.ts';
import { readHierarchy, readStates } from './states.ts';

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
    reading.filter(
      field,
      (name) => `${name} = ${isNumeric(field.column) ? tag.number : valueSql(tag.text, reading.catalog.dialect)}`,
    ).isKey = true;
    reading.take(
      tag,
      isLabel && before,
      (!table || reading.left.some((one) => one !== owner && tableOf(one))) && owner,
    );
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
    const isAnother = lists.has(hit.column);
    reading.take(tag, (negated || (isAnother && isCue(before, 'or'))) && before);
    if (isAnother && reading.takeCues('versus')) reading.plan.groups.push(pieceOf(reading.catalog, hit));
    else if (isAnother && !isCue(before, 'or')) reading.guesses.push(tag.text);
    if (cells[0]!.length > 1)
      for (const part of cells[0]!)
        reading.filter(part, (name) => `${name} ${negated ? '<>' : '='} ${valueSql(part.value, dialect)}`);
    else if (lists.has(hit.column)) lists.get(hit.column)!.values.push(...cells.map(([one]) => one!.value));
    else lists.set(hit.column, { hit, values: cells.map(([one]) => one!.value), negated });
  }
  for (const { hit, values, negated } of lists.values()) {
    const list = values.map((value) => valueSql(value, dialect)).join(', ');
    reading.filter(hit, (name) =>
      values.length > 1 ? `${name}${negated ? ' NOT' : ''} IN (${list})` : `${name} ${negated ? '<>' : '='} ${list}`,
    );
  }
}

/** Reads every condition on rows. */
export function readFilters(reading: Reading): void {
  readKeys(reading);
  readComparisons(reading);
  readHierarchy(reading);
  readValues(reading);
  readPeriods(reading);
  readStates(reading);
}
