import type { Catalog, Table } from '../../../shared/catalog.ts';
import type { Definition } from '../../../shared/knowledge.ts';
import { isDate, labelColumns, yesValue, type Field } from '../../sql/fields.ts';
import { fold, isPlural, nameKey, singular } from '../../sql/words.ts';
import { NUMBER_WORDS, type Period } from './dates.ts';
import { LIKELY, lexiconOf, nameLike, ROLE, stem, SURE, type Names } from './lexicon.ts';
import { matchValue, pairNames, type ValueMatch } from './value-match.ts';
import { isCategory, type ValueIndex } from './value-index.ts';
import { CUES, FILLERS, IDIOMS, type Cue } from './vocabulary.ts';

/** Some words of a question and everything that they could mean. With no meaning at all, they are unknown. */
export interface Tag extends Names {
  text: string;
  /** Positions among the question's words. */
  first: number;
  last: number;
  cue?: Cue;
  filler?: boolean;
  isVerb?: boolean;
  number?: number;
  period?: Period;
  value?: ValueMatch;
  definition?: Definition;
}

interface Word {
  start: number;
  end: number;
  lower: string;
}

const LONGEST_PHRASE = 8;
const WORD =
  /\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+\.\d+|n['’]t\b|\p{L}{1,2}[-+#]{1,2}(?![\p{L}\p{N}])|[\p{L}\p{M}\p{N}]+?(?=n['’]t\b)|[\p{L}\p{M}\p{N}]+|[<>]=?|%/gu;
