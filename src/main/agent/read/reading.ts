import type { Catalog, Table } from '../../../shared/catalog.ts';
import { isKey, isNumeric, type Field } from '../../sql/fields.ts';
import { childLinks, distanceTo, isAncestor } from '../../sql/join-graph.ts';
import type { Grounding } from '../ground/ground.ts';
import { isUnknown, tableOf, type Tag } from '../ground/tags.ts';
import { totalOf, type Amount, type Trade } from '../ground/trade.ts';
import type { Cue } from '../ground/vocabulary.ts';
import { fieldSql, type Filter, type Measure, type Plan } from './plan.ts';

export const isCue = (tag: Tag | undefined, ...cues: Cue[]): boolean => !!tag?.cue && cues.includes(tag.cue);

/** A question being read into a plan. Each rule takes the tags that it explains; the plan stands only if none is left. */
export class Reading {
  readonly grounding: Grounding;
  readonly catalog: Catalog;
  trade: Trade;
  readonly plan: Plan = { shown: [], measures: [], filters: [], groups: [], joined: [] };
  /** The tags not yet explained, in order. */
  left: Tag[];
  /** Why the plan is only a fair guess, if it is. */
  guesses: string[] = [];
  /** The table that the question is about without naming it. */
  implied: Table | undefined;
  /** The date that its period or its groups go by. */
  date: Field | undefined;
  /** What the answer before went by and measured, where this follows it up. */
  usualDate: Field | undefined;
  usualMeasure: Measure | undefined;

  constructor(grounding: Grounding) {
    this.grounding = grounding;
    this.catalog = grounding.catalog;
    this.trade = grounding.trade;
    this.left = grounding.tags.filter((tag) => !isUnknown(tag));
    this.guesses.push(...grounding.tags.filter(isUnknown).map(({ text }) => text));
  }

  take(...tags: (Tag | undefined | false)[]): void {
    this.left = this.left.filter((tag) => !tags.includes(tag));
  }

  /** Takes tags, unknown words among them. */
  explain(...tags: Tag[]): void {
    this.take(...tags);
    this.guesses = this.guesses.filter((guess) => !tags.some(({ text }) => text === guess));
  }

  filter(field: Field, test: (name: string) => string, ...others: Field[]): Filter {
    const name = fieldSql(this.catalog, field);
    this.plan.filters.push({ sql: test(name), about: name, tables: [field, ...others].map(({ table }) => table) });
    return this.plan.filters.at(-1)!;
  }

  readonly isQuantity = (field: Field): boolean => isNumeric(field.column) && !isKey(this.catalog, field);

  cue(...cues: Cue[]): Tag | undefined {
    return this.left.find((tag) => isCue(tag, ...cues));
  }

  /** Takes every tag with one of these cues, and says whether there was any. */
  takeCues(...cues: Cue[]): boolean {
    const tags = this.left.filter((tag) => isCue(tag, ...cues));
    this.take(...tags);
    return tags.length > 0;
  }

  /** The unexplained tag so many places after, or before, another. */
  near(tag: Tag, places: number): Tag | undefined {
    const at = this.left.indexOf(tag);
    return at < 0 ? undefined : this.left[at + places];
  }

  /** The column that a tag names, among those that fit. A close call is recorded as a guess. */
  field(tag: Tag | undefined, fits?: (field: Field) => boolean): Field | undefined {
    if (!tag || tag.value) return undefined;
    const [best, next] = this.grounding.fieldsFor(
      tag,
      fits,
      this.implied && !this.grounding.has('bestseller', 'worstseller', 'sales', 'bought') ? [this.implied] : undefined,
    );
    // A line may repeat a column of its order.
    const tables = [best?.thing.table, next?.thing.table];
    const isCopy =
      next?.thing.column.name === best?.thing.column.name &&
      [this.trade.orders, this.trade.lines].every((table) => table && tables.includes(table));
    const isClose = best && next && best.score - next.score < 0.2 && !isCopy;
    if (best && (isClose || this.#isFarFetched(best.thing)) && !this.guesses.includes(tag.text))
      this.guesses.push(tag.text);
    return best?.thing;
  }

  /** A column of a table that the question does not name, and that none that it names belongs to. */
  #isFarFetched({ table }: Field): boolean {
    const { catalog, grounding, trade } = this;
    const named = grounding.allTags.flatMap((tag) => tableOf(tag) ?? []);
    const near = [...named, ...(grounding.isAboutSelling && trade.lines ? [trade.lines] : [])];
    const reaches = (one: Table) =>
      one === table || isAncestor(catalog, table, one) || childLinks(catalog, one).some(({ to }) => to === table);
    return named.length > 0 && !near.some(reaches);
  }

  /** The table that a tag names. A verb such as "supplies" counts where it can name nothing else. */
  table(tag: Tag | undefined): Table | undefined {
    return (
      tableOf(tag) ??
      (tag && !tag.cue && tag.tables.length === 1 && tag.fields.every(({ strength }) => strength <= 0.5)
        ? tag.tables[0]!.thing
        : undefined)
    );
  }

  /** The table whose rows the question is about. */
  get subject(): Table | undefined {
    return this.implied ?? this.grounding.subjects[0];
  }

  /** The amounts of a subject that has nothing to do with selling, such as expenses. "Spent" then means these. */
  get ledger(): Amount | undefined {
    const { catalog, trade } = this;
    const table = this.implied ?? this.grounding.subjects.find((one) => one !== trade.orders);
    const isApart = table && (!trade.orders || distanceTo(catalog, [trade.orders], table) === Infinity);
    return isApart ? totalOf(catalog, table) : undefined;
  }

  /** Whether "how much" means money that changed hands, with no table or figure named for it. */
  get isAboutPaying(): boolean {
    return (
      /\b(?:pay|paid|received?|collected|came in|come in)\b/i.test(this.grounding.question) &&
      !/\bwe (?:pay|paid)\b/i.test(this.grounding.question) &&
      this.grounding.has('sum') &&
      !this.ledger &&
      !this.grounding.tags.some(
        (tag) => !tag.cue && !tableOf(tag) && tag.fields.some(({ thing }) => this.isQuantity(thing)),
      )
    );
  }
}
