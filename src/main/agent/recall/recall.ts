import { errorInfo } from '../../../shared/errors.ts';
import type { SavedQuestion } from '../../../shared/tools.ts';
import type { Context } from '../context.ts';
import { readValues, type Values } from './bind.ts';
import { Asking } from './match.ts';

/** Bounds the look-ups for a wording whose parameters could be split in many ways. */
const MOST_READINGS = 24;

/** Where the data is in pounds, "over £50" is "over 50", and "over $50" is not. */
function withoutOwnCurrency(text: string, { knowledge: { currency } }: Context): string {
  if (!currency || !/\p{Sc}/u.test(text)) return text;
  const format = new Intl.NumberFormat('en', { style: 'currency', currency, currencyDisplay: 'narrowSymbol' });
  return text.replace(/\p{Sc}(?=[\d{])/gu, (sign) => (format.format(0).includes(sign) ? '' : sign));
}

/**
 * The saved question that this one is, perhaps with other values. A text must be a value of its column, which is what
 * keeps "not shipped" and "Leeds last year" out of the place of "shipped" and "Leeds".
 */
export async function recall(
  question: string,
  savedQuestions: SavedQuestion[],
  context: Context,
): Promise<{ saved: SavedQuestion; values: Values } | undefined> {
  const asking = new Asking(withoutOwnCurrency(question, context));
  // The most specific first, and of those the newest.
  for (const saved of savedQuestions.toReversed().toSorted((a, b) => a.parameters.length - b.parameters.length)) {
    for (const wording of saved.wordings.map((one) => withoutOwnCurrency(one, context))) {
      for (const typed of asking.readings(wording, saved.parameters).take(MOST_READINGS)) {
        const values = await readValues(saved, typed, context).catch((error: unknown) => {
          if (!['bad-value', 'deadline', 'query-failed'].includes(errorInfo(error).code)) throw error;
        });
        if (values && !Object.values(values).some(({ absent }) => absent)) return { saved, values };
      }
    }
  }
  return undefined;
}
