import { mainDate } from '../ground/events.ts';
import { priceOf } from '../ground/trade.ts';
import { FIGURE_CUES } from '../ground/vocabulary.ts';
import { readGroup } from './groups.ts';
import { labelOf, pieceOf } from './plan.ts';
import { isCue, type Reading } from './reading.ts';

const DOWNWARD = /\b(?:desc\w*|revers\w*|(?:high|larg|bigg|new|most|best|late)\w* (?:to|first))\b/i;

/** "sorted by price", "in descending order of stock", "alphabetically". */
export function readSorting(reading: Reading): void {
  const { catalog, grounding, plan, subject } = reading;
  const cues = reading.left.filter((tag) => isCue(tag, 'sort'));
  if (!cues.length) return;
  const by = reading.left.find((tag) => isCue(tag, 'by') && tag.first > cues[0]!.first);
  const opener = by ?? cues.find((cue) => /\b(?:by|of)$/i.test(cue.text)) ?? cues.at(-1)!;
  const tag = reading.left.find((one) => one.first > opener.first && !isCue(one, 'sort'));
  const thing = by && reading.near(by, -1);
  const ranks = thing && thing.first > cues[0]!.first && (isCue(tag, ...FIGURE_CUES) || tag?.definition);
  const group = ranks && readGroup(reading, thing);
  if (group) plan.groups.push(group);
  if (group || (by && isCue(tag, ...FIGURE_CUES) && reading.cue('each', 'by') !== by)) {
    plan.order = { descending: !/\bascending|low\w* (?:to|first)/i.test(grounding.question) };
    return reading.take(...cues, by);
  }
  const isColumn = tag && (!tag.cue || tag.fields.some(({ strength }) => strength === 1)) && !reading.table(tag);
  const field = isCue(tag, 'stock') ? reading.trade.stock : isColumn ? reading.field(tag) : undefined;
  const label = !tag && /alphabet/i.test(grounding.question) && subject ? labelOf(catalog, subject) : undefined;
  const date = !tag && /(?:new|late|old)est first/i.test(grounding.question) && subject && mainDate(catalog, subject);
  const price = !tag && /cheapest first/i.test(grounding.question) && subject && priceOf(catalog, subject);
  const key = field || date || price;
  if (!key && !label && !/ (?:first|to) ?/i.test(cues.at(-1)!.text)) return;
  plan.order = { by: key ? pieceOf(catalog, key) : label, descending: DOWNWARD.test(grounding.question) };
  reading.take(...cues, by, field && tag);
}
