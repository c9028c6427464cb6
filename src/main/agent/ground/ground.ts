import type { PastTurn } from '../../../shared/answer.ts';
import type { Catalog, Table } from '../../../shared/catalog.ts';
import type { Definition } from '../../../shared/knowledge.ts';
import { isKey, keyColumn, tableKey, type Field } from '../../sql/fields.ts';
import { distanceTo, isAncestor, linkFrom, namesTableOf } from '../../sql/join-graph.ts';
import { isPlural, squash } from '../../sql/words.ts';
import { findPeriods } from './dates.ts';
import { lexiconOf, LIKELY } from './lexicon.ts';
import { tableOf, tagQuestion, type Tag } from './tags.ts';
import { missingContact } from './absent.ts';
import { missingTopic } from './topics.ts';
import { tradeAbout, type Trade } from './trade.ts';
import { isCategory, isLabel, isPersonOrCode, type Hit, type ValueIndex } from './value-index.ts';
import type { Cue } from './vocabulary.ts';

const PLAIN_TAGS = 9;

/** A question, tied to the things in one source that it refers to. */
export class Grounding {
  readonly question: string;
  readonly catalog: Catalog;
  readonly index: ValueIndex;
  /** Without filler words. */
  readonly tags: Tag[];
  readonly #words: Tag[];
  /** The question before, where this one follows it up. */
  readonly earlier: Grounding | undefined;
  /** How it was answered, where it is a past question. */
  answer: PastTurn | undefined;
  /** The selling that it is about. */
  readonly trade: Trade;

  constructor(
    question: string,
    catalog: Catalog,
    index: ValueIndex,
    definitions: Definition[],
    today: Date,
    earlier?: Grounding,
  ) {
    this.question = question;
    this.catalog = catalog;
    this.index = index;
    this.earlier = earlier;
    const previous = earlier?.allTags.findLast(({ period }) => period)?.period;
    this.#words = tagQuestion(question, catalog, index, definitions, findPeriods(question, today, previous));
    this.tags = this.#words.filter((tag) => !tag.filler);
    const bookings = /\bbooked\b/i.test(this.allText) ? (lexiconOf(catalog).get('booking')?.tables ?? []) : [];
    this.trade = tradeAbout(catalog, [...this.allTags.flatMap(tablesMeantBy), ...bookings.map(({ thing }) => thing)]);
  }

  /** With those of the questions that it follows up. */
  get allTags(): Tag[] {
    return [...(this.earlier?.allTags ?? []), ...this.tags];
  }

  get allText(): string {
    return `${this.earlier?.allText ?? ''} ${this.question}`.trim();
  }

  has(...cues: Cue[]): boolean {
    return this.allTags.some(({ cue }) => cue && cues.includes(cue));
  }

  /** The filler words between a tag and the one before it. */
  wordsBefore(tag: Tag): string {
    const before = this.#words.slice(0, Math.max(0, this.#words.indexOf(tag)));
    return before
      .slice(before.findLastIndex(({ filler }) => !filler) + 1)
      .map(({ text }) => text.toLowerCase())
      .join(' ');
  }

  /** Whether a tag is written as a name: in quotes, or with a capital that no sentence start explains. */
  isName({ text }: Tag): boolean {
    const before = this.question.slice(0, this.question.indexOf(text));
    if (this.question.includes(`${text}:`)) return false;
    return (
      /["“‘']$/.test(before) ||
      (/^\p{Lu}\p{Ll}/u.test(text) && /[\p{L},] $/u.test(before) && /\p{Ll}/u.test(before.slice(1)))
    );
  }

  namesTable(table: Table, strength = 0): boolean {
    return this.allTags.some(({ tables }) =>
      tables.some((named) => named.thing === table && named.strength >= strength),
    );
  }

  namesField({ column }: Field, strength = 0): boolean {
    return this.allTags.some(({ fields }) =>
      fields.some((named) => named.thing.column === column && named.strength >= strength),
    );
  }

  /** Whether it is short enough for code to know what each word is there for. */
  get isPlain(): boolean {
    return this.tags.length <= PLAIN_TAGS;
  }

  get isAboutSelling(): boolean {
    return this.has('sales', 'sold', 'bought', 'bestseller', 'worstseller', 'profit', 'basket') && !!this.trade.orders;
  }

  /** The tables that the question is about, the likeliest first. */
  get subjects(): Table[] {
    const { lines, orders } = this.trade;
    const named = this.allTags.flatMap((tag) => (tag.cue === 'sales' ? [] : (tableOf(tag) ?? [])));
    const owners = this.allTags.flatMap(({ fields, cue }) => {
      const sure = cue ? [] : fields.filter(({ strength }) => strength >= LIKELY);
      const tables = sure.map(({ thing }) => thing.table);
      // A line may repeat a column of its order.
      if (tables.length === 2 && tables.includes(orders!) && tables.includes(lines!)) return orders!;
      return tables.length === 1 ? tables : [];
    });
    return [
      ...new Set([
        ...(this.isAboutSelling && !this.has('count') ? [orders!] : []),
        ...named,
        ...owners,
        ...(this.isAboutSelling ? [lines ?? orders!] : []),
      ]),
    ];
  }

  /** Lower is nearer to what the question is about. */
  #remoteness(table: Table, subjects: Table[]): number {
    if (!subjects.length) return table.kind === 'view' ? 1 : 0;
    if (namesTableOf(this.catalog, subjects[0]!) === table) return 0;
    return (
      Math.min(12, distanceTo(this.catalog, subjects.slice(0, 1), table)) * 0.6 +
      Math.min(12, distanceTo(this.catalog, subjects, table))
    );
  }

