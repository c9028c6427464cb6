import { tableKey } from '../../sql/fields.ts';
import { isPlural, plural } from '../../sql/words.ts';
import type { Grounding } from './ground.ts';
import { isUnknown, tableOf, type Tag } from './tags.ts';
import { holdsPeople } from './value-index.ts';

/** What stands before the very thing that a question asks for. */
const ASKS_FOR = new RegExp(
  `(?:${[
    '^how(?: many| much(?: is our)?)?',
    '^(?:which|what)',
    "^what(?:['’]?s| is| are| was| were) (?:the|our)(?: average| total| monthly| most common)?",
    '^(?:most common|average)',
    "^wh(?:at|en)\\b.*\\w['’]s",
  ].join('|')}) $`,
  'i',
);

/** The thing asked for, where the source has no word for it: "how many calories". Goods go by many names. */
export function unknownSubject(grounding: Grounding): Tag | undefined {
  const { question, tags } = grounding;
  const mayBeGoods = (tag: Tag) =>
    (grounding.isAboutSelling || grounding.has('stock')) && (isPlural(tag.text) || !/^which/i.test(question));
  // "Expected life expectancy" and "type of government" only lead up to a column.
  const leadsUp = (tag: Tag) => {
    const next = tags[tags.indexOf(tag) + 1];
    if (question.includes(`${tag.text}-`)) return true;
    const isColumn = next && !next.cue && !tableOf(next) && next.fields.length > 0;
    return isColumn && (next.first === tag.last + 1 || /^(?:type|kind)s?$/i.test(tag.text));
  };
  return tags.find(
    (tag) =>
      isUnknown(tag) &&
      ASKS_FOR.test(question.slice(0, question.indexOf(tag.text))) &&
      !mayBeGoods(tag) &&
      !leadsUp(tag),
  );
}

/** A way to reach people that only other people have on record: a customer's email, where just the staff have one. */
export function missingContact(tags: Tag[]): string | undefined {
  const named = [...new Set(tags.flatMap((tag) => tableOf(tag) ?? []))];
  const contact = tags.find(({ text, fields }) => /mail|phone/i.test(text) && fields.length);
  const isOthers = contact?.fields.every(({ thing: { table } }) => holdsPeople(table) && table !== named[0]);
  const isOfAnother = tags.some(({ value }) =>
    value?.options.some(([hit]) => holdsPeople(hit!.table) && hit!.table !== named[0]),
  );
  return isOthers && !isOfAnother && named.length === 1 && holdsPeople(named[0]!) && !tags.some(isUnknown)
    ? `${plural(contact!.text.toLowerCase())} of ${plural(tableKey(named[0]!))}`
    : undefined;
}
