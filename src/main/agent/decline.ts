import { doubtOf } from '../sql/check/finding.ts';
import { columnKey, tableKey } from '../sql/fields.ts';
import { unknownColumns } from '../sql/mend/columns.ts';
import { queryOf } from '../sql/scope.ts';
import { fold, listed, nameWords, singular } from '../sql/words.ts';
import { unknownSubject } from './ground/absent.ts';
import type { Grounding } from './ground/ground.ts';
import { stem } from './ground/lexicon.ts';
import { isUnknown, type Tag } from './ground/tags.ts';
import type { Hit } from './ground/value-index.ts';
import type { Draft } from './read/read.ts';
import { ran, type Attempt, type Failure } from './review/attempt.ts';
import type { Written } from './write.ts';

const ASKS_ADVICE = new RegExp(
  `^(?:${[
    'how (?:can|do|should|could|to)',
    'what (?:is|are) (?:an?|some)',
    "wh(?:at|en)(?: is|['’]s) the (?:best (?:way|time to)|difference)",
    'what should|what does .* mean|why|explain|write|translate',
    '(?:can you )?(?:suggest|recommend)',
    '(?:any|give me .*) (?:tips|ideas|slogan|joke)',
  ].join('|')})\\b`,
  'i',
);

const PLACE = /country|nation|continent|city|town|state|region/;

/** Whether a question asks which, who or when of the user's own values, of a month, or for the most of a column. */
function looksUp(grounding: Grounding): boolean {
  const isOwn = ([hit]: Hit[]) => !PLACE.test(`${tableKey(hit!.table)} ${columnKey(hit!.column)}`);
  const points = ({ value, period, fields, cue }: Tag) =>
    (value && value.how !== 'other' && value.options.every(isOwn)) ||
    (period && !/^(?:\d{4}|today)$/i.test(period.text)) ||
    (!cue && fields.length > 0 && grounding.has('most', 'least'));
  return /^wh(?:at|ich|o|ose|en)\b/i.test(grounding.question) && grounding.tags.some(points);
}

/** Whether the question could be about the world, not the data. A figure of the user's own is never made up. */
export function mayBeGeneral(grounding: Grounding): boolean {
  const periods = grounding.tags.flatMap(({ period }) => period ?? []);
  const asksFigure = grounding.has('count', 'sum', 'average', 'each', 'percent', 'stock');
  const hintsAtData =
    periods.length > 0 || grounding.tags.some(({ cue, tables, value }) => value || (!cue && tables.length));
  if (grounding.earlier || (asksFigure && hintsAtData)) return false;
  return grounding.touchesData || looksUp(grounding)
    ? ASKS_ADVICE.test(grounding.question) && !asksFigure && !periods.length
    : !/^(?:list|show|find|count|return)\b/i.test(grounding.question);
}

/** With this much doubt, one unexplained word is the likely cause. */
const DEEP_DOUBT = 1.5;

const nothingCalled = (tags: Tag[]): string | undefined =>
  tags.length
    ? `nothing in it is called ${listed(
        tags.map(({ text }) => `“${text}”`),
        'or',
      )}`
    : undefined;

/** Why a reply shows that the data cannot answer: it says so, or it makes up a column for a word that the data lacks. */
export function reasonInReply(written: Written, { tags, catalog }: Grounding): string | undefined {
  const unknown = tags.filter(isUnknown);
  if (written.kind === 'cannot') return nothingCalled(unknown);
  if (written.kind !== 'query' || !unknown.length) return undefined;
  const query = queryOf(written.sql, catalog);
  const rootOf = (word: string) => stem(singular(fold(word)));
  // A text in double quotes parses as a column.
  const madeUp = (query ? unknownColumns(query) : [])
    .filter((name) => !written.sql.includes(`"${name}"`))
    .flatMap(nameWords)
    .map(rootOf);
  return nothingCalled(unknown.filter(({ text }) => madeUp.includes(rootOf(text))));
}

/** Why the best query is no answer. A figure for something else, even with a warning, would be a stand-in. */
export function reasonInOutcome(
  outcome: Attempt | Failure | undefined,
  grounding: Grounding,
  draft: Draft | undefined,
): string | undefined {
  const unexplained = grounding.tags.filter((tag) => isUnknown(tag) && (!draft || draft.guesses.includes(tag.text)));
  if (!ran(outcome)) return nothingCalled(unexplained);
  const doubt = doubtOf(outcome.findings);
  if (doubt < 1) return undefined;
  const subject = unknownSubject(grounding);
  if (subject && unexplained.includes(subject)) return nothingCalled([subject]);
  // Outside short questions to a shop, too many ordinary words are unknown to go by.
  if (!grounding.trade.orders || !grounding.isPlain) return undefined;
  const unused = unexplained.filter(({ text }) => !fold(outcome.sql).includes(`'${fold(text)}`));
  return unused.length > 1 || doubt >= DEEP_DOUBT ? nothingCalled(unused) : undefined;
}
