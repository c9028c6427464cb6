import type { Parameter } from '../../../shared/tools.ts';
import { formsOf, type Form } from './courtesies.ts';
import { splitWords, type Word } from './words.ts';

export type Item = string | Parameter;

const LONGEST_VALUE_WORDS = 12;
/** Words that may come before a value without changing it. */
const BEFORE_VALUE: Record<Parameter['type'], string[]> = {
  integer: ['number', 'no', 'nr', 'id'],
  number: [],
  text: [],
  period: ['in', 'during', 'for', 'on'],
};

/** A wording's words and parameters, in order. */
export function itemsOf(wording: string, parameters: Parameter[]): Item[] {
  return wording.split(/(\{[^{}]+\})/).flatMap((piece): Item[] => {
    const parameter = parameters.find(({ name }) => piece === `{${name}}`);
    return parameter ? [parameter] : splitWords(piece).map(({ text }) => text);
  });
}

/** The items that an asking has to match. */
function essentials({ words: items, opening, closing }: Form<Item>): Item[] {
  return items.slice(opening, items.length - closing).filter((item, index, kept) => {
    const next = kept.slice(index + 1).find((later) => later !== 'the');
    return (
      item !== 'the' &&
      !(
        typeof item === 'string' &&
        typeof next === 'object' &&
        next.type === 'period' &&
        BEFORE_VALUE.period.includes(item)
      )
    );
  });
}

/** A question, made ready to be compared with many wordings. */
export class Asking {
  readonly #question: string;
  readonly #forms: Form<Word>[];

  constructor(question: string) {
    this.#question = question;
    this.#forms = formsOf(splitWords(question), ({ text }) => text);
  }

  /**
   * Each way to read the question as this wording, as the text typed for each parameter. Every word must be the same
   * and in the same place, apart from courtesies and "the": one more word can turn the meaning round.
   */
  *readings(wording: string, parameters: Parameter[]): Generator<Record<string, string>> {
    const worded = formsOf(itemsOf(wording, parameters), (item) => (typeof item === 'string' ? item : '{}'));
    for (const items of worded.map(essentials).filter(({ length }) => length > 0))
      for (const form of this.#forms) yield* this.#read(form, items, form.opening, {});
  }

  *#read(
    form: Form<Word>,
    [item, ...rest]: Item[],
    at: number,
    typed: Record<string, string>,
  ): Generator<Record<string, string>> {
    const { words, closing } = form;
    const word = words[at];
    if (item === undefined) {
      if (at >= words.length - closing) yield typed;
      return;
    }
    if (!word) return;
    if (item === word.text) yield* this.#read(form, rest, at + 1, typed);
    if (typeof item === 'object') {
      const longest = item.type === 'text' || item.type === 'period' ? LONGEST_VALUE_WORDS : 1;
      // Longest first, in case a value ends in a word of courtesy.
      for (let end = Math.min(at + longest, words.length); end > at; end--) {
        const text = this.#question.slice(word.start, words[end - 1]!.end);
        yield* this.#read(form, rest, end, { ...typed, [item.name]: text });
      }
    }
    const skippable = word.text === 'the' || (typeof item === 'object' && BEFORE_VALUE[item.type].includes(word.text));
    if (skippable && words[at - 1]?.text !== word.text) yield* this.#read(form, [item, ...rest], at + 1, typed);
  }
}
