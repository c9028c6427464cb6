import type { Table } from '../../../shared/catalog.ts';
import { fieldsOf, isDateField, labelColumns, type Field } from '../../sql/fields.ts';
import { isAncestor } from '../../sql/join-graph.ts';
import { isPlural } from '../../sql/words.ts';
import { LIKELY } from '../ground/lexicon.ts';
import { tableOf, type Tag } from '../ground/tags.ts';
import { mainDate } from '../ground/events.ts';
import { holdsPeople } from '../ground/value-index.ts';
import { FIGURE_CUES, HIGH_CUES, LOW_CUES, TIME_CUES } from '../ground/vocabulary.ts';
import { OPERATORS } from './comparisons.ts';
import { imply, implyPeople } from './implied.ts';
import { FUNCTIONS, salesMeasure } from './measures.ts';
import { fieldSql, thingOf, type Measure, type Plan } from './plan.ts';
import { readLimit, readRankingMeasure } from './ranking.ts';
import { isCue, type Reading } from './reading.ts';

/** These tie a follow-up to the question before, and ask nothing themselves. */
const LINKS =
  /^(?:only|also|too|same|but|again|instead|add|plus|then|split|alone|rather|out|filter|narrow|restrict|limit|figures?|numbers|results?|how|lot)$/i;

/** "The top 3", "which is worst?", "which of them has the most orders": the same groups, ranked. */
function rankAgain(reading: Reading, earlier: Plan): void {
  const { plan, left, grounding } = reading;
  const cue = reading.cue(...HIGH_CUES, ...LOW_CUES);
  const [group] = earlier.groups;
  const isEcho = (tag: Tag) =>
    group
      ? (tableOf(tag) && tableOf(tag) === group.of) ||
        (group.isTime && isCue(tag, ...TIME_CUES) && !group.sql.startsWith('CASE')) ||
        tag.fields.some(({ thing }) => fieldSql(reading.catalog, thing) === group.sql)
      : tableOf(tag) === earlier.subject;
  const names = left.filter((tag) => (tableOf(tag) || tag.fields.length || isCue(tag, ...TIME_CUES)) && !isEcho(tag));
  const ranksOther =
    cue &&
    names.some((tag) => tag.first < cue.first || (/^(?:top|best|worst|bottom)$/i.test(cue.text) && !reading.cue('by')));
  const isBare = left.every((tag) => tag === cue || tag.number !== undefined || isEcho(tag) || isCue(tag, 'who'));
  if (!cue || ranksOther || !(group || (earlier.order?.by && isBare))) return;
  const isSorting = /\b\w+ (?:first|to \w+)\b/i.test(grounding.question.slice(grounding.question.indexOf(cue.text)));
  const isSame = isCue(cue, 'earliest') && earlier.order;
  const usual = /^(?:which|who)\b|\b(?:is|was|one)\b/i.test(grounding.question) ? 1 : (earlier.order?.limit ?? 1);
  plan.order = {
    by: group ? undefined : earlier.order!.by,
    descending: isSame ? earlier.order!.descending : isCue(cue, ...HIGH_CUES),
    limit: isSorting ? earlier.order?.limit : (readLimit(reading) ?? usual),
  };
  plan.groups = earlier.groups;
  reading.take(cue, ...left.filter(isEcho));
  reading.takeCues('who', 'by', 'earliest');
  const isNamed = reading.cue('sum', 'average', 'count', 'sales', 'units', 'profit');
  const measure = group && !isNamed && readRankingMeasure(reading, cue, group.of);
  if (measure) plan.measures.push(measure);
}

/** "And the average?": the same figure, folded another way. */
function foldAgain(reading: Reading, earlier: Plan): Measure | undefined {
  const [cue, more] = reading.left;
  const fold = isCue(cue, 'sum', 'average') && !more && FUNCTIONS[cue!.cue as 'sum' | 'average'];
  const [measure] = earlier.measures;
  if (!fold) return undefined;
  if (measure && measure.sql === salesMeasure(reading, 'SUM')?.sql) return salesMeasure(reading, fold);
  const figure = earlier.shown.find(({ sql, tables: [table] }) =>
    fieldsOf(table ?? earlier.subject!).some(
      (field) => fieldSql(reading.catalog, field) === sql && reading.isQuantity(field),
    ),
  );
  const operand = measure ? /^(?:SUM|AVG|MIN|MAX)\(([^()]*)\)$/.exec(measure.sql)?.[1] : figure?.sql;
  return operand ? { sql: `${fold}(${operand})`, tables: (measure ?? figure)!.tables } : undefined;
}

