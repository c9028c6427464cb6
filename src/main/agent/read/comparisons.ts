import { columnKey, fieldsOf, isDateField, type Field } from '../../sql/fields.ts';
import { tableSql } from '../../sql/spelling.ts';
import { tableOf, type Tag } from '../ground/tags.ts';
import { amountOf, priceOf, totalOf } from '../ground/trade.ts';
import { HIGH_CUES, LOW_CUES } from '../ground/vocabulary.ts';
import { readDayBound } from './durations.ts';
import { countOf, fieldSql, foldedAmount } from './plan.ts';
import { isCue, type Reading } from './reading.ts';

export const OPERATORS = { over: '>', under: '<', atLeast: '>=', atMost: '<=', more: '>', fewer: '<' } as const;
const AFTER_NUMBER = { orMore: '>=', orLess: '<=' } as const;

function columnNamed(reading: Reading, tag: Tag | undefined, fits = reading.isQuantity): Field | undefined {
  if (isCue(tag, 'stock') && fits !== isDateField) return reading.trade.stock;
  return tableOf(tag) || isCue(tag, 'count', 'sum', 'average') ? undefined : reading.field(tag, fits);
}

/** The number that "over 100" is about, where no column is named: "orders over 100", "cheaper than 5". */
function impliedField(reading: Reading, cue: Tag): Field | undefined {
  const { catalog, trade } = reading;
  const table = tableOf(reading.near(cue, -1)) ?? reading.subject;
  if ([2, 3, -1].some((places) => isCue(reading.near(cue, places), 'stock'))) return trade.stock;
  if (isCue(reading.near(cue, 2), 'units')) return reading.grounding.isAboutSelling ? undefined : trade.stock;
  if (!table || table === trade.orderKey?.table || /^(?:longer|shorter|after|before)/i.test(cue.text)) return undefined;
  if (/^(?:older|younger)/i.test(cue.text))
    return fieldsOf(table).find(({ column }) => /\bage$/.test(columnKey(column)));
  return (
    totalOf(catalog, table)?.fields[0] ??
    priceOf(catalog, table) ??
    fieldsOf(table).find(({ column }) => columnKey(column).startsWith('amount'))
  );
}

/** A test against numbers. `tags` are its own words, from first to last; what it is about stands on either side. */
function readBound(reading: Reading, tags: Tag[], test: string, within?: Tag): void {
  const { plan } = reading;
  const last = tags.at(-1)!;
  const [before, after, further] = [reading.near(tags[0]!, -1), reading.near(last, 1), reading.near(last, 2)];
  const touches = after?.first === last.last + 1;
  if (touches && isCue(after, 'days') && !after!.fields.length && readDayBound(reading, test))
    return reading.take(...tags);
  const counted = touches ? (tableOf(after) ?? (after.fields.length ? undefined : reading.table(after))) : undefined;
  if (counted) {
    plan.having = test;
    plan.measures.push(countOf(counted));
    return reading.take(...tags, after);
  }
  const isColumn = before?.fields.some(({ strength }) => strength === 1);
  if ((isCue(before, 'sales', 'sold') && !isColumn) || (isCue(before, 'sum') && !before!.fields.length)) {
    plan.having = test;
    return reading.take(...tags);
  }
  const fold = reading.near(tags[0]!, -2);
  const folded = isCue(fold, 'sum', 'average') && columnNamed(reading, before);
  if (folded) {
    plan.having = test;
    plan.measures.push(foldedAmount(reading.catalog, isCue(fold, 'sum') ? 'SUM' : 'AVG', amountOf(folded)));
    return reading.take(...tags, fold, before);
  }
  const named = [within, touches ? after : undefined, before].find((tag) => columnNamed(reading, tag));
  const field = columnNamed(reading, named) ?? impliedField(reading, tags[0]!);
  if (!field) return;
  reading.filter(field, (name) => `${amountOf(field).sql(() => name)} ${test}`);
  reading.take(
    ...tags,
    named,
    isCue(before, 'worth') && before,
    ...[after, further].filter((tag) => isCue(tag, 'stock', 'units')),
  );
}

