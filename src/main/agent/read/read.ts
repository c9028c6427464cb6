import type { Table } from '../../../shared/catalog.ts';
import { isDate, tableKey } from '../../sql/fields.ts';
import type { Link } from '../../sql/join-graph.ts';
import { plural } from '../../sql/words.ts';
import type { Grounding } from '../ground/ground.ts';
import { tableOf } from '../ground/tags.ts';
import { readFilters } from './filters.ts';
import { readLinks } from './follow-up.ts';
import { readGroups } from './groups.ts';
import { readImplied } from './implied.ts';
import { inherit } from './inherit.ts';
import { readMeasures } from './measures.ts';
import { planOf } from './plan-of.ts';
import { fromOf, labelOf, planSql, type Plan } from './plan.ts';
import { readRanking } from './ranking.ts';
import { Reading } from './reading.ts';
import { readShare } from './shares.ts';
import { readSorting } from './sorting.ts';
import { readContents, readOwnTotals, readPrice, readShown } from './shown.ts';

/** The query that code alone makes of a question: a second opinion on the model's, at no cost in tokens. */
export interface Draft {
  sql: string;
  /** The words that it passed over or had to guess at. With none, it accounts for the whole question. */
  guesses: string[];
}

const MOST_GUESSES = 2;

/** "How many customers ordered more than once" counts the groups that pass. */
function countGroups({ plan, catalog, grounding }: Reading): void {
  const subject = grounding.tags.map(tableOf).find(Boolean);
  const count = plan.measures.find(({ countsRows, tables }) => countsRows && tables[0] === subject);
  const group = subject && labelOf(catalog, subject);
  if (!plan.having || plan.groups.length || plan.measures.length !== 2 || !count || !group) return;
  Object.assign(plan, { measures: plan.measures.filter((one) => one !== count), groups: [group], countsGroups: true });
}

/** Whether each part of a plan has the other parts that it needs. */
function isSound({ measures, groups, having, isOfWhole, share, per, order, change }: Plan): boolean {
  // Only one plain aggregate can be kept to some of the rows.
  if ((share || change) && !/^(?:SUM|COUNT|AVG)\(/.test(measures[0]?.sql ?? '')) return false;
  if (change) return !groups.length && !per && !having;
  if (!measures.length) return !groups.length && !having && !isOfWhole && !per && (!order || !!order.by);
  return groups.length > 0 || !(having || isOfWhole || order?.by);
}

/** Joined tables that are seldom what was meant: events that merely share a parent, or rows that were to be absent. */
function strayTables({ catalog, plan }: Reading): Table[] {
  const links = fromOf(catalog, plan)?.links ?? [];
  const isSibling = ({ from, to }: Link) =>
    plan.measures[0] &&
    !plan.measures[0].countsRows &&
    to.columns.some(isDate) &&
    links.some((one) => one.up && one.to === from);
  const isAbsent = ({ to }: Link) =>
    plan.filters.some(({ sql, within }) => within?.[0] === to && /NOT IN .* IS NOT NULL\)$/.test(sql));
  return links.filter((link) => !link.up && (isSibling(link) || isAbsent(link))).map(({ to }) => to);
}

function read(grounding: Grounding, earlier: Plan | undefined): Reading | undefined {
  const reading = new Reading(grounding);
  const { plan, trade } = reading;
  if (earlier) readLinks(reading, earlier);
  else readImplied(reading);
  for (const rule of [
    readFilters,
    readPrice,
    readContents,
    readOwnTotals,
    readShare,
    readSorting,
    readGroups,
    readRanking,
    readMeasures,
    countGroups,
  ])
    rule(reading);
  plan.distinct = reading.takeCues('distinct') && !plan.measures.length;
  if (earlier && !inherit(reading, earlier)) return undefined;
  if (!earlier && !plan.shown.length) readShown(reading);
  const sells = trade.orders && reading.takeCues('bought', 'sold');
  if (sells && !plan.having && !plan.filters.some(({ within }) => within?.includes(trade.orders!)))
    plan.joined.push((plan.subject === trade.products && trade.lines) || trade.orders!);
  if (reading.left.length === 1) reading.takeCues('both');
  for (const tag of reading.left.filter((one) => !one.cue && reading.table(one))) {
    const table = reading.table(tag)!;
    const isSpent = plan.filters.some(({ within }) => within?.includes(table));
    if (!isSpent) plan.joined.push(table);
    if (!tableOf(tag) && table !== plan.subject) reading.guesses.push(tag.text);
    reading.take(tag);
  }
  // "Still" and "yet" always pick some rows out.
  const [waiting] = /\b(?:still|yet)\b/i.exec(grounding.question) ?? [];
  if (waiting && !plan.filters.length && !plan.share) reading.guesses.push(waiting);
  reading.guesses.push(...strayTables(reading).map((table) => plural(tableKey(table))));
  return !reading.left.length && isSound(plan) && reading.guesses.length <= MOST_GUESSES ? reading : undefined;
}

/** Reads a question of a common form, or a follow-up to the query that was shown. Undefined where any part is beyond these rules. */
export function draftQuery(grounding: Grounding): Draft | undefined {
  const earlier = grounding.earlier && planOf(grounding.catalog, grounding.earlier.answer!.sql!);
  const reading = grounding.earlier && !earlier ? undefined : read(grounding, earlier);
  const sql = reading && planSql(grounding.catalog, reading.plan);
  return sql ? { sql, guesses: reading.guesses } : undefined;
}
