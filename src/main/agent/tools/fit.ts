import pluralize from 'pluralize';
import type { Parameter, SavedQuestion } from '../../../shared/tools.ts';
import type { Context } from '../context.ts';
import { findPeriods } from '../ground/dates.ts';
import { itemsOf, type Item } from '../recall/match.ts';
import { profiledValues } from '../recall/stored-values.ts';
import { readNumber, splitWords, type Word } from '../recall/words.ts';
import { wordsOf } from '../suggest/subjects.ts';
import { NEUTRAL_WORDS, SENSES } from './vocabulary.ts';

/** A saved question that some of a question's words may be asking. */
export interface Fit {
  saved: SavedQuestion;
  /** Those words. */
  clause: string;
  /** The values given for each parameter. More than one means more than one call. */
  values: Record<string, string[]>;
  /** Words that the saved question does not account for, or needs and does not find. */
  loose: string[];
}

const LONGEST_VALUE_WORDS = 8;
const CLAUSE_END = /[?;]|\.\s|,?\s(?:and|also|then|plus)\s(?!#?\d)/i;

const stem = (word: string) => (word.length > 3 && !NEUTRAL_WORDS.has(word) ? pluralize.singular(word) : word);
const has = (words: string[], phrase: string) => ` ${words.join(' ')} `.includes(` ${phrase} `);
const isContent = (word: string) => word !== '' && !NEUTRAL_WORDS.has(word);

/** Finds a parameter's values among the words, and blanks the words that they take. */
async function takeValues(
  parameter: Parameter,
  lead: Item | undefined,
  clause: string,
  words: Word[],
  context: Context,
): Promise<string[]> {
  const take = (from: number, count: number) => {
    const taken = words.slice(from, from + count);
    for (const word of taken) word.text = '';
    return clause.slice(taken[0]!.start, taken.at(-1)!.end);
  };
  if (parameter.type === 'period') {
    return findPeriods(clause, context.today).flatMap(({ start, end }) => {
      const inside = words.filter((word) => word.start >= start && word.end <= end && word.text);
      return inside[0] ? [take(words.indexOf(inside[0]), inside.length)] : [];
    });
  }
  const values: string[] = [];
  const spellings = parameter.type === 'text' ? await profiledValues(parameter, context) : undefined;
  const noun = typeof lead === 'string' && isContent(lead) ? stem(lead) : undefined;
  for (let at = 0; at < words.length; at++) {
    if (!spellings) {
      const number = readNumber(words[at]!.text);
      const before = words
        .slice(0, at)
        .findLast(({ text }) => text && !['number', 'no', 'nr', 'id', 'and'].includes(text));
      // The 5 of "5 orders" is not the 5 of "order 5".
      if (number !== undefined && (!noun || stem(before?.text ?? '') === noun) && take(at, 1)) values.push(number);
      continue;
    }
    for (let count = Math.min(LONGEST_VALUE_WORDS, words.length - at); count > 0; count--) {
      const run = words.slice(at, at + count).map(({ text }) => text);
      const [value] = run.includes('') || !run.some(isContent) ? [] : spellings(run.join(' '));
      if (value !== undefined && take(at, count)) values.push(value);
    }
  }
  return values;
}

async function fitWording(saved: SavedQuestion, wording: string, clause: string, context: Context): Promise<Fit> {
  const items = itemsOf(wording, saved.parameters);
  const words = splitWords(clause);
  const values: Fit['values'] = {};
  for (const parameter of saved.parameters) {
    values[parameter.name] = await takeValues(parameter, items[items.indexOf(parameter) - 1], clause, words, context);
  }
  const asked = words.map(({ text }) => stem(text));
  const worded = items.map((item) => (typeof item === 'string' ? stem(item) : ''));
  const senses = SENSES.filter((sense) => sense.worded.some((phrase) => has(worded, phrase)));
  const { tables } = await context.source.catalog();
  const sql = saved.query.filter((piece) => typeof piece === 'string').join(' ');
  const inQuery = (name: string) =>
    has(
      splitWords(wordsOf(sql)).map(({ text }) => text),
      wordsOf(name),
    );
  // Where a table has a column "cost" that the query leaves alone, "cost" is no other word for "price".
  const otherColumns = tables
    .filter(({ path }) => inQuery(path.at(-1)!))
    .flatMap(({ columns }) => columns.filter(({ name }) => !inQuery(name)).map(({ name }) => stem(wordsOf(name))));
  const said = (phrases: string[]) =>
    phrases.filter((phrase) => has(asked, phrase) && (has(worded, phrase) || !otherColumns.includes(phrase)));
  const senseWords = senses.flatMap((sense) => sense.worded.flatMap((phrase) => phrase.split(' ')));
  // A value that is known to be a customer's name says "customer" by itself.
  const impliedNouns = saved.parameters.flatMap(({ name, type }) => (type === 'text' ? name.split('_') : []));
  const needed = worded.filter((word) => isContent(word) && !senseWords.includes(word) && !impliedNouns.includes(word));
  const explained = [
    ...worded,
    ...impliedNouns,
    ...senses
      .flatMap((sense) => said([...sense.worded, ...sense.asked, ...sense.implied]))
      .flatMap((phrase) => phrase.split(' ')),
  ];
  const inOrder = [...new Set(asked.filter((word) => needed.includes(word)))];
  const loose = [
    ...words.filter(({ text }) => isContent(text) && !explained.includes(stem(text))).map(({ text }) => text),
    // "Customers per city" is not "cities per customer".
    ...[...new Set(needed)].filter((word, index) => inOrder[index] !== word),
    ...senses.filter((sense) => said([...sense.worded, ...sense.asked]).length === 0).map((sense) => sense.worded[0]!),
    ...saved.parameters.filter(({ name }) => values[name]!.length === 0).map(({ name }) => name),
  ];
  return { saved, clause: clause.trim(), values, loose };
}

/** Every saved question, those with the fewest loose words first. */
export async function rankFits(clause: string, savedQuestions: SavedQuestion[], context: Context): Promise<Fit[]> {
  const fits: Fit[] = [];
  for (const saved of savedQuestions) {
    const wordings = await Promise.all(saved.wordings.map((wording) => fitWording(saved, wording, clause, context)));
    fits.push(wordings.toSorted((a, b) => a.loose.length - b.loose.length)[0]!);
  }
  return fits.toSorted((a, b) => a.loose.length - b.loose.length);
}

/**
 * The saved questions that between them account for every word of a question, or none. A small model calls whichever
 * tool it is shown, so "When will order 7 arrive?" must never reach one that gives an order's total.
 */
export async function planFits(question: string, savedQuestions: SavedQuestion[], context: Context): Promise<Fit[]> {
  const clauses = question.split(CLAUSE_END).filter((clause) => splitWords(clause).some(({ text }) => isContent(text)));
  for (const parts of clauses.length > 1 ? [clauses, [question]] : [[question]]) {
    const fits: Fit[] = [];
    for (const part of parts) {
      const [best] = await rankFits(part, savedQuestions, context);
      if (best?.loose.length !== 0) break;
      fits.push(best);
    }
    if (fits.length === parts.length) return fits;
  }
  return [];
}