function readAgainstAverage(reading: Reading, cue: Tag, average: Tag, operator: string): void {
  const named = [reading.near(cue, -1), reading.near(average, 1)].filter((tag) => columnNamed(reading, tag));
  const field = columnNamed(reading, named[0]) ?? impliedField(reading, cue);
  if (!field) return;
  const from = tableSql(field.table, reading.catalog.dialect);
  reading.filter(field, (name) => `${name} ${operator} (SELECT AVG(${name}) FROM ${from})`);
  reading.take(cue, average, ...named);
}

function readComparison(reading: Reading, cue: Tag, operator: string): void {
  const [before, next, after, further] = [-1, 1, 2, 3].map((places) => reading.near(cue, places));
  if (next?.number === 1 && isCue(cue, 'atLeast')) return reading.take(cue, next);
  if (next?.number !== undefined) return readBound(reading, [cue, next], `${operator} ${next.number}`);
  const bound = isCue(after, 'than') ? [after!, further] : [after];
  const number = bound.at(-1)?.number;
  if (number !== undefined && columnNamed(reading, next))
    return readBound(reading, [cue, ...(bound as Tag[])], `${operator} ${number}`, next);
  if (isCue(next, 'average')) return readAgainstAverage(reading, cue, next!, operator);
  const [level, { stock }] = [columnNamed(reading, next), reading.trade];
  if (
    stock &&
    level?.table === stock.table &&
    /reorder|^min/.test(columnKey(level.column)) &&
    !columnNamed(reading, before)
  ) {
    reading.filter(stock, (name) => `${name} ${operator} ${fieldSql(reading.catalog, level)}`);
    return reading.take(cue, next);
  }
  const [leftTag, rightTag, than] = isCue(after, 'than') ? [next, further, after] : [before, next];
  for (const fits of [reading.isQuantity, isDateField]) {
    const [left, right] = [columnNamed(reading, leftTag, fits), columnNamed(reading, rightTag, fits)];
    if (!left || !right || left.column === right.column) continue;
    reading.filter(left, (name) => `${name} ${operator} ${fieldSql(reading.catalog, right)}`, right);
    return reading.take(cue, leftTag, rightTag, than);
  }
}

/** "a rating of 5", "aged 32 or 33", "5 stars". */
function readEquality(reading: Reading, tag: Tag): void {
  const [before, after, other] = [-1, 1, 2].map((places) => reading.near(tag, places));
  const lead = isCue(before, 'or') ? before : undefined;
  const named = [lead ? reading.near(tag, -2) : before, after].find(
    (one) => one && !one.cue && Math.abs(one.first - tag.first) <= 3 && columnNamed(reading, one),
  );
  const field = columnNamed(reading, named);
  if (!field || reading.cue(...HIGH_CUES, ...LOW_CUES)) return;
  const others = isCue(after, 'or') && other?.number !== undefined ? [after, other] : [];
  reading.filter(
    field,
    (name) => `${name} ${others.length ? `IN (${tag.number}, ${other!.number})` : `= ${tag.number}`}`,
  );
  reading.take(tag, named, lead, ...others);
}

/** "over 100", "5 or more", "between 5 and 10", "above average", "shipped after the required date". */
export function readComparisons(reading: Reading): void {
  for (const cue of reading.left.filter((tag) => tag.cue)) {
    const [before, low, high] = [-1, 1, 2].map((places) => reading.near(cue, places));
    const operator = OPERATORS[cue.cue as keyof typeof OPERATORS];
    const trailing = AFTER_NUMBER[cue.cue as keyof typeof AFTER_NUMBER];
    if (isCue(cue, 'negative') && columnNamed(reading, low)) readBound(reading, [cue], '< 0', low);
    if (operator) readComparison(reading, cue, operator);
    if (trailing && before?.number !== undefined) readBound(reading, [before, cue], `${trailing} ${before.number}`);
    const number = reading.near(cue, -2);
    if (trailing && number?.number !== undefined && columnNamed(reading, before))
      readBound(reading, [number, before!, cue], `${trailing} ${number.number}`, before);
    if (isCue(cue, 'between') && low?.number !== undefined && high?.number !== undefined)
      readBound(reading, [cue, low, high], `BETWEEN ${low.number} AND ${high.number}`);
  }
  for (const tag of reading.left.filter(({ number }) => number !== undefined)) readEquality(reading, tag);
  const [again, { orders }] = [reading.cue('again'), reading.trade];
  if (!again || !orders) return;
  reading.plan.having = '> 1';
  reading.plan.measures.push(countOf(orders));
  reading.take(again);
}
