import { timeBucketSql, type TimeUnit } from '../../sql/date-sql.ts';

import type { Field } from '../../sql/fields.ts';
import { isPlural } from '../../sql/words.ts';
import { tableOf, type Tag } from '../ground/tags.ts';
import { identityOf } from '../ground/trade.ts';
import { FIGURE_CUES, HIGH_CUES, LOW_CUES, TIME_CUES } from '../ground/vocabulary.ts';
import { readDate } from './periods.ts';
import { fieldSql, labelOf, pieceOf, type Group } from './plan.ts';
import { isCue, type Reading } from './reading.ts';

export const canGroup = ({ column }: Field): boolean =>
  !column.sensitive && column.type !== 'float' && column.type !== 'decimal';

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
  const field = table || (tag.cue && !ownColumn) ? undefined : reading.field(tag, canGroup);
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
  const key = table && identityOf(catalog, table);
  plan.per = key ? { sql: fieldSql(catalog, key), tables: [table] } : readGroup(reading, operand);
  if (plan.per) reading.take(average, per, operand);
  return !!plan.per;
}

/** Whether a "by" or an "each" splits nothing: "by Ann", "owned by students", "the name of each supplier". */
function isIdle(reading: Reading, cue: Tag): boolean {
  const { grounding, plan } = reading;
  const earlier = grounding.tags.filter((tag) => tag.first < cue.first);
  const following = grounding.tags[earlier.length + 1];
  if (!following) return plan.groups.length > 0 && !reading.near(cue, 1);
  const unit = tableOf(reading.near(cue, 1));
  // "Average tip per order" averages over orders.
  const isAveraged = (tag: Tag) =>
    !tableOf(tag) && tag.fields.some(({ thing }) => thing.table === unit && reading.isQuantity(thing));
  if (/^per$/i.test(cue.text) && reading.cue('average') && earlier.some(isAveraged)) return true;
  if (isCue(cue, 'by')) {
    const isAgent = /(?:ed|en|made|bought|paid|held)$/i.test(
      grounding.wordsBefore(cue) || (earlier.at(-1)?.text ?? ''),
    );
    return !reading.left.includes(following) || (isAgent && !!tableOf(following) && isPlural(following.text));
  }
  const asksFigure =
    plan.having ||
    reading.cue(...FIGURE_CUES, ...HIGH_CUES, ...LOW_CUES) ||
    earlier.some((tag) => tag.definition || tableOf(tag));
  const isOwn = earlier.every((tag) => tag.fields.some(({ thing }) => thing.table === reading.table(following)));
  return !asksFigure && isOwn && !/per|by/i.test(cue.text) && !!reading.table(following);
}

/** "by country", "per month", "monthly". */
export function readGroups(reading: Reading): void {
  const isSeries = (tag: Tag) => isCue(tag, ...TIME_CUES) && /ly$| by |^over /i.test(tag.text);
  for (const cue of reading.left.filter((tag) => isCue(tag, 'each', 'by') || isSeries(tag))) {
    if (isIdle(reading, cue)) {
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
