import type { Table } from '../../../shared/catalog.ts';
import { columnKey, fieldsOf, labelColumns, tableKey } from '../../sql/fields.ts';
import { childLinks, distanceTo, isAncestor } from '../../sql/join-graph.ts';
import { isPlural } from '../../sql/words.ts';
import { STAFF_COLUMN } from '../ground/lexicon.ts';
import { isUnknown, tableOf, type Tag } from '../ground/tags.ts';
import { holdsPeople, isLabel } from '../ground/value-index.ts';
import { TIME_CUES } from '../ground/vocabulary.ts';
import { isCue, type Reading } from './reading.ts';

const CUSTOMERS = /customer|client|member|guest|buyer/;
const PURCHASING = /\bwe (?:get|buy|order|source)\b.*\bfrom\b/i;

/** What people do, and the tables of those who do it. */
const DOERS: [verbs: RegExp, table: RegExp][] = [
  [PURCHASING, /supplier|vendor/],
  [
    /\b(?:works?|sold|sells?|handled?|handles|took|taken|served|looks? after|hired|rang|tips|gives?|gave)\b/i,
    /employee|staff|cashier|\brep\b|seller/,
  ],
  [/\b(?:bought|buys?|ordered|placed?|spen[dt]s?|spenders?|paid|purchased|owes?|booked|shopped)\b/i, CUSTOMERS],
];

export const namedTables = (reading: Reading): Table[] =>
  reading.left.flatMap((tag) => (tag.cue ? [] : (reading.table(tag) ?? [])));

/** Reads a table's name into the question, just after a tag. */
export function imply(reading: Reading, table: Table, after: Tag | undefined, text = tableKey(table)): void {
  const at = after ? after.last + 0.5 : -1;
  const tag = { text, first: at, last: at, tables: [{ thing: table, strength: 1 }], fields: [] };
  reading.left.splice(after ? reading.left.indexOf(after) + 1 : 0, 0, tag);
  reading.implied ??= table;
}

/** In one flat table, people are a column. */
function implyColumn(reading: Reading, who: Tag, kind: RegExp): void {
  const isOfKind = (key: string) =>
    kind.test('staff') ? STAFF_COLUMN.test(key) : kind.test(key.replace(/ name$/, '')) && !/ (?!name)/.test(key);
  const thing = (reading.trade.orders ? fieldsOf(reading.trade.orders) : []).find(
    ({ column }) => column.type === 'text' && isOfKind(columnKey(column)),
  );
  if (thing) reading.left[reading.left.indexOf(who)] = { ...who, cue: undefined, fields: [{ thing, strength: 1 }] };
}

/** "Who" is a customer or one of the staff, by what they do. */
export function implyPeople(reading: Reading): void {
  const named = namedTables(reading);
  const { catalog, grounding } = reading;
  const who = reading.cue('who');
  const isColumn = (tag: Tag) =>
    !tag.cue && !tableOf(tag) && tag.fields.some(({ thing }) => thing.column.type === 'text');
  if (!who || named.some(holdsPeople) || reading.left.some(isColumn)) return;
  const told = DOERS.find(([verbs]) => verbs.test(grounding.question))?.[1];
  const isPerson = (tag: Tag) => tag.value?.options.some(([hit]) => holdsPeople(hit!.table));
  const isOpen = !grounding.tags.some((tag) => isPerson(tag) || isUnknown(tag) || (!tag.cue && tag.fields.length));
  const isCustomer = /^whose$/i.test(who.text) || (isOpen && !named.length);
  const kind = told ?? (who === reading.left[0] && isCustomer ? CUSTOMERS : undefined);
  if (!kind) return;
  if (!told && !grounding.earlier) reading.guesses.push(who.text);
  const table =
    (kind === CUSTOMERS && reading.trade.customers) ||
    catalog.tables.find((one) => kind.test(tableKey(one)) && labelColumns(one).length);
  if (table) imply(reading, table, who, /^who are/i.test(grounding.question) ? 'persons' : 'who');
  else implyColumn(reading, who, kind);
}

