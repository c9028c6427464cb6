import type { Catalog, Table } from '../../../shared/catalog.ts';
import type { Field } from '../../sql/fields.ts';
import { tableOf, type Grounding } from '../ground/ground.ts';
import { isUnknown, type Tag } from '../ground/tags.ts';
import { tradeOf, type Trade } from '../ground/trade.ts';
import type { Cue } from '../ground/vocabulary.ts';
import type { Plan } from './plan.ts';

export const isCue = (tag: Tag | undefined, ...cues: Cue[]): boolean => !!tag?.cue && cues.includes(tag.cue);

/** A question being read into a plan. Each rule takes the tags that it explains; the plan stands only if none is left. */
export class Reading {
  readonly grounding: Grounding;
  readonly catalog: Catalog;
  readonly trade: Trade;
  readonly plan: Plan = { shown: [], measures: [], filters: [], groups: [], joined: [] };
  /** The tags not yet explained, in order. */
  left: Tag[];
  /** Why the plan is only a fair guess, if it is. */
  readonly guesses: string[] = [];

  constructor(grounding: Grounding) {
    this.grounding = grounding;
    this.catalog = grounding.catalog;
    this.trade = tradeOf(grounding.catalog);
    this.left = grounding.tags.filter((tag) => !isUnknown(tag));
    this.guesses.push(...grounding.tags.filter(isUnknown).map(({ text }) => text));
  }

  take(...tags: (Tag | undefined | false)[]): void {
    this.left = this.left.filter((tag) => !tags.includes(tag));
  }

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
    const [best, next] = this.grounding.fieldsFor(tag, fits);
    if (best && next && best.score - next.score < 0.2) this.guesses.push(tag.text);
    return best?.thing;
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
    return this.grounding.subjects[0];
  }
}
