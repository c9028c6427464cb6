import type { Catalog } from '../../../shared/catalog.ts';
import type { SavedQuestion } from '../../../shared/tools.ts';
import type { Context } from '../context.ts';
import { readValues } from '../recall/bind.ts';
import { itemsOf, type Item } from '../recall/match.ts';
import { PROFILE_WAIT_MS, profiledValues } from '../recall/stored-values.ts';
import { keyOf } from '../recall/words.ts';
import { wordsOf } from '../suggest/subjects.ts';
import { Clause, isContent, stem, withoutNeutralPhrases } from './clause.ts';
import { SENSES } from './vocabulary.ts';

/** A saved question that some of a question's words may be asking. */
export interface Fit {
  saved: SavedQuestion;
  /** The values given for each parameter. More than one means more than one call. */
  values: Record<string, string[]>;
  /** Words that the saved question does not account for, or needs and does not find. */
  loose: string[];
}

const CLAUSE_END = /[?;]|\.\s(?!\d)|,?\s(?:and|also|then|plus)\s(?!#?\d)/i;

const has = (words: string[], phrase: string) => ` ${words.join(' ')} `.includes(` ${phrase} `);

/** The columns of a query's tables that it does not name, in words. */
function unusedColumns({ query }: SavedQuestion, { tables }: Catalog): string[] {
  const sql = keyOf(wordsOf(query.filter((piece) => typeof piece === 'string').join(' '))).split(' ');
  const inQuery = (name: string) => has(sql, wordsOf(name));
  const read = tables.filter(({ path }) => inQuery(path.at(-1)!));
  return read.flatMap(({ columns }) =>
    columns.filter(({ name }) => !inQuery(name)).map(({ name }) => stem(wordsOf(name))),
  );
}

function looseWords(saved: SavedQuestion, items: Item[], clause: Clause, catalog: Catalog): string[] {
  const asked = clause.words.map(({ text }) => stem(text));
  const plain = items.map((item) => (typeof item === 'string' ? item : ''));
  const worded = plain.map(stem);
  const senses = SENSES.filter((sense) => sense.worded.some((phrase) => has(worded, phrase)));
  // Where a table has a column "cost" that the query leaves alone, "cost" is no other word for "price".
  const unused = senses.length > 0 ? unusedColumns(saved, catalog) : [];
  const said = (phrases: string[]) =>
    phrases.filter((phrase) => has(asked, phrase) && (has(worded, phrase) || !unused.includes(phrase)));
  const wordsIn = (phrases: string[]) => phrases.flatMap((phrase) => phrase.split(' '));
  // A value that is known to be a customer's name says "customer" by itself.
  const impliedNouns = saved.parameters.flatMap(({ name, type }) => (type === 'text' ? name.split('_') : []));
  const optional = [...impliedNouns, ...senses.flatMap((sense) => wordsIn(sense.worded))];
  const needed = [...new Set(plain.filter(isContent).map(stem))].filter((word) => !optional.includes(word));
  const explained = [
    ...worded,
    ...impliedNouns,
    ...senses.flatMap((sense) => wordsIn(said([...sense.worded, ...sense.asked, ...sense.implied]))),
  ];
  const inOrder = [...new Set(asked.filter((word) => needed.includes(word)))];
  return [
    ...clause.contentWords().filter((word) => !explained.includes(stem(word))),
    // "Customers per city" is not "cities per customer".
    ...needed.filter((word, index) => inOrder[index] !== word),
    ...senses.filter((sense) => said([...sense.worded, ...sense.asked]).length === 0).map((sense) => sense.worded[0]!),
  ];
}

async function fitWording(saved: SavedQuestion, wording: string, text: string, context: Context): Promise<Fit> {
  const items = itemsOf(withoutNeutralPhrases(wording), saved.parameters);
  const clause = new Clause(text);
  const values: Fit['values'] = {};
  for (const parameter of saved.parameters) {
    const lead = items[items.indexOf(parameter) - 1];
    if (parameter.type === 'period') values[parameter.name] = clause.takePeriods(context.today);
    else if (parameter.type === 'text')
      values[parameter.name] = clause.takeTexts(await profiledValues(parameter, context));
    else
      values[parameter.name] = clause.takeNumbers(typeof lead === 'string' && isContent(lead) ? stem(lead) : undefined);
  }
  const missing = saved.parameters.filter(({ name }) => values[name]!.length === 0).map(({ name }) => name);
  const loose = looseWords(saved, items, clause, await context.source.catalog());
  return { saved, values, loose: [...loose, ...missing] };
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

/** The values of each call that a fit needs: the first of each parameter, then each further one in turn. */
export function callsOf({ values }: Fit): Record<string, string>[] {
  const firsts = Object.fromEntries(Object.entries(values).map(([name, all]) => [name, all[0]!]));
  return [
    firsts,
    ...Object.entries(values).flatMap(([name, all]) => all.slice(1).map((value) => ({ ...firsts, [name]: value }))),
  ];
}

async function isExact(fit: Fit | undefined, context: Context): Promise<boolean> {
  if (fit?.loose.length !== 0 || Object.values(fit.values).filter((all) => all.length > 1).length > 1) return false;
  const read = await Promise.allSettled(callsOf(fit).map((typed) => readValues(fit.saved, typed, context)));
  return read.every(({ status }) => status === 'fulfilled');
}

/**
 * The saved questions that between them account for every word of a question, or none. A small model calls whichever
 * tool it is shown, so "When will order 7 arrive?" must never reach one that gives an order's total.
 */
export async function planFits(question: string, savedQuestions: SavedQuestion[], context: Context): Promise<Fit[]> {
  await context.source.catalog(PROFILE_WAIT_MS);
  const clauses = question.split(CLAUSE_END).filter((clause) => new Clause(clause).contentWords().length > 0);
  for (const parts of clauses.length > 1 ? [clauses, [question]] : [[question]]) {
    const fits: Fit[] = [];
    for (const part of parts) {
      const [best] = await rankFits(part, savedQuestions, context);
      if (!(await isExact(best, context))) break;
      fits.push(best!);
    }
    if (fits.length === parts.length) return fits;
  }
  return [];
}