/** A kind stands for the things of that kind: "baristas" are staff, "beverages" are products. */
function implyRows(reading: Reading): void {
  const { catalog, grounding, trade } = reading;
  const tag = reading.left.find(({ value }) => value);
  const hit = tag && grounding.optionsFor(tag)[0]!.thing[0]!;
  if (!hit) return;
  const isApart = !trade.orders || distanceTo(catalog, [trade.orders], hit.table) === Infinity;
  const ranksGoods = reading.cue('bestseller', 'worstseller') || (reading.cue('most', 'least') && reading.cue('sold'));
  if (grounding.isAboutSelling && !isApart && !ranksGoods) return;
  if (!isLabel(hit)) return imply(reading, hit.table, tag, tag.text);
  const namesOther = reading.left.some((one) => !one.cue && one.fields.some(({ thing }) => thing.table === hit.table));
  const [child, another] = childLinks(catalog, hit.table);
  if (child && !another && !namesOther && /\b(?:type|kind|status)$/.test(tableKey(hit.table)))
    return imply(reading, child.to, tag, tag.text);
  if (trade.products && isAncestor(catalog, hit.table, trade.products) && !namesOther)
    imply(reading, trade.products, tag, tag.text);
}

/** Goods go by many names. An unknown one, such as "bikes", is taken for them where it is sold, stocked or priced. */
function implyGoods(reading: Reading, named: Table[]): void {
  const { grounding, trade } = reading;
  const noun = grounding.tags.findLast((tag) => isUnknown(tag) && isPlural(tag.text));
  const isGoods = reading.cue('sold', 'bought', 'stock', 'noStock', 'lowStock', 'bestseller', 'dearest', 'cheapest');
  if (!noun || !isGoods || !trade.products || named.includes(trade.products) || reading.cue('sales')) return;
  imply(
    reading,
    trade.products,
    reading.left.findLast(({ first }) => first < noun.first),
    noun.text,
  );
}

/** "How many of each tea", "what is in the herbs category": the products of a kind. */
function implyRange(reading: Reading, products: Table): void {
  const { catalog, grounding } = reading;
  const kind = reading.left.find(({ value }) => value);
  const hit = kind && grounding.optionsFor(kind)[0]!.thing[0]!;
  const isKind =
    hit &&
    (hit.table === products
      ? !isLabel(hit)
      : /categor|genre|brand/.test(tableKey(hit.table)) && distanceTo(catalog, [products], hit.table) < Infinity);
  if (!isKind) return;
  if (isCue(reading.near(kind, -1), 'each') && !tableOf(reading.near(kind, 1))) imply(reading, products, kind);
  else if (/^what(?:['’]?s| is| do we have) in\b/i.test(grounding.question)) imply(reading, products, undefined);
}

/** Adds the table that a question is about without naming it. */
export function readImplied(reading: Reading): void {
  const { products } = reading.trade;
  const named = () => namedTables(reading);
  implyPeople(reading);
  if (
    products &&
    !named().includes(products) &&
    /^what do we (?:sell|stock|offer|carry)\b/i.test(reading.grounding.question)
  ) {
    reading.takeCues('sold');
    imply(reading, products, undefined);
  }
  if (/\bdo we (?:sell|stock|offer)\W*$/i.test(reading.grounding.question) && !reading.cue('sum'))
    reading.takeCues('sold');
  implyGoods(reading, named());
  if (products && !named().includes(products)) implyRange(reading, products);
  if (PURCHASING.test(reading.grounding.question)) {
    reading.takeCues('bought');
    const asksGoods = /\b(?:what|everything) (?:do |did )?we\b/i.test(reading.grounding.question);
    if (products && asksGoods && !named().includes(products)) imply(reading, products, undefined);
  }
  if (!named().length) implyRows(reading);
  if (
    named().length ||
    !products ||
    reading.left.some((tag) => !tag.cue && tag.fields.some(({ thing }) => thing.column.type === 'text'))
  )
    return;
  const unsold = reading.left.find((tag) => isCue(tag, 'not') && isCue(reading.near(tag, 1), 'sold', 'bought'));
  const sellsMost = /^what\b/i.test(reading.grounding.question) && reading.cue('sold') && reading.cue('most', 'least');
  const goods =
    unsold ||
    (!reading.cue(...TIME_CUES) && sellsMost) ||
    reading.cue('dearest', 'cheapest', 'bestseller', 'worstseller', 'noStock', 'lowStock');
  if (goods) imply(reading, products, undefined, /sellers$/i.test(goods.text) ? goods.text : undefined);
}
