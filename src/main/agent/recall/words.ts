import { fold } from '../../sql/words.ts';
import { NUMBER_WORDS } from '../ground/dates.ts';

export interface Word {
  /** In lower case, without accents. */
  text: string;
  start: number;
  end: number;
}

const WORD = new RegExp(
  [
    String.raw`(?<![\p{L}\p{N}])[-−]?\.?\d+(?:[.,]\d+)*(?![\p{L}\p{N}])`,
    // A closing sign is part of a value: grade "A-", language "C#".
    String.raw`[\p{L}\p{N}\p{M}]+(?:(?<=\p{L})[-#](?![\p{L}\p{N}]))?`,
    String.raw`[<>!]=|[<>=≠≤≥%+*/&\p{Sc}]`,
  ].join('|'),
  'gu',
);

/** Words, numbers and the signs that carry meaning. Other punctuation is passed over. */
export function splitWords(text: string): Word[] {
  return Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({
    text: fold(word).replace('−', '-').replace('&', 'and'),
    start: index,
    end: index + word.length,
  }));
}

/** The same for two texts that differ only in case, accents and punctuation. */
export const keyOf = (text: string): string =>
  splitWords(text)
    .map((word) => word.text)
    .join(' ');

/** The digits of a number as people write it: "1,250.50", "five". */
export function readNumber(text: string): string | undefined {
  const spelled = NUMBER_WORDS.indexOf(text.toLowerCase());
  if (spelled >= 0) return String(spelled);
  return /^-?(?:(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?|\.\d+)$/.test(text) ? text.replaceAll(',', '') : undefined;
}
