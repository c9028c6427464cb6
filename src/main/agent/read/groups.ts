import { timeBucketSql, type TimeUnit } from '../../sql/date-sql.ts';
import { keyColumn } from '../../sql/fields.ts';
import { tableOf } from '../ground/ground.ts';
import type { Tag } from '../ground/tags.ts';
import { HIGH_CUES, LOW_CUES, TIME_CUES } from '../ground/vocabulary.ts';
import { readDate } from './periods.ts';
import { fieldSql, labelOf, pieceOf, type Group } from './plan.ts';
import { isCue, type Reading } from './reading.ts';

/** What a tag groups by: a stretch of time, a table's rows or a column's values. */
export function readGroup(reading: Reading, tag: Tag | undefined): Group | undefined {
  const { catalog } = reading;
  if (!tag) return undefined;
  const ownColumn = tag.fields.some(
    ({ strength, thing }) => strength === 1 && (!isCue(tag, 'hour', 'day') || !reading.isQuantity(thing)),
  );
  if (isCue(tag, ...TIME_CUES) && !ownColumn) {
    const date = readDate(reading);
    if (date) reading.take(tag);
    return (
      date && {
        sql: timeBucketSql(date.sql, tag.cue as TimeUnit, catalog.dialect),
        tables: [date.table],
        isTime: tag.cue !== 'weekday',
      }
    );
  }
  const next = reading.near(tag, 1);
  const isOwner =
    reading.table(tag) &&
    next?.first === tag.last + 1 &&
    !next.cue &&
    (tableOf(next) || next.fields.some(({ thing }) => thing.column.type === 'text'));
  if (isOwner) {
    const group = readGroup(reading, next);
    if (group) reading.take(tag);
    return group;
  }
  const table = reading.table(tag);
  const field =
    table || (tag.cue && !ownColumn)
      ? undefined
      : reading.field(tag, ({ column }) => !column.sensitive && column.type !== 'float' && column.type !== 'decimal');
  const group = table ? labelOf(catalog, table) : field && pieceOf(catalog, field);
  if (group) reading.take(tag);
  return group;
}

/** "Average spend per customer" is one figure, a total over the number of customers. "Average price per brand" is many. */
function readDivisor(reading: Reading, per: Tag): boolean {
  const { catalog, plan } = reading;
  const average = reading.cue('average');
  const isTotal = reading.left.some(
    (tag) => tag.first < per.first && (isCue(tag, 'count', 'sales', 'units', 'profit') || tableOf(tag)),
  );
  const namesFigure = reading.left.some(
    (tag) =>
      tag.first < per.first &&
      (isCue(tag, 'worth') || (!tag.cue && !tableOf(tag)) || /^(?:order|invoice|sale|ticket)$/i.test(tag.text)),
  );
  const operand = reading.near(per, 1);
  if (
    !average ||
    !isTotal ||
    namesFigure ||
    !/^per$/i.test(per.text) ||
    !(tableOf(operand) || isCue(operand, ...TIME_CUES))
  )
    return false;
  const table = tableOf(operand);
  const key = table && keyColumn(table);
  plan.per = key ? { sql: fieldSql(catalog, { table, column: key }), tables: [table] } : readGroup(reading, operand);
  if (plan.per) reading.take(average, per, operand);
  return !!plan.per;
}

/** "by country", "per month", "monthly". A "by" whose value a filter took is spent. */
export function readGroups(reading: Reading): void {
  const { tags } = reading.grounding;
  const isSeries = (tag: Tag) => isCue(tag, ...TIME_CUES) && /ly$| by |^over /i.test(tag.text);
  for (const cue of reading.left.filter((tag) => isCue(tag, 'each', 'by') || isSeries(tag))) {
    const following = tags[tags.indexOf(cue) + 1];
    if (isCue(cue, 'by') && following && !reading.left.includes(following)) {
      reading.take(cue);
      continue;
    }
    const ranks = reading.left.some((tag) => tag.first < cue.first && isCue(tag, ...HIGH_CUES, ...LOW_CUES));
    if ((isCue(cue, 'by') && ranks) || readDivisor(reading, cue)) continue;
    const operand = isSeries(cue) ? cue : reading.near(cue, 1);
    const second = operand && reading.near(operand, 1);
    const group = readGroup(reading, operand);
    if (!group) continue;
    reading.take(cue);
    const isSecondKey =
      second && reading.grounding.wordsBefore(second) === 'and' && !isCue(second, 'sum', 'count', 'average', 'sales');
    reading.plan.groups.push(
      group,
      ...[isSecondKey ? readGroup(reading, second) : undefined].flatMap((one) => one ?? []),
    );
  }
}
