import type { ColumnRole } from '../../../shared/catalog.ts';
import { plural } from '../../sql/words.ts';
import { isNumeric } from '../columns/column.ts';
import type { Typed } from '../columns/typed-table.ts';
import type { StoredColumn } from '../manifest.ts';
import { periodOf, headerWords } from '../meaning/names.ts';
import type { Parent } from '../meaning/parents.ts';
import type { Roles } from '../meaning/roles.ts';
import { freeName } from '../unique-names.ts';
import { readDate } from '../values/dates.ts';
import { id, literal, ROW } from '../workbench.ts';
import { widerType } from './merge.ts';

export type ShownColumn = StoredColumn & { role?: ColumnRole };

/** A table as the source shows it. */
export interface Shown {
  name: string;
  query: string;
  columns: ShownColumn[];
  comment?: string;
  primaryKey?: string[];
}

const list = (columns: StoredColumn[]) => columns.map(({ name }) => id(name));

export const withRoles = (columns: StoredColumn[], roles: Roles): ShownColumn[] =>
  columns.map((column) => ({ ...column, role: roles.get(column.name) }));

export function flatTable(name: string, relation: string, columns: ShownColumn[]): Shown {
  return { name, columns, query: `SELECT ${list(columns)} FROM ${relation}` };
}

/** Orders and their lines. A line without a key stands as a parent of its own, so that its amounts are not lost. */
export function splitTables([parentName, linesName]: string[], roles: Roles, parent: Parent): Shown[] {
  const { relation } = parent.flat;
  const columns = withRoles(parent.flat.columns, roles).map((column) =>
    column.name === parent.key ? { ...column, role: 'identifier' as const } : column,
  );
  const own = parent.columns.flatMap((name) => columns.filter((column) => column.name === name));
  const lines = columns.filter(({ name }) => name === parent.key || !parent.columns.includes(name));
  return [
    {
      name: parentName ?? '',
      columns: own,
      query: `SELECT ${list(own)} FROM ${relation} WHERE ${ROW} IN (${parent.firsts}) ORDER BY ${ROW}`,
      comment: `One row for each ${parent.noun}`,
      primaryKey: [parent.key],
    },
    { ...flatTable(linesName ?? '', relation, lines), comment: `The lines of ${plural(parent.noun)}` },
  ];
}

/** The columns that are months or years, where there are several. */
export function periodColumns({ columns }: Typed): StoredColumn[] {
  const periods = columns.filter(
    ({ name, type, empty, misfitsOf }) => !misfitsOf && (empty || isNumeric(type)) && periodOf(name),
  );
  return periods.filter(({ empty }) => !empty).length > 1 ? periods.filter(({ empty }) => !empty) : [];
}

/** A row for each period that has a value. Other figures would repeat on each, so they get a table of their own. */
export function unpivotedTables([name = '', restName = '']: string[], typed: Typed, columns: ShownColumn[]): Shown[] {
  const periods = periodColumns(typed);
  const owner = (column: ShownColumn) => columns.find((one) => one.name === column.misfitsOf) ?? column;
  const isPeriod = (column: ShownColumn) =>
    periodOf(owner(column).name) && (column.empty || periods.some((one) => one.name === owner(column).name));
  const addsUp = ({ role, name: header, type }: ShownColumn) =>
    role === 'amount' || role === 'quantity' || (isNumeric(type) && /total|sum|ytd/.test(headerWords(header)));
  const figures = columns.filter((column) => !isPeriod(column) && addsUp(owner(column)));
  const labels = columns.filter((column) => !isPeriod(column) && !figures.includes(column));

  const kinds = new Set(periods.map((column) => periodOf(column.name)));
  const taken = labels.map((column) => column.name);
  const years = periods.every((column) => /^\d{4}$/.test(column.name));
  const days = periods.map((column) => readDate(column.name));
  const dated = days.every((day) => day && day['day-first'] === day['month-first']);
  const period = {
    name: freeName(kinds.size === 1 ? ([...kinds][0] ?? 'Period') : 'Period', taken),
    type: years ? 'BIGINT' : dated ? 'DATE' : 'VARCHAR',
    empty: false,
  };
  const { currency, percent } = periods[0] as StoredColumn;
  const role = percent ? 'rate' : currency ? 'amount' : undefined;
  const value: ShownColumn = {
    name: freeName('Value', taken),
    type: periods.map(({ type }) => type).reduce(widerType),
    empty: false,
    currency,
    percent,
    role,
  };
  const misfits = periods.map((column) => columns.find(({ misfitsOf }) => misfitsOf === column.name));
  const written = {
    name: freeName(`${value.name} (as written)`, taken),
    type: 'VARCHAR',
    empty: false,
    misfitsOf: value.name,
  };

  const long = [...labels, period, value, ...(misfits.some(Boolean) ? [written] : [])];
  const unnest = (items: string[], column: StoredColumn) =>
    `unnest([${items}]::${column.type}[]) AS ${id(column.name)}`;
  const spread = [
    unnest(
      periods.map((column, at) => literal((dated && days[at]?.['day-first']) || column.name)),
      period,
    ),
    unnest(list(periods), value),
    unnest(
      misfits.map((column) => (column ? id(column.name) : 'NULL')),
      written,
    ),
  ];
  const query = `SELECT ${list(long)} FROM (SELECT ${[...list(labels), ...spread]} FROM ${typed.relation}) WHERE ${id(value.name)} IS NOT NULL OR ${id(written.name)} IS NOT NULL`;
  const rest = figures.length > 0 ? [flatTable(restName, typed.relation, [...labels, ...figures])] : [];
  return [{ name, columns: long, query }, ...rest];
}
