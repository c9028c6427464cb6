import type { Catalog, Table } from '../../../shared/catalog.ts';
import { spoken } from '../../sql/words.ts';
import { categoriesOf, dateOf, manyOf, measureOf, measureWords, parentsOf, priceOf } from './subjects.ts';

const MAX_QUESTIONS = 6;
const MAX_TABLES = 4;

/** A table of dated amounts is what people ask about first. */
const interest = (table: Table) =>
  (measureOf(table) ? 6 : 0) +
  (dateOf(table) ? 4 : 0) +
  Math.log2(table.columns.length) +
  Math.log10(1 + (table.rows ?? 0)) / 4 -
  (table.kind === 'view' ? 20 : 0);

function questionsAbout(table: Table, catalog: Catalog): string[] {
  const things = manyOf(table);
  const [measure, price, date] = [measureOf(table), priceOf(table), dateOf(table)];
  const [category] = categoriesOf(table, catalog);
  const parent = parentsOf(table, catalog).find(({ columns }) =>
    columns.some(({ name }) => /(name|title)$/i.test(name)),
  );
  const hasCurrencies = table.columns.some(({ role, profile }) => role === 'currency' && (profile?.distinct ?? 0) > 1);
  const figure = measure && `total ${measureWords(table, measure)}${hasCurrencies ? ' in each currency' : ''}`;
  return [
    figure && date && `What is the ${figure} by month?`,
    figure && parent && !hasCurrencies && `Which 5 ${manyOf(parent)} have the highest ${figure}?`,
    figure && category && `What is the ${figure} by ${category.words}?`,
    figure && `What is the ${figure}?`,
    category && `How many ${things} are there by ${category.words}?`,
    price && `Which 5 ${things} have the highest ${spoken(price.name)}?`,
    date && `Show the 10 most recent ${things}`,
    `How many ${things} are there?`,
  ].filter((question) => typeof question === 'string');
}

/** Questions that a source can answer, worded from its own names: half on its main table, and the rest on others. */
export function suggestQuestions(catalog: Catalog): string[] {
  const [main = [], ...others] = catalog.tables
    .filter(({ rows }) => rows !== 0)
    .map((table) => ({ table, score: interest(table) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_TABLES)
    .map(({ table }) => questionsAbout(table, catalog));
  const half = MAX_QUESTIONS / 2;
  const questions = [...main.slice(0, half), ...others.flatMap((list) => list.slice(0, 1)), ...main.slice(half)];
  return [...new Set([...questions, ...others.flat()])].slice(0, MAX_QUESTIONS);
}
