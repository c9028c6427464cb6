import type { Table } from '../../../shared/catalog.ts';
import { columnKey, fieldsOf, isDate, isKey, isNumeric, type Field } from '../../sql/fields.ts';
import { isAncestor } from '../../sql/join-graph.ts';
import { isPlural } from '../../sql/words.ts';
import { SURE } from '../ground/lexicon.ts';
import { tableOf, type Tag } from '../ground/tags.ts';
import { mainDate } from '../ground/events.ts';
import { priceOf, totalOf } from '../ground/trade.ts';
import { holdsPeople } from '../ground/value-index.ts';
import { HIGH_CUES, LOW_CUES, TIME_CUES } from '../ground/vocabulary.ts';
import { canGroup, readGroup } from './groups.ts';
import { readCounted, readFigure, salesMeasure, unitsMeasure } from './measures.ts';
import { readDate } from './periods.ts';
import { countOf, fieldSql, pieceOf, type Measure } from './plan.ts';
import { isCue, type Reading } from './reading.ts';

const LENGTH = /\b(?:duration|length|(?:milli)?second|minute|runtime|time day|page)\b/;
const BIRTH = /\b(?:birth|birthdate|dob|born)\b/;
/** The columns that a superlative can be about, and whether it wants their highest value. */
const EXTREMES: Record<string, [RegExp, boolean][]> = {
  longest: [[LENGTH, true]],
  shortest: [
    [LENGTH, false],
    [/height/, false],
  ],
  tallest: [[/height/, true]],
  heaviest: [[/weight/, true]],
  lightest: [[/weight/, false]],
  oldest: [
    [/\bage$/, true],
    [BIRTH, false],
  ],
  youngest: [
    [/\bage$/, false],
    [BIRTH, true],
  ],
};

interface Ranking {
  field: Field;
  descending: boolean;
}

/** The number of rows wanted: "top 5", "five most", "which 3 products". */
export function readLimit(reading: Reading): number | undefined {
  const tag = reading.left.find(({ number }) => Number.isInteger(number) && number! > 0 && number! <= 100);
  reading.take(tag);
  return tag?.number;
}

function extremeOf(cue: Tag, table: Table): Ranking | undefined {
  return (EXTREMES[cue.text.toLowerCase()] ?? []).flatMap(([name, descending]) =>
    fieldsOf(table).flatMap((field) =>
      name.test(columnKey(field.column)) && field.column.type !== 'text' ? { field, descending } : [],
    ),
  )[0];
}

/** The one column by which a table's own rows are ranked: its price, its date, its total, or one that is named. */
function readRankingColumn(reading: Reading, cue: Tag, table: Table): Field | undefined {
  const { catalog, trade } = reading;
  if (isCue(cue, 'dearest', 'cheapest')) return priceOf(catalog, table) ?? totalOf(catalog, table)?.fields[0];
  if (isCue(cue, 'latest', 'earliest'))
    return mainDate(catalog, table)?.table === table ? readDate(reading) : undefined;
  if (!isCue(cue, 'most', 'least') && !/^(?:long|short)est$/i.test(cue.text)) return undefined;
  const fits = (field: Field) =>
    field.table === table && (isNumeric(field.column) || isDate(field.column)) && !isKey(catalog, field);
  const named = reading.left.find(
    (tag) =>
      tag.first > cue.first &&
      !tableOf(tag) &&
      (isCue(tag, 'stock')
        ? trade.stock?.table === table
        : tag.fields.some(({ thing, strength }) => fits(thing) && (!tag.cue || strength === 1))),
  );
  if (!named) {
    const isBare = reading.left.every((tag) =>
      tag.cue ? tag === cue || isCue(tag, 'worth', 'by', 'who') : tag.first < cue.first || tableOf(tag) === table,
    );
    return isBare && !isCue(cue, 'extreme') ? totalOf(catalog, table)?.fields[0] : undefined;
  }
  const field = isCue(named, 'stock') ? trade.stock : reading.field(named, fits);
  reading.take(named, isCue(reading.near(named, -1), 'count') && reading.near(named, -1));
  return field;
}

