/** What stands for "no value" even among text. `NA` is not here: it is also Namibia and North America. */
export const MISSING_IN_TEXT = ['', '-', '--', '–', '—', 'n/a', 'N/A', '#N/A', 'NULL', 'null', '\\N'];

const MISSING = /^(\p{Sc}?\s*[-–—]*\s*\p{Sc}?|#?n[/.]?a\.?|nan|nat|null|none|nil|\\N|\.{1,3}|0000-00-00[ 0:]*)$/iu;

/** Whether a cell among numbers or dates stands for "no value". */
export const isMissing = (text: string): boolean => MISSING.test(text.trim());

/** Full-width digits, no-break spaces and direction marks, as they would be typed on a plain keyboard. */
export function plainSpelling(text: string): string {
  const plain = /[^ -~]/.test(text) ? text.normalize('NFKC').replace(/\p{Cf}/gu, '') : text;
  return plain.trim().replace(/^'|^="(.*)"$/, '$1');
}

export function readBoolean(text: string): boolean | undefined {
  const word = text.trim().toLowerCase();
  if (/^(true|wahr|vrai|verdadero|yes|y)$/.test(word)) return true;
  return /^(false|falsch|faux|falso|no|n)$/.test(word) ? false : undefined;
}
