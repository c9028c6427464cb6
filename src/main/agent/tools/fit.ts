import type { Catalog } from '../../../shared/catalog.ts';
import type { Parameter, SavedQuestion } from '../../../shared/tools.ts';
import { nameKey, nameWords, spoken } from '../../sql/words.ts';
import type { Context } from '../context.ts';
import { readValues } from '../recall/bind.ts';
import { itemsOf } from '../recall/match.ts';
import { PROFILE_WAIT_MS, profiledValues } from '../recall/stored-values.ts';
import { Clause, isContent, stem, withoutNeutralPhrases } from './clause.ts';
import { ADDS_UP, SENSES } from './vocabulary.ts';

/** A saved question that some of a question's words may be asking. */
export interface Fit {
  saved: SavedQuestion;
  /** The values given for each parameter. More than one means more than one call. */
  values: Record<string, string[]>;
  /** Words that the saved question does not account for, or needs and does not find. */
  loose: string[];
}

const CLAUSE_END = /[?;]|\.\s(?!\d)|,?\s(?:and|also|then|plus)\s(?!#?\d)|,\s(?=how|what|who)/i;

const has = (words: string[], phrase: string) => ` ${words.join(' ')} `.includes(` ${phrase} `);

/** The columns of a query's tables that it does not name, in words. */
function unusedColumns({ query }: SavedQuestion, { tables }: Catalog): string[] {
  const sql = nameWords(query.filter((piece) => typeof piece === 'string').join(' '));
  const inQuery = (name: string) => has(sql, spoken(name));
  const read = tables.filter(({ path }) => inQuery(path.at(-1)!));
  return read.flatMap(({ columns }) => columns.filter(({ name }) => !inQuery(name)).map(({ name }) => nameKey(name)));
}

const wordsIn = (phrases: string[]) => phrases.flatMap((phrase) => phrase.split(' '));

/** What a wording is made of. `needed` are the words that have no stand-in. */
function readWording(wording: string, { parameters }: SavedQuestion) {
  const items = itemsOf(withoutNeutralPhrases(wording), parameters);
  const plain = items.map((item) => (typeof item === 'string' ? item : ''));
  const worded = plain.map(stem);
  const senses = SENSES.filter((sense) => sense.worded.some((phrase) => has(worded, phrase)));
  // A value that is known to be a customer's name says "customer" by itself.
  const impliedNouns = parameters.flatMap(({ name, type }) => (type === 'text' ? name.split('_') : []));
  const optional = [...impliedNouns, ...senses.flatMap((sense) => wordsIn(sense.worded))];
  const needed = [...new Set(plain.filter(isContent).map(stem))].filter((word) => !optional.includes(word));
  return { items, worded, senses, impliedNouns, needed };
}

function looseWords(
  { worded, senses, impliedNouns, needed }: ReturnType<typeof readWording>,
  clause: Clause,
  unused: string[],
): string[] {
  const asked = clause.words.map(({ text }) => stem(text));
  // Where a table has a column "cost" that the query leaves alone, "cost" is no other word for "price".
  const said = (phrases: string[]) =>
    phrases.filter((phrase) => has(asked, phrase) && (has(worded, phrase) || !unused.includes(phrase)));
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

async function fitWording(saved: SavedQuestion, text: string, question: string, context: Context): Promise<Fit> {
  const wording = readWording(text, saved);
  const clause = new Clause(question);
  const take = async (parameter: Parameter) => {
    if (parameter.type === 'period') return clause.takePeriods(context.today);
    if (parameter.type === 'text') return clause.takeTexts(await profiledValues(parameter, context));
    const lead = wording.items[wording.items.indexOf(parameter) - 1];
    return clause.takeNumbers(typeof lead === 'string' && isContent(lead) ? stem(lead) : undefined, context.today);
  };
  const values: Fit['values'] = {};
  for (const parameter of saved.parameters) values[parameter.name] = await take(parameter);
  const missing = Object.keys(values).filter((name) => values[name]!.length === 0);
  const loose = looseWords(wording, clause, unusedColumns(saved, await context.source.catalog()));
  const adding = Object.values(values).some((all) => all.length > 1) ? (ADDS_UP.exec(question) ?? []) : [];
  return { saved, values, loose: [...loose, ...missing, ...adding] };
}

/** A quick test that spares most questions the rest. */
function mayFit(saved: SavedQuestion, asked: string[]): boolean {
  return saved.wordings
    .map((wording) => readWording(wording, saved))
    .some(
      ({ needed, senses }) =>
        needed.every((word) => asked.includes(word)) &&
        senses.every((sense) => [...sense.worded, ...sense.asked].some((phrase) => has(asked, phrase))),
    );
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
  const asked = new Clause(question).words.map(({ text }) => stem(text));
  const candidates = savedQuestions.filter((saved) => mayFit(saved, asked));
  if (candidates.length === 0) return [];
  await context.source.catalog(PROFILE_WAIT_MS);
  const clauses = question.split(CLAUSE_END).filter((clause) => new Clause(clause).contentWords().length > 0);
  for (const parts of clauses.length > 1 ? [clauses, [question]] : [[question]]) {
    const fits: Fit[] = [];
    for (const part of parts) {
      const [best] = await rankFits(part, candidates, context);
      if (!(await isExact(best, context))) break;
      fits.push(best!);
    }
    if (fits.length === parts.length) return fits;
  }
  return [];
}