const NOT = /^(?:n['’]t|(?:ha[sd]|have|did|do|does|is|are|was|were)nt)$/;
const ROUND_NUMBERS: Record<string, number> = { fifteen: 15, twenty: 20, thirty: 30, fifty: 50, hundred: 100 };

const BEFORE_NOUN = /\b(?:an?|no|by|each|per|which|what|their|whose|and|many) $/i;
const BEFORE_ROWS = /\b(?:how many|number of|list|all|our|which) $/i;

function numberIn(word: string): number | undefined {
  if (/^\d[\d,.]*k?$/.test(word)) return parseFloat(word.replaceAll(',', '')) * (word.endsWith('k') ? 1000 : 1);
  return NUMBER_WORDS.includes(word)
    ? NUMBER_WORDS.indexOf(word)
    : Object.hasOwn(ROUND_NUMBERS, word)
      ? ROUND_NUMBERS[word]
      : undefined;
}

export const isUnknown = (tag: Tag): boolean =>
  !(tag.cue || tag.filler || tag.period || tag.value || tag.definition || tag.tables.length || tag.fields.length) &&
  tag.number === undefined;

/** The table that a tag surely names. */
export function tableOf(tag: Tag | undefined): Table | undefined {
  const best = tag?.tables.toSorted((a, b) => b.strength - a.strength)[0];
  const rival = Math.max(0, ...(tag?.fields ?? []).map(({ strength }) => strength));
  return best && (best.strength === 1 || (best.strength >= LIKELY && best.strength > rival)) ? best.thing : undefined;
}

/** "Haven't" and "inactive" each hold a "not", unless the data has that very word. */
function wordsOf(question: string, lexicon: Map<string, Names>, index: ValueIndex): Word[] {
  return [...question.matchAll(WORD)].flatMap(({ 0: text, index: start }) => {
    const [lower, end] = [fold(text), start + text.length];
    const rest = /^(?:un(?=\w{4,}$)|in(?=active$))(.+)/.exec(lower)?.[1];
    const isNegated =
      rest && (rest === 'sold' || lexicon.has(rest)) && !lexicon.has(singular(lower)) && !index.same(text).length;
    if (!isNegated) return { start, end, lower: NOT.test(lower) ? 'not' : lower };
    return [
      { start, end: start + 2, lower: 'not' },
      { start: start + 2, end, lower: rest },
    ];
  });
}

/** A verb such as "rented" stands for the table that records each time it happened. */
function asEvent(word: string, names: Names | undefined): Partial<Tag> | undefined {
  const [named, another] = names?.tables ?? [];
  const isEvent =
    word.endsWith('ed') && named && !another && named.thing.columns.some(isDate) && !labelColumns(named.thing).length;
  return isEvent ? { tables: [{ ...named, strength: SURE }], isVerb: true } : names;
}

/** Two words that each only hint at a column name it together: "ship date". */
function joinColumnWords(tags: Tag[]): Tag[] {
  const hints = (tag: Tag | undefined) =>
    tag && !tag.cue && tag.tables.every(({ strength }) => strength < 0.8) ? tag.fields : [];
  const joined: Tag[] = [];
  for (const tag of tags) {
    const before = joined.at(-1);
    const best = (one: Tag | undefined) => Math.max(0, ...hints(one).map(({ strength }) => strength));
    const mayMean = (one: Tag | undefined, { column }: Field) =>
      hints(one).some(({ thing, strength }) => thing.column === column && (best(one) < SURE || strength === best(one)));
    const shared = tag.fields.filter(({ thing }) => mayMean(tag, thing) && mayMean(before, thing));
    const isItsName =
      /^(?:name|number)s?$/i.test(tag.text) &&
      !before?.tables.length &&
      before?.fields.some(({ thing, strength }) => strength >= LIKELY && thing.column.type === 'text');
    if (isItsName && !shared.length) before!.last = tag.last;
    else if (!shared.length) joined.push(tag);
    else {
      const fields = shared.map(({ thing }) => ({ thing, strength: 0.9 }));
      joined.splice(-1, 1, {
        text: `${before!.text} ${tag.text}`,
        first: before!.first,
        last: tag.last,
        tables: [],
        fields,
      });
    }
  }
  return joined;
}

/** Splits a question into tags. The surest readings claim their words first, and longer phrases before shorter. */
export function tagQuestion(
  question: string,
  catalog: Catalog,
  index: ValueIndex,
  definitions: Definition[],
  periods: Period[],
): Tag[] {
  const lexicon = lexiconOf(catalog);
  const words = wordsOf(question, lexicon, index);
  const terms = new Map(
    definitions.flatMap((one) =>
      [one.term, ...(one.aliases ?? [])].map((term) => [nameKey(term).replaceAll(' ', ''), one] as const),
    ),
  );
  const owners: (Tag | undefined)[] = words.map(() => undefined);
  const textOf = (first: number, last: number) => question.slice(words[first]!.start, words[last]!.end);
  const lowers = (first: number, last: number) => words.slice(first, last + 1).map(({ lower }) => lower);
  const isPlain = (word: string) => FILLERS.has(word) || CUES.has(word);

  function claim(
    read: (first: number, last: number) => Partial<Tag> | undefined,
    shortest = 1,
    longest = LONGEST_PHRASE,
  ): void {
    for (let length = longest; length >= shortest; length--) {
      for (let first = 0, last = length - 1; last < words.length; first++, last++) {
        const meaning = owners.slice(first, last + 1).some(Boolean) ? undefined : read(first, last);
        if (meaning)
          owners.fill({ text: textOf(first, last), first, last, tables: [], fields: [], ...meaning }, first, last + 1);
      }
    }
  }
  const isQuoted = (first: number, last: number) =>
    /(?:^|\s)["'“‘]$/.test(question.slice(0, words[first]!.start)) &&
    /^[.!?)]?["'”’]/.test(question.slice(words[last]!.end));
  const value = (how: 'same' | 'loose') => (first: number, last: number) => {
    const phrase = lowers(first, last);
    const quoted = isQuoted(first, last);
    const text = textOf(first, last);
    const marked =
      quoted || (first > 0 && /^\p{Lu}/u.test(text) && !/[.?!]\s*$/.test(question.slice(0, words[first]!.start)));
    const ordinary =
      how === 'same'
        ? phrase.every((word) => isPlain(word) || numberIn(word) !== undefined)
        : [phrase[0]!, phrase.at(-1)!].some(isPlain);
    const isKind =
      how === 'same' && first < last && phrase.some((word) => CUES.has(word)) && index.same(text).some(isCategory);
    // "Paid orders" have a state, while "paid by card" only leads to one.
    const isState =
      how === 'same' &&
      phrase.join(' ') === 'paid' &&
      (lexicon.get(singular(words[last + 1]?.lower ?? ''))?.tables.length ||
        (!words[last + 1] && /\b(?:are|were|been|is) $/i.test(textBefore(first))));
    if (ordinary && !quoted && !isKind && !isState && !(how === 'same' && marked && text !== 'I')) return undefined;
    const match = matchValue(index, text, how, marked);
    return match && { value: match };
  };
  const textBefore = (first: number) => question.slice(0, words[first]!.start);
  /** A cue's words are no cue where they are a noun or a verb of their own: "in order 1001", "does it mean". */
  function cueAt(first: number, last: number): Cue | undefined {
    const [phrase, before] = [lowers(first, last).join(' '), words[first - 1]?.lower ?? ''];
    if (/^(?:order by|in order|order of)$/.test(phrase) && lexicon.get('order')?.tables.length) return undefined;
    if (
      /^numbers? of$/.test(phrase) &&
      (before === 'phone' || (before && lexicon.get(`${singular(before)}number`)?.fields.length))
    )
      return undefined;
    if (
      (/^(?:when|where)$/.test(phrase) && first > 1) ||
      (phrase === 'but' && /^(?:\w+ )?(?:not|never|no)\b/.test(lowers(first + 1, first + 2).join(' ')))
    )
      return undefined;

    if (phrase === 'mean' && !/^(?:|the|and|a|their|its|show|give|find)$/.test(before)) return undefined;
    return CUES.get(phrase);
  }
  function named(first: number, last: number): Partial<Tag> | undefined {
    const phrase = lowers(first, last);
    const kind =
      phrase.length > 2 && /^(?:kind|type|sort)s? of /.test(phrase.join(' ')) && phrase.slice(2).map(singular).join('');
    const key =
      (kind && ['type', 'category'].map((word) => kind + word).find((one) => lexicon.has(one))) ||
      phrase.map(singular).join('');
    const [cue, definition] = [cueAt(first, last), terms.get(key)];
    const isEvent = key === 'return' && /\b(?:its|their|and) $/i.test(textBefore(first));
    const names = /^\d+$/.test(key) ? undefined : lexicon.get(cue === 'profit' ? cue : isEvent ? '~return' : key);
    const isOurVerb = /^(?:stock|charge)$/.test(key) && /\b(?:we|you|i) $/i.test(textBefore(first));
    const takesTime = /^(?:take|took|taken)$/.test(key) && /\b(?:hours|days|minutes|long(?:est)?)\b/i.test(question);
    if (isOurVerb || takesTime) return { filler: true };
    const verb = first === last && !cue && asEvent(key, lexicon.get(`~${stem(key)}`));
    if (
      verb &&
      verb.isVerb &&
      names?.fields.every(({ thing }) => isDate(thing.column) && thing.table === verb.tables![0]!.thing)
    )
      return verb;
    const isNoun =
      (isEvent && !!names) ||
      names?.fields.some(
        ({ thing, strength }) =>
          strength === 1 &&
          yesValue(thing.column) !== undefined &&
          /\b(?:un|not |n['’]t |are |is |were |been |many )$/i.test(textBefore(first)),
      ) ||
      names?.tables.some(({ strength }) => strength === 1) ||
      (names?.fields.some(({ strength }) => strength === 1) && BEFORE_NOUN.test(textBefore(first)));
    const filler = !isNoun && (first === last ? FILLERS.has(phrase[0]!) : IDIOMS.has(phrase.join(' ')));
    if (filler && !cue && !definition) return first === last ? undefined : { filler };
    if (cue || definition) return { cue, definition, ...(filler ? {} : names) };
    const akin = (first === last && lexicon.get(`~${stem(key)}`)?.fields) || [];
    const others = akin.filter(({ thing }) => !names?.fields.some((one) => one.thing.column === thing.column));
    return names && { tables: names.tables, fields: [...names.fields, ...others] };
  }
  /** "Active subscriptions" are a state of those, although another table has a column of that name. */
  const isStateOfNext = (first: number, last: number) => {
    const tables = lexicon.get(singular(words[last + 1]?.lower ?? ''))?.tables.map(({ thing }) => thing) ?? [];
    const isOwn = ({ table }: Field) => tables.includes(table);
    return (
      index.same(textOf(first, last)).some(isOwn) && !named(first, last)?.fields?.some(({ thing }) => isOwn(thing))
    );
  };
  const isName = (first: number, last: number) => {
    const { tables = [], fields = [], cue, definition } = named(first, last) ?? {};
    const isRole = tables.some(({ strength }) => strength === ROLE) && !BEFORE_ROWS.test(textBefore(first));
    const isTable = tables.some(
      ({ strength }) =>
        strength === 1 ||
        (strength >= SURE &&
          isPlural(textOf(first, last)) &&
          !index.same(textOf(first, last)).some(({ value: held }) => /^\p{Lu}/u.test(held))),
    );
    return (
      cue ||
      definition ||
      isRole ||
      isTable ||
      (fields.some(({ strength }) => strength === 1) && !isStateOfNext(first, last))
    );
  };

  function misspelt(word: string): Partial<Tag> {
    const name = nameLike(lexicon, singular(word)) ?? nameLike(lexicon, word);
    return name ? { cue: CUES.get(name), ...lexicon.get(name) } : {};
  }
  const periodAt = (first: number, last: number) =>
    periods.find(
      ({ start, end }) => words[first]!.start === start && words[last]!.end >= end - 1 && words[last]!.start < end,
    );

  claim(
    (first, last) => (isQuoted(first, last) && !periodAt(first, last) ? value('same')(first, last) : undefined),
    1,
    14,
  );
  claim((first, last) => (isName(first, last) || periodAt(first, last) ? undefined : value('same')(first, last)), 2);
  claim((first, last) => (periodAt(first, last) ? { period: periodAt(first, last) } : undefined), 1, 16);
  claim(named, 2, 5);
  claim(
    (first, last) => {
      const meaning = lowers(first, last).every((word) => isPlain(word) || lexicon.has(singular(word)))
        ? undefined
        : value('loose')(first, last);
      const standsAlone = (word: string) => lexicon.has(singular(word)) || index.same(word).some(isCategory);
      return meaning?.value.how === 'part' && lowers(first, last).some(standsAlone) ? undefined : meaning;
    },
    2,
    5,
  );
  claim(
    (first, last) => (isName(first, last) ? named(first, last) : (value('same')(first, last) ?? named(first, last))),
    1,
    1,
  );
  claim(
    (first) => {
      const word = words[first]!.lower;
      const number =
        word === 'one' &&
        !/^(?:than|least|only|exactly|top)$/.test(words[first - 1]?.lower ?? '') &&
        words[first + 1]?.lower !== 'star'
          ? undefined
          : numberIn(word);
      if (number !== undefined) return { number };
      if (!isQuoted(first, first) && (isPlain(word) || /^(?:ca|wo|t|d|m)$/.test(word))) return { filler: true };
      return asEvent(word, lexicon.get(`~${stem(singular(word))}`)) ?? value('loose')(first, first) ?? misspelt(word);
    },
    1,
    1,
  );
  return joinColumnWords(pairNames([...new Set(owners as Tag[])], index));
}
