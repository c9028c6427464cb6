import type { Catalog, Table } from '../../../shared/catalog.ts';
import { isAncestor } from '../../sql/join-graph.ts';
import { tableOf } from '../ground/tags.ts';
import { identityOf } from '../ground/trade.ts';
import { readGroup } from './groups.ts';
import { salesMeasure } from './measures.ts';
import { countOf, fieldSql, foldedAmount, labelOf, planSql, thingOf, type Filter, type Plan } from './plan.ts';
import type { Reading } from './reading.ts';
import { readShown } from './shown.ts';

const THEM = /\b(?:those|these|them|they|their|it|its|he|she|his|hers?|that (?:one|\w+['’]s))\b/i;
const AS_WELL = /\b(?:too|also|as well|add|plus|include|alongside)\b/i;
const FINER = /\b(?:break|broken|split|within)\b/i;
const ALL_TOGETHER = /\b(?:in total|in all|altogether|combined|together|overall|add up|between them)\b/i;
const ASKS_ROWS =
  /\b(?:list|name|show(?: me)?) (?:them|those|these)\b|\b(?:who|what|which) (?:are|were) (?:they|those)\b|\bwhich ones\b/i;

const isPicking = ({ order, having }: Plan): boolean => !!order?.limit || !!having;

/** The condition of being one of the rows or groups that a ranking, or a test of their figure, picked. */
function amongPicked(catalog: Catalog, earlier: Plan): Filter | undefined {
  const [group] = earlier.groups;
  const table = group ? group.of : earlier.subject;
  const key = table && identityOf(catalog, table);
  const picks = key
    ? { sql: fieldSql(catalog, key), tables: [table] }
    : earlier.groups.length === 1
      ? group
      : undefined;
  const picked = picks && planSql(catalog, { ...earlier, countsGroups: false, picks });
  // MySQL allows no LIMIT directly inside IN.
  return picked
    ? {
        sql: `${picks.sql} IN (SELECT picked FROM (${picked}) AS earlier)`,
        tables: picks.tables,
        about: '',
        within: [],
      }
    : undefined;
}

/** The earlier conditions that the new ones do not replace. False where the one to replace is inside another part. */
function inheritFilters({ plan, grounding }: Reading, earlier: Plan): boolean {
  const nested = [
    ...earlier.filters.filter(({ within }) => within),
    ...earlier.measures.filter(({ sql }) => sql.includes('CASE')),
  ];
  if (plan.filters.some(({ about }) => about && nested.some(({ sql }) => sql.includes(` ${about} `)))) return false;
  const widens = AS_WELL.test(grounding.question) && !THEM.test(grounding.question.replace(/those (?:in|from)/i, ''));
  const narrows = (filter: Filter) =>
    /<>| NOT /.test(filter.sql) || (/\bof th(?:ose|ese|em)\b/i.test(grounding.question) && !filter.within);
  const kept = earlier.filters.filter(
    ({ about }) => !about || !plan.filters.some((filter) => filter.about === about && !narrows(filter)),
  );
  for (const filter of widens ? plan.filters : []) {
    const before = earlier.filters.filter((one) => one.about === filter.about && !kept.includes(one));
    if (before.length) filter.sql = `(${before.map(({ sql }) => sql).join(' AND ')} OR ${filter.sql})`;
  }
  plan.filters.unshift(...kept);
  plan.joined.push(...earlier.joined);
  return true;
}

/** "And suppliers?": the same question about other things. */
function swapThing(reading: Reading, earlier: Plan): Plan {
  const [tag, more] = reading.left;
  const isBare =
    tag &&
    !more &&
    /^(?:and|(?:what|how) about|same for)\b/i.test(reading.grounding.question) &&
    !THEM.test(reading.grounding.question);
  if (!isBare || !tableOf(tag) || tableOf(tag) === thingOf(earlier)) return earlier;
  if (earlier.groups.length) return { ...earlier, groups: [readGroup(reading, tag) ?? earlier.groups[0]!] };
  if (!earlier.measures[0]?.countsRows) return earlier;
  reading.take(tag);
  return { ...earlier, measures: [countOf(tableOf(tag)!)] };
}

/** The same figures, split another way or more finely. A list is counted. */
function regroup({ plan, catalog, grounding: { question } }: Reading, earlier: Plan): void {
  const picked = isPicking(earlier) && THEM.test(question) && amongPicked(catalog, earlier);
  const isSeries = plan.groups.some(({ isTime }) => isTime);
  if (!plan.order && (AS_WELL.test(question) || FINER.test(question)))
    plan.groups.unshift(...earlier.groups.filter(({ isTime }) => !(isTime && isSeries)));
  plan.measures = earlier.measures.length ? earlier.measures : [countOf(earlier.subject!)];
  plan.keepsAll = earlier.keepsAll;
  if (picked) return void plan.filters.push(picked);
  plan.having ??= earlier.having;
  if (earlier.order?.limit && !earlier.order.by && !isSeries) plan.order ??= earlier.order;
}

/** The same figures or rows, for other conditions or with more columns. Asking for columns lists what was counted. */
function adjust(reading: Reading, earlier: Plan): void {
  const { plan, catalog, grounding } = reading;
  const asksRows = ASKS_ROWS.test(grounding.question) || reading.left.some((tag) => !tag.cue);
  const unfolds = asksRows && earlier.measures.length > 0 && !earlier.groups.length;
  const { groups, having, order, measures, countsGroups, keepsAll, distinct } = earlier;
  Object.assign(plan, { groups, having: plan.having ?? having, order: plan.order ?? order, subject: thingOf(earlier) });
  Object.assign(plan, { countsGroups: countsGroups && !asksRows, distinct: plan.distinct || distinct });
  if (!unfolds) Object.assign(plan, { measures, keepsAll });
  if (reading.left.length || unfolds) readShown(reading);
  const label = unfolds && labelOf(catalog, plan.subject!);
  plan.shown.unshift(...(label && !plan.shown[0]?.sql.includes(label.sql) ? [label] : earlier.shown));
}

/** Another figure, or other rows, for the things of the earlier answer. */
function buildOn(reading: Reading, earlier: Plan): boolean {
  const { plan, catalog, grounding } = reading;
  const [measure] = plan.measures;
  const isOfThem = THEM.test(grounding.question) || !measure;
  const isAdded = AS_WELL.test(grounding.question);
  const countsThem = measure?.countsRows && measure.tables[0] === thingOf(earlier);
  const keepsGroups = !!measure && !plan.groups.length && !countsThem && !ALL_TOGETHER.test(grounding.question);
  if (keepsGroups) plan.groups = earlier.groups;
  if (keepsGroups && earlier.groups.length && (isAdded || !isOfThem)) {
    Object.assign(plan, { order: plan.order ?? earlier.order, having: plan.having ?? earlier.having });
    if (isAdded || earlier.having) plan.measures.unshift(...earlier.measures);
  } else if (isPicking(earlier) && (isOfThem || countsThem || !plan.order)) {
    const picked = amongPicked(catalog, earlier);
    if (!picked) return false;
    plan.filters.push(picked);
  } else if (isAdded && measure && !earlier.groups.length) plan.measures.unshift(...earlier.measures);
  // Only the things that the earlier figures were for.
  if (isOfThem && countsThem && earlier.measures[0]) plan.joined.push(earlier.measures[0].tables[0]!);
  if (!plan.shown.length) readShown(reading);
  return true;
}

/** A follow-up keeps what it does not replace. False where it cannot be told how. */
export function inherit(reading: Reading, before: Plan): boolean {
  const { plan, catalog, grounding, trade } = reading;
  const earlier = swapThing(reading, before);
  if (!inheritFilters(reading, earlier)) return false;
  const known = [thingOf(earlier), ...earlier.measures.map(({ tables }) => tables[0])];
  const isNew = (table: Table | undefined) =>
    table && !known.includes(table) && !plan.filters.some(({ within }) => within?.includes(table));
  const isFiltered = plan.filters.length > earlier.filters.length && !reading.cue('who');
  const asksAnew =
    plan.measures.length > 0 ||
    (!!plan.order?.by && !!plan.subject) ||
    (!isFiltered && reading.left.some((tag) => !tag.cue && isNew(reading.table(tag))));
  if (!asksAnew) (plan.groups.length && plan.groups !== earlier.groups ? regroup : adjust)(reading, earlier);
  else if (!buildOn(reading, earlier)) return false;
  // An order's total belongs to no one product.
  const takings = trade.orderAmount && foldedAmount(catalog, 'SUM', trade.orderAmount).sql;
  const sales = salesMeasure(reading, 'SUM');
  if (sales && sales.tables[0] === trade.lines)
    plan.measures = plan.measures.map((one) => (one.sql === takings ? sales : one));
  const base = plan.measures[0]?.tables[0] ?? plan.subject;
  const isAway = ({ tables }: Filter) => tables.some((table) => table !== base && !isAncestor(catalog, table, base!));
  if (base && !known.includes(base) && !THEM.test(grounding.question) && earlier.filters.some(isAway))
    reading.guesses.push(grounding.question);
  return true;
}
