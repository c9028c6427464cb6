import { isPlural } from '../../sql/words.ts';
import type { Grounding } from './ground.ts';
import { isFollowUp } from './intent.ts';
import { tableOf, type Tag } from './tags.ts';
import { TIME_CUES, type Cue } from './vocabulary.ts';

const MODIFIERS: Cue[] = [
  'most',
  'least',
  'earliest',
  'latest',
  'cheapest',
  'dearest',
  'extreme',
  'each',
  'by',
  'sort',
  'not',
  'over',
  'under',
  'versus',
  'who',
  ...TIME_CUES,
];
const LONGEST_FRAGMENT = 6;

const modifies = ({ cue, period, value, number }: Tag): boolean =>
  cue ? MODIFIERS.includes(cue) : !!period || !!value || number !== undefined;

/** Whether a question makes sense only after another: by its wording, or as a fragment such as "2025?" or "top 3". */
export function leansOnEarlier({ question, tags }: Grounding): boolean {
  const asksOfThem = /\b(?:did|do|does|have|has|are|were) (?:they|he|she|it|those|these)\b/i.test(question);
  const isSubject = (tag: Tag) => tag.value || (!tag.cue && tableOf(tag) && !(asksOfThem && isPlural(tag.text)));
  const subject = tags.find(isSubject);
  const isFragment =
    tags.length > 0 &&
    tags.every(modifies) &&
    question.trim().split(/\s+/).length <= LONGEST_FRAGMENT &&
    !/\b(?:our|we|my|list|show|all)\b|^(?:what|who) (?:is|are) (?!the\b)/i.test(question);
  return isFragment || isFollowUp(question, subject && question.indexOf(subject.text));
}
