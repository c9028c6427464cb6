import { distance } from 'fastest-levenshtein';
import pluralize from 'pluralize';

const PLAIN_LETTERS: Record<string, string> = {
  ß: 'ss',
  ø: 'o',
  æ: 'ae',
  œ: 'oe',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ı: 'i',
};

/** Lower case without accents. */
export function fold(text: string): string {
  const lower = text.toLowerCase();
  if (!/\P{ASCII}/u.test(lower)) return lower;
  return lower.normalize('NFKD').replace(/\p{M}|[ßøæœłđðþı]/gu, (letter) => PLAIN_LETTERS[letter] ?? '');
}

/** A text without its spacing and punctuation. Signs that tell things apart stay: C++ and C#, A+ and A-, a lone "=". */
export function squash(text: string): string {
  const folded = fold(text).trim().replaceAll('&', 'and');
  return folded.replace(/[^\p{L}\p{N}]/gu, '') + (/(?<=^|\p{L})[-+#]+$|^[^\p{L}\p{N}]+$/u.exec(folded)?.[0] ?? '');
}

/** The words of an identifier in any casing: `unitPrice`, `unit_price`, `Unit Price`. */
export function nameWords(name: string): string[] {
  const spaced = name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').replace(/(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, '$1 $2');
  return fold(spaced).match(/\p{L}+|\p{N}+/gu) ?? [];
}

pluralize.addSingularRule(/(sku|menu)s$/i, '$1');

pluralize.addIrregularRule('tech', 'techs');

const singulars = new Map<string, string>();
const MOST_REMEMBERED = 20_000;

export function singular(word: string): string {
  if (word.length < 3 || /(?:ss|(?<!sk|men)us|data|media|people)$/.test(word)) return word;
  if (singulars.size > MOST_REMEMBERED) singulars.clear();
  if (!singulars.has(word)) singulars.set(word, pluralize.singular(word));
  return singulars.get(word)!;
}

/** Whether a phrase ends in a plural. */
export function isPlural(phrase: string): boolean {
  const word = phrase.toLowerCase().split(' ').at(-1)!;
  return singular(word) !== word;
}

export const plural = (words: string): string => pluralize.plural(words);

/** An identifier's words in the singular, for comparing names. */
export const nameKey = (name: string): string => nameWords(name).map(singular).join(' ');

/** An identifier as a person would say it. */
export const spoken = (name: string): string => nameWords(name).join(' ') || name;

export const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** Whether one text could be a slip for the other. Short texts get no allowance, since they differ on purpose. */
export function isSlip(a: string, b: string): boolean {
  const length = Math.min(a.length, b.length);
  const allowed = length < 5 ? 0 : length < 9 ? 1 : length < 16 ? 2 : 3;
  if (Math.abs(a.length - b.length) > allowed) return false;
  const apart = distance(a, b);
  return apart <= allowed || (allowed === 1 && apart === 2 && isSwap(a, b));
}

function isSwap(a: string, b: string): boolean {
  const at = a.split('').findIndex((letter, index) => letter !== b[index]);
  return a.slice(0, at) + a[at + 1] + a[at] + a.slice(at + 2) === b;
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const listed = (items: string[], link = 'and'): string =>
  items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${link} ${items.at(-1)}`;
