import type { Parameter } from '../../../shared/tools.ts';
import { splitWords, type Word } from './words.ts';

export type Item = string | Parameter;

const LONGEST_VALUE_WORDS = 12;
const GREETING =
  'hi|hello|hey|hi there|good (?:morning|afternoon|evening)|ok|okay|so|um|sorry|excuse me|quick question';
const COURTESY = `please|pls|kindly|just|quickly|(?:can|could|would|will) you|do you know|(?:can|could|may) i (?:have|get|see|know|ask)|i (?:want|need|would like|d like|was wondering|wonder)(?: to (?:know|see))?`;
const REQUEST = '(?:tell|show|give|get|find)(?: me| us)?|let (?:me|us) (?:know|see)|find out|list';
const QUESTION = 'what (?:is|are|s|re)|whats|what(?! (?:was|were) )|which';
const OPENING = new RegExp(`^(?:(?:${GREETING}|${COURTESY}|${REQUEST}) )*(?:(?:${QUESTION}) )?`);
const CLOSING =
  /(?: (?:please|pls|(?:many )?thanks(?: a lot| in advance)?|thank you(?: very much| so much)?|cheers|for (?:me|us)|if you (?:can|could|don t mind)))+$/;
/** Words that may come before a value without changing it. */
const BEFORE_VALUE: Record<Parameter['type'], string[]> = {
  integer: ['number', 'no', 'nr', 'id'],
  number: [],
  text: [],
  period: ['in', 'during', 'for', 'on'],
};

const countWords = (text = '') => text.split(' ').filter(Boolean).length;

/** How many words of courtesy open and close a question. */
function courtesies(words: string[]): { opening: number; closing: number } {
  const text = words.join(' ');
  const opening = countWords(OPENING.exec(text)?.[0]);
  const closing = countWords(CLOSING.exec(text.slice(-100))?.[0]);
  // "Tell me what the total is" has its verb at the end.
  const indirect = words[opening - 1] === 'what' && ['is', 'are'].includes(words.at(-1 - closing) ?? '');
  return { opening, closing: closing + Number(indirect) };
}

/** A wording's words and parameters, in order. */
export function itemsOf(wording: string, parameters: Parameter[]): Item[] {
  return wording.split(/(\{[^{}]+\})/).flatMap((piece): Item[] => {
    const parameter = parameters.find(({ name }) => piece === `{${name}}`);
    return parameter ? [parameter] : splitWords(piece).map(({ text }) => text);
  });
}

/** The items that an asking has to match. */
function essentials(items: Item[]): Item[] {
  const { opening, closing } = courtesies(items.map((item) => (typeof item === 'string' ? item : '{}')));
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
  readonly #words: Word[];
  readonly #opening: number;
  readonly #closing: number;

  constructor(question: string) {
    this.#question = question;
    this.#words = splitWords(question);
    ({ opening: this.#opening, closing: this.#closing } = courtesies(this.#words.map(({ text }) => text)));
  }

  /**
   * Each way to read the question as this wording, as the text typed for each parameter. Every word must be the same
   * and in the same place, apart from courtesies and "the": one more word can turn the meaning round.
   */
  *readings(wording: string, parameters: Parameter[]): Generator<Record<string, string>> {
    const items = essentials(itemsOf(wording, parameters));
    if (items.length > 0) yield* this.#read(items, this.#opening, {});
  }

  *#read([item, ...rest]: Item[], at: number, typed: Record<string, string>): Generator<Record<string, string>> {
    const words = this.#words;
    const word = words[at];
    if (item === undefined) {
      if (at >= words.length - this.#closing) yield typed;
      return;
    }
    if (!word) return;
    if (item === word.text) yield* this.#read(rest, at + 1, typed);
    if (typeof item === 'object') {
      const longest = item.type === 'text' || item.type === 'period' ? LONGEST_VALUE_WORDS : 1;
      // Longest first, in case a value ends in a word of courtesy.
      for (let end = Math.min(at + longest, words.length); end > at; end--) {
        const text = this.#question.slice(word.start, words[end - 1]!.end);
        yield* this.#read(rest, end, { ...typed, [item.name]: text });
      }
    }
    const skippable = word.text === 'the' || (typeof item === 'object' && BEFORE_VALUE[item.type].includes(word.text));
    if (skippable && words[at - 1]?.text !== word.text) yield* this.#read([item, ...rest], at + 1, typed);
  }
}