/** What groups are ranked by, where no total, count or average is asked for in so many words. */
export function readRankingMeasure(reading: Reading, cue: Tag, owner: Table | undefined): Measure | undefined {
  const { catalog, trade } = reading;
  const operand = reading.left.find((tag) => tag.first > cue.first && !isCue(tag, 'sold', 'bought'));
  const isGoods =
    !!owner &&
    (trade.products
      ? owner === trade.products || isAncestor(catalog, owner, trade.products)
      : owner === trade.lines && !/customer|client/i.test(reading.grounding.question));
  const isPaidFor = /\b(?:pay|paid)\b/i.test(reading.grounding.question) && tableOf(operand) === trade.orders;
  if (operand && isPaidFor) return readFigure(reading, 'SUM', operand);
  if (operand)
    return tableOf(operand) ||
      (isPlural(operand.text) && !operand.cue && !operand.fields.some(({ thing }) => reading.isQuantity(thing)))
      ? readCounted(reading, operand)
      : readFigure(reading, 'SUM', operand);
  if (reading.usualMeasure && isCue(cue, 'most', 'least', 'earliest') && !reading.cue('sold', 'bought'))
    return undefined;
  const sells = reading.takeCues('sold', 'bought') || isCue(cue, 'bestseller', 'worstseller');
  // "Our lowest products" does not say in what.
  if (!sells && /^(?:low|high|small)est$|^m(?:ax|in)/i.test(cue.text) && !isCue(cue, 'commonest'))
    reading.guesses.push(cue.text);
  if (isGoods && (sells || owner === trade.products) && !isCue(cue, 'commonest', 'rarest'))
    return unitsMeasure(reading);
  if (isCue(cue, 'most', 'least') || /sell/i.test(cue.text)) return salesMeasure(reading, 'SUM');
  const named = reading.left.find(tableOf);
  reading.take(named);
  const counted = tableOf(named) ?? (reading.plan.groups[0]!.of ? trade.orders : reading.plan.groups[0]!.tables[0]);
  return counted && !(counted === owner && reading.plan.groups[0]!.of) ? countOf(counted) : undefined;
}

/** "Which genre sells most", "top 5 customers by revenue", "our three dearest products". */
export function readRanking(reading: Reading): void {
  const { plan, catalog } = reading;
  const cues = reading.left.filter((tag) => isCue(tag, ...HIGH_CUES, ...LOW_CUES, 'extreme'));
  const top = cues.length > 1 && /^top$/i.test(cues[0]!.text) && cues.shift();
  const [cue] = cues;
  if (!cue || plan.groups.length || plan.order) return;
  const isThing = (tag: Tag) =>
    isCue(tag, ...TIME_CUES) ||
    (!tag.cue &&
      !tag.isVerb &&
      (reading.table(tag) ||
        tag.fields.some(
          ({ thing, strength }) => thing.column.type === 'text' || (strength >= SURE && isKey(catalog, thing)),
        )));
  const ranked = reading.left.find(isThing);
  const next = reading.near(cue, 1);
  const foldsColumn =
    isCue(cue, 'most', 'least') &&
    next &&
    !isThing(next) &&
    !/ed$/i.test(next.text) &&
    next.fields.some(({ thing }) => isNumeric(thing.column));
  if (!ranked || (ranked.first > cue.first && (foldsColumn || isCue(next, 'average', 'most', 'least')))) return;
  const descending = isCue(cue, ...HIGH_CUES) || /^longest$/i.test(cue.text);
  const given = readLimit(reading);
  if (!given && isPlural(ranked.text)) reading.guesses.push(ranked.text);
  const limit = given ?? (isPlural(ranked.text) ? 10 : 1);
  const named = tableOf(ranked) || ranked.cue ? undefined : reading.field(ranked, canGroup);
  const owner = tableOf(ranked) ?? named?.table;
  const ranksRows =
    owner &&
    owner !== reading.trade.orderKey?.table &&
    !reading.cue('sum', 'average') &&
    reading.left.some((tag) => tableOf(tag) === owner);
  // "Who placed the biggest order" ranks the orders, not their owners.
  const single =
    next !== ranked && next && next.first <= cue.last + 2 && !next.cue && !isPlural(next.text) && !next.isVerb
      ? tableOf(next)
      : undefined;
  const size = ranksRows && single && isCue(cue, 'most', 'least') ? totalOf(catalog, single)?.fields[0] : undefined;
  const field = size ?? (ranksRows && readRankingColumn(reading, cue, owner));
  const dated = ranksRows && /^oldest$/i.test(cue.text) && !holdsPeople(owner) && mainDate(catalog, owner);
  const byAge = dated && dated.table === owner ? { field: dated, descending: false } : undefined;
  const ranking = field ? { field, descending } : ranksRows ? (extremeOf(cue, owner) ?? byAge) : undefined;
  if (!ranking && isCue(cue, 'dearest', 'cheapest', 'latest', 'earliest', 'extreme')) return;
  reading.take(cue, top);
  reading.takeCues('by', 'who');
  if (ranking) {
    reading.takeCues('worth');

    // "The dearest thing we sell" is on offer, sold or not.
    reading.take(...reading.left.filter(({ text }) => /^sell$/i.test(text)));
    plan.subject = owner;
    plan.order = { by: pieceOf(catalog, ranking.field), descending: ranking.descending, limit };
    if (ranking.field.column.profile?.nulls)
      plan.filters.push({ sql: `${fieldSql(catalog, ranking.field)} IS NOT NULL`, about: '', tables: [owner!] });
    return;
  }
  const group = readGroup(reading, ranked);
  if (!group) return void reading.left.push(cue);
  plan.groups.push(group);
  // Rows with no name are not a thing that could rank.
  if (named?.column.profile?.nulls) reading.filter(named, (name) => `${name} IS NOT NULL`).about = '';
  plan.order = { descending, limit };
  if (
    reading.cue('sum', 'average', 'count', 'sales', 'units', 'profit') ||
    reading.left.some(({ definition }) => definition)
  )
    return;
  const measure = readRankingMeasure(reading, cue, owner);
  if (measure) plan.measures.push(measure);
}