  #beside(tag: Tag): Tag[] {
    const at = this.tags.indexOf(tag);
    return [this.tags[at - 1], this.tags[at + 1]].flatMap((one) => (one && at >= 0 ? one : []));
  }

  /** The columns that a tag could name, the likeliest first. */
  fieldsFor(tag: Tag, fits: (field: Field) => boolean = () => true, subjects = this.subjects): Ranked<Field>[] {
    const owner = this.#beside(tag).map((one) =>
      one.last === tag.first - 1 || this.wordsBefore(one).startsWith('of') ? tableOf(one) : undefined,
    );
    const valued = this.tags.flatMap((one) =>
      one.value && !subjects.length ? this.optionsFor(one)[0]!.thing[0]!.table : [],
    );
    return ranked(
      tag.fields.filter(({ thing }) => fits(thing)),
      ({ thing, strength }) =>
        strength * 4 +
        (owner.includes(thing.table) ? 3 : 0) -
        this.#remoteness(thing.table, [...subjects, ...valued]) -
        (isKey(this.catalog, thing) ? 0.3 : 0) +
        (thing.table === this.trade.orders ? 0.05 : 0),
    ).map(({ thing, score }) => ({ thing: thing.thing, score }));
  }

  /** The cells that a value tag could mean, the likeliest first. */
  optionsFor(tag: Tag, subjects = this.subjects): Ranked<Hit[]>[] {
    const beside = this.#beside(tag);
    return ranked(tag.value?.options ?? [], ([hit]) => {
      const { table, column, value } = hit!;
      const columnNamed = beside.some(({ fields }) => fields.some(({ thing }) => thing.column === column));
      const namesOwner = (one: Tag) =>
        one.last === tag.first - 1
          ? !isPlural(one.text) || /^(?:named|called)/.test(this.wordsBefore(tag))
          : one.first === tag.last + 1 && !isPlural(one.text);
      // "The London office".
      const isItsOwn =
        isCategory(hit!) &&
        beside.some((one) => tableOf(one) === table && one.first === tag.last + 1 && !isPlural(one.text));
      const tableNamed = isLabel(hit!) && beside.some((one) => tableOf(one) === table && namesOwner(one));
      // An album that is named after its artist, or an order addressed to its customer, stands for the larger thing.
      const isNamesake =
        !tableNamed &&
        isLabel(hit!) &&
        tag.value!.options.some(([other]) => isLabel(other!) && isAncestor(this.catalog, other!.table, table));
      // "French" is a language before it is France.
      const isStretched =
        tag.value!.how === 'same' &&
        /(?:ese|ish|ch|an)$/i.test(tag.text) &&
        !squash(value).startsWith(squash(tag.text));
      const copiesKey = linkFrom(this.catalog, table, column.name) && column !== keyColumn(table);
      const kind = (isLabel(hit!) ? 2 : 0) + (isCategory(hit!) ? 2.5 : 0) - (copiesKey ? 0.1 : 0);
      return (
        kind +
        (columnNamed ? 4 : 0) +
        (tableNamed ? 1.5 : isItsOwn ? 3 : 0) -
        (isNamesake ? 3 : 0) -
        (isStretched ? 5 : 0) +
        (value === tag.text ? 0.05 : 0) -
        this.#remoteness(table, subjects) * (isLabel(hit!) ? 0.6 : 1)
      );
    });
  }

  /** What the question asks about that the source does not record. */
  get missingTopic(): string | undefined {
    const ownWords = this.#words.filter(({ value, definition }) => !definition && value?.how !== 'same');
    const text = ownWords.map(({ text: words }) => words.toLowerCase()).join(' ');
    return missingTopic(text, this.catalog) ?? missingContact(this.tags);
  }

  /** Whether it names a table, a column, a measure, a person or a product of the source, or speaks of the user's own business. */
  get touchesData(): boolean {
    const isPerson = ([hit]: Hit[]) => isLabel(hit!) && isPersonOrCode(hit!);
    const isTraded = ([hit]: Hit[]) =>
      isLabel(hit!) &&
      ([this.trade.products, this.trade.customers].includes(hit!.table) ||
        /supplier|vendor/.test(tableKey(hit!.table)));
    const isOwnName = ({ text, value }: Tag) =>
      value?.how === 'same'
        ? value.options.some((cells) => isPerson(cells) || (/\s/.test(text) && isTraded(cells)))
        : value?.how === 'part' && value.options.every(isPerson);
    const names = (tag: Tag) =>
      tag.definition ||
      isOwnName(tag) ||
      (!tag.cue && [...tag.tables, ...tag.fields].some(({ strength }) => strength >= LIKELY));
    return this.allTags.some(names) || this.isAboutSelling || /\b(?:[Oo]ur|[Ww]e|[Mm]y|us)\b/.test(this.allText);
  }
}

export interface Ranked<Thing> {
  thing: Thing;
  score: number;
}

function ranked<Thing>(things: Thing[], scoreOf: (thing: Thing) => number): Ranked<Thing>[] {
  return things.map((thing) => ({ thing, score: scoreOf(thing) })).sort((a, b) => b.score - a.score);
}

/** The one table that a tag's name, value or column belongs to. */
function tablesMeantBy(tag: Tag): Table[] {
  const owners = tag.value?.options.map(([hit]) => hit!.table) ?? tag.fields.map(({ thing }) => thing.table);
  return tag.cue ? [] : tableOf(tag) ? [tableOf(tag)!] : new Set(owners).size === 1 ? owners.slice(0, 1) : [];
}
