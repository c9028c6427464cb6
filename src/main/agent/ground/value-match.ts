import { distance } from 'fastest-levenshtein';
import { labelColumns, roleOf, tableKey } from '../../sql/fields.ts';
import { squash } from '../../sql/words.ts';
import type { Tag } from './tags.ts';
import { isCategory, isLabel, isPersonOrCode, type Hit, type ValueIndex } from './value-index.ts';

/**
 * What some words may stand for in the data. `same` and `short` are certain; `slip` is a typo; `part` is some of a
 * longer name; `other` is a similar person or code, which is only ever offered.
 */
export interface ValueMatch {
  how: 'same' | 'short' | 'slip' | 'part' | 'other';
  /** Each option is one cell, or a first and a last name. */
  options: Hit[][];
}

const MOST_PARTS = 40;
const FEW_VALUES = 8;

/** `marked` words are quoted or capitalised. Others count only against categories and names of several words. */
export function matchValue(
  index: ValueIndex,
  text: string,
  effort: 'same' | 'loose',
  marked: boolean,
): ValueMatch | undefined {
  const oneWord = !/\s/.test(text);
  const credible = (hit: Hit) =>
    marked || !oneWord || isCategory(hit) || isPersonOrCode(hit) || (hit.column.profile?.distinct ?? 0) < 1000;
  const match = (how: ValueMatch['how'], hits: Hit[]) =>
    hits.length ? { how, options: hits.map((hit) => [hit]) } : undefined;
  if (effort === 'same') {
    const same = index.same(text).filter(credible);
    const short = [...new Set(index.shortForms(text))];
    if (text.length < 3 && !marked && !/^uk$/i.test(text)) return undefined;
    return match(same.length ? 'same' : 'short', [
      ...same,
      ...short.filter(({ column }) => !same.some((hit) => hit.column === column)),
    ]);
  }
  if (text.length < (marked ? 3 : 4)) return undefined;
  // "Payments that fail" have failed.
  const states = oneWord ? index.same(text.replace(/e?$/, 'ed')).filter(isCategory) : [];
  if (states.length) return match('same', states);
  const parts = [...index.containing(text), ...(oneWord ? [] : index.containing(squash(text)))].filter(
    (hit) =>
      credible(hit) &&
      (marked ||
        isLabel(hit) ||
        (!hit.column.profile?.unique && (!oneWord || hit.column.profile!.distinct <= FEW_VALUES))),
  );
  // One ordinary word that many names share is a kind of goods, such as cable, or else means nothing.
  const isChance =
    !marked &&
    oneWord &&
    parts.length > 1 &&
    !parts[0]!.table.columns.some((column) => roleOf(column) === 'unit-price') &&
    !(/categor/.test(tableKey(parts[0]!.table)) && parts.length * 2 <= (parts[0]!.table.rows ?? 0));
  if (parts.length && parts.length <= MOST_PARTS && !isChance) return match('part', parts);
  const similar = index.similar(text).filter(credible);
  const things = similar.filter((hit) => !isPersonOrCode(hit));
  const misspelt = () =>
    index.containingSimilar(text).filter((hit) => isLabel(hit) && isCategory(hit) && !isPersonOrCode(hit));
  return (
    match('slip', things) ??
    (marked || !oneWord ? match('other', similar) : undefined) ??
    (oneWord ? match('part', misspelt()) : undefined)
  );
}

/** Joins a first name and a last name that stand together into one person. One of them may be only similar. */
export function pairNames(tags: Tag[], index: ValueIndex): Tag[] {
  const paired: Tag[] = [];
  for (const tag of tags) {
    const before = paired.at(-1);
    const person = before && (before.value || tag.value) && personIn(before, tag, index);
    if (person)
      paired.splice(-1, 1, {
        text: `${before.text} ${tag.text}`,
        first: before.first,
        last: tag.last,
        tables: [],
        fields: [],
        value: person,
      });
    else paired.push(tag);
  }
  return paired;
}

function personIn(given: Tag, family: Tag, index: ValueIndex): ValueMatch | undefined {
  const pairs = (firsts: Hit[], lasts: Hit[]) =>
    firsts.flatMap((first) => {
      const columns = labelColumns(first.table);
      return first.column === columns[0]
        ? lasts.filter((last) => last.column === columns[1]).map((last) => [first, last])
        : [];
    });
  const same = pairs(index.same(given.text), index.same(family.text));
  if (same.length) return { how: 'same', options: same };
  const near = (tag: Tag) =>
    tag.filler || tag.cue || tag.tables.length || tag.fields.length
      ? []
      : index.similar(tag.text, (a, b) => distance(a, b) <= (a.length > 5 ? 2 : 1));
  const other = [...pairs(near(given), index.same(family.text)), ...pairs(index.same(given.text), near(family))];
  return other.length ? { how: 'other', options: other } : undefined;
}