/** "Only those over 1,000", after a figure for each group. */
function boundAgain(reading: Reading, earlier: Plan): void {
  const [cue, bound, unit, more] = reading.left;
  const operator = OPERATORS[cue?.cue as keyof typeof OPERATORS];
  const isOwnUnit = !unit || (!more && tableOf(unit) === earlier.measures[0]?.tables[0]);
  if (!earlier.groups.length || !operator || bound?.number === undefined || !isOwnUnit) return;
  reading.plan.having = `${operator} ${bound.number}`;
  reading.take(cue, bound, unit);
}

/** The date that the earlier figures went by, unless the follow-up speaks of other events. */
function dateAgain({ catalog, left, grounding }: Reading, earlier: Plan): Field | undefined {
  const base = earlier.measures[0]?.tables[0] ?? earlier.subject!;
  const isOtherEvent = (table: Table | undefined) =>
    table && table !== base && mainDate(catalog, table) && !isAncestor(catalog, table, base);
  const isElsewhere = (tag: Tag) =>
    isOtherEvent(tableOf(tag)) || (isCue(tag, 'sales', 'sold', 'bought') && !grounding.earlier!.isAboutSelling);
  const used = [...earlier.filters, ...earlier.groups].flatMap(({ sql, tables }) =>
    tables.flatMap(fieldsOf).filter((field) => isDateField(field) && sql.includes(fieldSql(catalog, field))),
  );
  return left.some(isElsewhere) ? undefined : (used[0] ?? mainDate(catalog, base));
}

/** Whether "how many" has a noun of its own. */
function countsOther({ left }: Reading, count: Tag): boolean {
  const noun = left.find((tag) => tag.first > count.first && !tag.value);
  if (!noun || noun.first > count.last + 2) return false;
  return !!tableOf(noun) || isCue(noun, 'units', 'distinct') || (isPlural(noun.text) && noun.fields.length > 0);
}

/** Names the things of the earlier answer, where they are what is now counted, ranked or gone through. */
function implyThem(reading: Reading, earlier: Plan, thing: Table): void {
  const { grounding, left } = reading;
  const standsAlone = (tag: Tag) =>
    !reading.near(tag, 1) || !!reading.near(tag, 1)!.cue || /\beach (?:one|of th)/i.test(grounding.question);
  const each = left.find((tag) => isCue(tag, 'each') && /each$/i.test(tag.text) && standsAlone(tag));
  if (each) return earlier.groups.length ? reading.take(each) : imply(reading, thing, each);
  if (reading.plan.order || left.some((tag) => tableOf(tag) === thing)) return;
  const count = reading.cue('count');
  if (count) return countsOther(reading, count) ? undefined : imply(reading, thing, count);
  const ranks = reading.cue(...HIGH_CUES, ...LOW_CUES, 'extreme');
  if ((ranks || reading.cue('not', 'sum', 'worth')) && (labelColumns(thing).length || !left.some(tableOf)))
    imply(reading, thing, ranks || reading.cue('sales') ? undefined : reading.cue('sum'));
}

/** Takes the words that ask nothing, and whatever follows "instead of". */
function takeLinks(reading: Reading): void {
  const { question, tags } = reading.grounding;
  const instead =
    /\b(?:instead of|rather than)\b/i.test(question) && tags.find(({ text }) => /^(?:instead|rather)$/i.test(text));
  const isLink = (tag: Tag) =>
    LINKS.test(tag.text) && !tag.value && !tableOf(tag) && tag.fields.every(({ strength }) => strength < LIKELY);
  reading.explain(...tags.filter((tag) => isLink(tag) || (instead && tag.first > instead.first)));
}

/** Reads the words that only make sense after the earlier answer. */
export function readLinks(reading: Reading, earlier: Plan): void {
  takeLinks(reading);
  reading.usualDate = dateAgain(reading, earlier);
  reading.usualMeasure = earlier.measures[0];
  // "By units" names a figure, and splits nothing.
  const by = reading.cue('by');
  if (by && isCue(reading.near(by, 1), ...FIGURE_CUES) && earlier.groups.length) reading.take(by);
  reading.plan.isOfWhole = earlier.groups.length > 0 && reading.left.length <= 2 && reading.takeCues('percent');
  if (reading.plan.isOfWhole) reading.takeCues('sum');
  const refolded = foldAgain(reading, earlier);
  if (refolded) {
    reading.plan.measures.push(refolded);
    return reading.take(...reading.left);
  }
  boundAgain(reading, earlier);
  rankAgain(reading, earlier);
  const thing = thingOf(earlier);
  const isPeople = thing && (holdsPeople(thing) || thing === reading.trade.customers);
  if (!isPeople && !reading.plan.order) implyPeople(reading);
  if (thing) implyThem(reading, earlier, thing);
}
