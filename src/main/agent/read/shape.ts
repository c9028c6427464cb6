import type { Table } from '../../../shared/catalog.ts';
import { isDate, isKey, isNumeric, type Field } from '../../sql/fields.ts';
import { dateSql, timeBucketSql, type TimeUnit } from '../../sql/spelling.ts';
import { singular } from '../../sql/words.ts';
import { tableOf } from '../ground/ground.ts';
import type { Tag } from '../ground/tags.ts';
import { mainDate, priceOf } from '../ground/trade.ts';
import { readDate } from './filters.ts';
import { readCounted, readFigure, unitsMeasure } from './measures.ts';
import { fieldSql, labelOf, pieceOf, type Plan } from './plan.ts';
import { isCue, type Reading } from './reading.ts';

const isPlural = ({ text }: Tag): boolean =>
  singular(text.toLowerCase().split(' ').at(-1)!) !== text.toLowerCase().split(' ').at(-1);

/** What a tag groups by: a stretch of time, a table's rows or a column's values. */
function readGroup(
  reading: Reading,
  tag: Tag | undefined,
  periodDate: Field | undefined,
): Plan['groups'][number] | undefined {
  const { catalog } = reading;
  if (!tag) return undefined;
  const ownColumn = tag.fields.some(({ strength }) => strength === 1);
  if (isCue(tag, 'day', 'month', 'year') && !ownColumn) {
    const field = periodDate ?? readDate(reading);
    const date = field && dateSql(fieldSql(catalog, field), field.column, catalog.dialect);
    if (!field || !date) return undefined;
    reading.take(tag);
    return { sql: timeBucketSql(date, tag.cue as TimeUnit, catalog.dialect), tables: [field.table], isTime: true };
  }
  const next = reading.near(tag, 1);
  const isOwner =
    tableOf(tag) &&
    next?.first === tag.last + 1 &&
    !next.cue &&
    (tableOf(next) || next.fields.some(({ thing }) => thing.column.type === 'text'));
  if (isOwner) {
    const group = readGroup(reading, next, periodDate);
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

/** "by country", "per month", "monthly". A "by" whose value a filter took is spent. */
export function readGroups(reading: Reading, periodDate: Field | undefined): void {
  for (const cue of reading.left.filter(
    (tag) => isCue(tag, 'each', 'by') || (isCue(tag, 'day', 'month', 'year') && tag.text.endsWith('ly')),
  )) {
    const following = reading.grounding.tags[reading.grounding.tags.indexOf(cue) + 1];
    if (isCue(cue, 'by') && following && !reading.left.includes(following)) {
      reading.take(cue);
      continue;
    }
    if (
      isCue(cue, 'by') &&
      reading.left.some((tag) => tag.first < cue.first && isCue(tag, 'most', 'least', 'bestseller'))
    )
      continue;
    const operand = isCue(cue, 'each', 'by') ? reading.near(cue, 1) : cue;
    const second = operand && reading.near(operand, 1);
    const group = readGroup(reading, operand, periodDate);
    if (!group) continue;
    reading.take(cue);
    const isSecondKey =
      second && reading.grounding.wordsBefore(second) === 'and' && !isCue(second, 'sum', 'count', 'average', 'sales');
    reading.plan.groups.push(
      group,
      ...[isSecondKey ? readGroup(reading, second, periodDate) : undefined].flatMap((one) => one ?? []),
    );
  }
}

/** The number of rows wanted: "top 5", "five most", "which 3 products". */
function readLimit(reading: Reading, ranked: Tag): number {
  const tag = reading.left.find(({ number }) => Number.isInteger(number) && number! > 0 && number! <= 100);
  reading.take(tag);
  if (!tag && isPlural(ranked)) reading.guesses.push(ranked.text);
  return tag?.number ?? (isPlural(ranked) ? 10 : 1);
}

/** The one column by which a table's own rows are ranked: its price, its date, or one that is named. */
function readRankingColumn(reading: Reading, cue: Tag, table: Table): Field | undefined {
  const { catalog, trade } = reading;
  if (isCue(cue, 'dearest', 'cheapest')) return priceOf(catalog, table);
  if (isCue(cue, 'latest', 'earliest'))
    return mainDate(catalog, table)?.table === table ? readDate(reading) : undefined;
  const fits = (field: Field) =>
    field.table === table && (isNumeric(field.column) || isDate(field.column)) && !isKey(catalog, field);
  const named = reading.left.find(
    (tag) =>
      tag.first > cue.first &&
      !tableOf(tag) &&
      (isCue(tag, 'stock') ? trade.stock?.table === table : tag.fields.some(({ thing }) => fits(thing))),
  );
  if (!named)
    return table === trade.orders && reading.left.every((tag) => !tag.cue || tag === cue || isCue(tag, 'worth'))
      ? trade.orderAmount?.fields[0]
      : undefined;
  const field = isCue(named, 'stock') ? trade.stock : reading.field(named, fits);
  reading.take(named, isCue(reading.near(named, -1), 'count') && reading.near(named, -1));
  return field;
}

/** "Which genre sells most", "top 5 customers by revenue", "our three dearest products". */
export function readRanking(reading: Reading, periodDate: Field | undefined): void {
  const { plan, catalog, trade } = reading;
  const cue = reading.cue('most', 'least', 'dearest', 'cheapest', 'latest', 'earliest', 'bestseller');
  if (!cue || plan.groups.length) return;
  const isThing = (tag: Tag) =>
    (isCue(tag, 'day', 'month', 'year') || !tag.cue) &&
    (reading.table(tag) || tag.cue || tag.fields.some(({ thing }) => thing.column.type === 'text'));
  const ranked = reading.left.find(isThing);
  const next = reading.near(cue, 1);
  const foldsColumn =
    isCue(cue, 'most', 'least') && next && !isThing(next) && next.fields.some(({ thing }) => isNumeric(thing.column));
  if (!ranked || (ranked.first > cue.first && (foldsColumn || isCue(next, 'average', 'most', 'least')))) return;
  const descending = isCue(cue, 'most', 'dearest', 'latest', 'bestseller');
  const limit = readLimit(reading, ranked);
  const owner = tableOf(ranked) ?? (ranked.cue ? undefined : reading.field(ranked)?.table);
  const aggregates = reading.cue('sum', 'average');
  const column =
    owner &&
    !aggregates &&
    (tableOf(ranked) || reading.left.some((tag) => tableOf(tag) === owner)) &&
    readRankingColumn(reading, cue, owner);
  reading.take(cue);
  reading.takeCues('by', 'who');
  if (column) {
    reading.takeCues('worth');
    plan.subject = owner;
    plan.order = { by: pieceOf(catalog, column), descending, limit };
    if (column.column.profile?.nulls)
      plan.filters.push({ sql: `${fieldSql(catalog, column)} IS NOT NULL`, about: '', tables: [owner] });
    return;
  }
  if (!isCue(cue, 'most', 'least', 'bestseller')) return void reading.left.push(cue);
  const group = readGroup(reading, ranked, periodDate);
  if (group) plan.groups.push(group);
  plan.order = { descending, limit };
  if (reading.cue('sum', 'average', 'count', 'sales', 'units') || reading.left.some(({ definition }) => definition))
    return;
  const operand = reading.left.find((tag) => tag.first > cue.first && !isCue(tag, 'sold', 'bought'));
  const isBestCustomer =
    !operand && !reading.cue('sold', 'bought') && !isCue(cue, 'bestseller') && owner !== trade.products;
  const measure = operand
    ? tableOf(operand)
      ? readCounted(reading, operand)
      : readFigure(reading, 'SUM', operand)
    : isBestCustomer
      ? readFigure(reading, 'SUM', { ...cue, cue: 'sales', fields: [] })
      : unitsMeasure(reading);
  if (!operand) reading.takeCues('sold', 'bought');
  if (measure) plan.measures.push(measure);
}
