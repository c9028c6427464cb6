import type { Catalog, Column, Dialect, Table } from '../../../shared/catalog.ts';
import { isDate, isKey, labelColumns } from '../../sql/fields.ts';
import { linkFrom } from '../../sql/join-graph.ts';
import { nameSql, tableSql, valueSql } from '../../sql/spelling.ts';
import { sameName } from '../../sql/words.ts';
import { mainTables } from '../ground/trade.ts';

const MOST_LISTED_VALUES = 6;
const LONGEST_LISTED_VALUE = 20;
const LONGEST_DESCRIPTION = 160;

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim().slice(0, LONGEST_DESCRIPTION);

/** A short list of what a column can hold, where it is a code or a state that the model could not guess. */
function listedValues(catalog: Catalog, table: Table, column: Column): string[] {
  const { profile } = column;
  const isState =
    profile &&
    column.type === 'text' &&
    profile.distinct <= MOST_LISTED_VALUES &&
    profile.distinct * 3 <= (table.rows ?? 0);
  if (
    !isState ||
    isKey(catalog, { table, column }) ||
    /city|country|region|state$|name|title|address|phone|fax/i.test(column.name)
  )
    return [];
  return profile.samples.every((sample) => String(sample).length <= LONGEST_LISTED_VALUE)
    ? profile.samples.map(String).sort()
    : [];
}

function columnText(
  catalog: Catalog,
  table: Table,
  column: Column,
  dialect: Dialect,
  description: string | undefined,
): string {
  const link = linkFrom(catalog, table, column.name);
  const parentKey = link?.pairs[0]![1];
  const obvious = parentKey && sameName(parentKey, column.name);
  const values = listedValues(catalog, table, column);
  return [
    nameSql(column.name, dialect),
    link && !obvious ? ` -> ${tableSql(link.to, dialect)}.${nameSql(parentKey!, dialect)}` : '',
    values.length ? ` [${values.map((value) => valueSql(value, dialect)).join(',')}]` : '',
    isDate(column) && !/date|time|_at$/i.test(column.name) ? ' date' : '',
    description ? ` /* ${oneLine(description)} */` : '',
  ].join('');
}

export interface SchemaOptions {
  dialect: Dialect;
  descriptions: Record<string, string>;
  /** Where a table is too wide to show whole: the columns to show beside its keys and names. */
  keeps?: (table: Table, column: Column) => boolean;
}

/** One line for a table. A key is spelt out only where its name does not give it away. */
export function tableText(catalog: Catalog, table: Table, { dialect, descriptions, keeps }: SchemaOptions): string {
  const isKept = (column: Column) =>
    !keeps || keeps(table, column) || isKey(catalog, { table, column }) || labelColumns(table).includes(column);
  const columns = table.columns
    .filter((column) => column.type !== 'binary' && isKept(column))
    .map((column) =>
      columnText(catalog, table, column, dialect, descriptions[`${table.name}.${column.name}`] || column.comment),
    );
  const description = descriptions[table.name] || table.comment;
  return `${tableSql(table, dialect)}(${columns.join(', ')})${description ? ` -- ${oneLine(description)}` : ''}`;
}

const MOST_VIEWS = 3;

/** Many views mostly repeat the tables, and an empty table answers nothing. These are shown when a question names one. */
export function shownTables(catalog: Catalog): Table[] {
  const views = catalog.tables.filter(({ kind }) => kind === 'view');
  return [...new Set([...mainTables(catalog), ...(views.length <= MOST_VIEWS ? views : [])])];
}
