import type { Answer } from '../../../shared/answer.ts';
import type { Catalog } from '../../../shared/catalog.ts';
import { categoriesOf, dateOf, manyOf, measureOf, totalWords } from './subjects.ts';

const MAX_FOLLOW_UPS = 3;
const TOP = 5;

/** Next questions that the tables of an answer can answer, and that its query has not answered already. */
export function followUps(answer: Pick<Answer, 'sql' | 'tables' | 'columnInfo' | 'rows'>, catalog: Catalog): string[] {
  const { columnInfo, rows } = answer;
  const sql = answer.sql?.toLowerCase() ?? '';
  const tables = catalog.tables.filter(({ name }) => answer.tables.includes(name));
  const main = tables.find((table) => measureOf(table, catalog)) ?? tables[0];
  if (!main || rows.length === 0 || rows[0]?.every((cell) => cell === null)) return [];

  // The figures of one record cannot be broken down.
  if (rows.length === 1 && /(?:\b|_)id"? *= *\d/.test(sql)) return [];

  const date = dateOf(main, catalog);
  const usesDate = date !== undefined && sql.includes(date.name.toLowerCase());
  const [category] = tables
    .flatMap((table) => categoriesOf(table, catalog))
    .filter(({ column }) => !sql.includes(column.name.toLowerCase()));
  const hasFigure = columnInfo.some(({ format }) => format !== 'plain');
  const isGrouped = hasFigure && /\bgroup\s+by\b/.test(sql);
  const isOneFigure = hasFigure && rows.length === 1 && /\b(sum|count|avg)\s*\(/.test(sql);
  const measure = measureOf(main, catalog);
  const year = String(date?.profile?.max ?? '').match(/^(\d{4})-/)?.[1];
  const spansYears = year !== undefined && !String(date?.profile?.min).startsWith(year);
  const isList = !isGrouped && rows.length > 1;

  return [
    isOneFigure && !isGrouped && date && !usesDate && 'Break that down by month',
    (isOneFigure || (isGrouped && rows.length > 1 && columnInfo.length === 2)) &&
      category &&
      `Break that down by ${category.words}`,
    isGrouped && rows.length > TOP && !usesDate && `Only the top ${TOP}`,
    (isOneFigure || rows.length > 1) && !usesDate && spansYears && `Only for ${year}`,
    isList && category && `How many of those ${manyOf(main)} are there by ${category.words}?`,
    isList && measure && `What is their ${totalWords(main, measure, catalog)}?`,
  ]
    .filter((question) => typeof question === 'string')
    .slice(0, MAX_FOLLOW_UPS);
}
