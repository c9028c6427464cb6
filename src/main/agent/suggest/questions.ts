import type { Catalog, Table } from '../../../shared/catalog.ts';
import { labelColumns } from '../../sql/fields.ts';
import { spoken } from '../../sql/words.ts';
import { mainTables, priceOf, tradeOf } from '../ground/trade.ts';
import { categoriesOf, dateOf, manyOf, measureOf, parentsOf, totalWords } from './subjects.ts';

const MAX_QUESTIONS = 6;
const MAX_TABLES = 4;

/** Sales are what people ask about first, then other dated amounts. */
const interest = (table: Table, catalog: Catalog) =>
  (table === tradeOf(catalog).orders ? 3 : 0) +
  (measureOf(table, catalog) ? 6 : 0) +
  (dateOf(table, catalog) ? 4 : 0) +
  Math.log2(table.columns.length) +
  Math.log10(1 + (table.rows ?? 0)) / 4;

function questionsAbout(table: Table, catalog: Catalog): string[] {
  const things = manyOf(table);
  const [measure, price, date] = [measureOf(table, catalog), priceOf(catalog, table)?.column, dateOf(table, catalog)];
  const [category, another = category] = categoriesOf(table, catalog);
  const parent = parentsOf(table, catalog).find((one) => labelColumns(one).length > 0);
  const hasCurrencies = table.columns.some(({ role, profile }) => role === 'currency' && (profile?.distinct ?? 0) > 1);
  const figure = measure && `${totalWords(table, measure, catalog)}${hasCurrencies ? ' in each currency' : ''}`;
  return [
    figure && date && `What is the ${figure} by month?`,
    figure && parent && !hasCurrencies && `Which 5 ${manyOf(parent)} have the highest ${figure}?`,
    figure && category && `What is the ${figure} by ${category.words}?`,
    figure && `What is the ${figure}?`,
    another && `How many ${things} are there by ${another.words}?`,
    price && `Which 5 ${things} have the highest ${spoken(price.name)}?`,
    date && `Show the 10 most recent ${things}`,
    `How many ${things} are there?`,
  ].filter((question) => typeof question === 'string');
}

/** Where an order's lines are a table of their own, sales are no one column's total. */
function questionsAboutSales(catalog: Catalog): string[] {
  const { orders, products, lineAmount } = tradeOf(catalog);
  if (!orders || !products || !lineAmount) return [];
  return [
    dateOf(orders, catalog) && 'What are the total sales by month?',
    labelColumns(products)[0] && `Which 5 ${manyOf(products)} have the highest sales?`,
  ].filter((question) => typeof question === 'string');
}

/** Questions that a source can answer, worded from its own names: half on its main table, and the rest on others. */
export function suggestQuestions(catalog: Catalog): string[] {
  const [main = [], ...others] = mainTables(catalog)
    .map((table) => ({ table, score: interest(table, catalog) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_TABLES)
    .map(({ table }) => questionsAbout(table, catalog));
  const half = MAX_QUESTIONS / 2;
  const sales = questionsAboutSales(catalog);
  const monthly = (question: string) => question.endsWith('by month?');
  const questions = [...main.slice(0, half), ...others.flatMap((list) => list.slice(0, 1)), ...main.slice(half)];
  const rest = [...questions, ...others.flat()].filter((question) => !(monthly(question) && sales.some(monthly)));
  return [...new Set([...sales, ...rest])].slice(0, MAX_QUESTIONS);
}
