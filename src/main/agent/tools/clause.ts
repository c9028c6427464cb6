import { singular } from '../../sql/words.ts';
import { findPeriods } from '../ground/dates.ts';
import { readNumber, splitWords, type Word } from '../recall/words.ts';
import { NEUTRAL_PHRASES, NEUTRAL_WORDS } from './vocabulary.ts';

const LONGEST_VALUE_WORDS = 8;
const NUMBER_MARKS = ['number', 'no', 'nr', 'id'];
const DETERMINERS = ['a', 'an', 'the', 'my', 'our', 'your', 'this', 'that'];

export const stem = (word: string): string => (NEUTRAL_WORDS.has(word) ? word : singular(word));
export const isContent = (word: string): boolean => word !== '' && !NEUTRAL_WORDS.has(word);
export const withoutNeutralPhrases = (text: string): string =>
  text.replace(NEUTRAL_PHRASES, (phrase) => ' '.repeat(phrase.length));

/** Part of a question, from which values are taken one parameter at a time. A word that was taken is blank. */
export class Clause {
  readonly #text: string;
  readonly words: Word[];

  constructor(text: string) {
    this.#text = text;
    this.words = splitWords(withoutNeutralPhrases(text));
  }

  /** The words left that mean something. Even a neutral one does in "customers in US" and "sales to March". */
  contentWords(): string[] {
    return this.words
      .map(({ text }) => text)
      .filter((word, at, all) => {
        const isPlace =
          all[at - 1] === 'in' && word !== '' && (!DETERMINERS.includes(word) || all[at + 1] === undefined);
        return isContent(word) || isPlace || (word === 'to' && all[at + 1] === '');
      });
  }

  takePeriods(today: Date): string[] {
    return findPeriods(this.#text, today).flatMap(({ start, end, text }) => {
      const inside = this.words.filter((word) => word.start >= start && word.end <= end && word.text);
      for (const word of inside) word.text = '';
      return inside.length > 0 ? [text] : [];
    });
  }

  /** Whether the number at a place is the noun's: "order 5", "the order with id 5", "the order total for 5". */
  #isOf(noun: string, at: number, marked: boolean, today: Date): boolean {
    const before = this.words.slice(0, marked ? at - 1 : at).map(({ text }) => text);
    if (stem(before.at(-1) ?? '') === noun) return true;
    if (marked && before.at(-1) === 'with') return before.at(-2) === noun;
    const { start } = this.words[at]!;
    const isYear = findPeriods(this.#text, today).some((period) => period.start <= start && start < period.end);
    return before.at(-1) === 'for' && before.at(-3) === noun && !isYear;
  }

  /** Numbers that follow the noun, or are listed after one that does: the 5 of "5 orders" is not that of "order 5". */
  takeNumbers(noun: string | undefined, today: Date): string[] {
    const numbers: string[] = [];
    let listEnd: number | undefined;
    for (const [at, word] of this.words.entries()) {
      const number = readNumber(word.text);
      if (number === undefined) continue;
      const mark = NUMBER_MARKS.includes(this.words[at - 1]?.text ?? '') ? this.words[at - 1] : undefined;
      const follows = noun === undefined ? numbers.length === 0 : this.#isOf(noun, at, mark !== undefined, today);
      const listed = listEnd !== undefined && /^,? (?:and |& )?#?$/.test(this.#text.slice(listEnd, word.start));
      if (!listed && !follows) continue;
      numbers.push(number);
      listEnd = word.end;
      word.text = '';
      if (mark) mark.text = '';
    }
    return numbers;
  }

  /** `spellings` gives the stored values that some words spell. The longest run of words wins. */
  takeTexts(spellings: (key: string) => string[]): string[] {
    const texts: string[] = [];
    for (let at = 0; at < this.words.length; at++) {
      for (let count = Math.min(LONGEST_VALUE_WORDS, this.words.length - at); count > 0; count--) {
        const run = this.words.slice(at, at + count);
        const key = run.map(({ text }) => text);
        const [value] = key.includes('') || !key.some(isContent) ? [] : spellings(key.join(' '));
        if (value === undefined) continue;
        texts.push(value);
        for (const word of run) word.text = '';
      }
    }
    return texts;
  }
}
