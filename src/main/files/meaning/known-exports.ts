import knownExports from '../../../../resources/exports.json' with { type: 'json' };
import type { ColumnRole } from '../../../shared/catalog.ts';
import type { StoredColumn } from '../manifest.ts';
import { headerKey } from './names.ts';

/** A definition whose SQL names columns in square brackets, and its tables as {table}, {lines} and {counted}. */
export interface DefinitionTemplate {
  term: string;
  aliases?: string[];
  meaning: string;
  sql: string;
}

/** One entry of resources/exports.json. */
export interface KnownExport {
  name: string;
  /** All of these headers must be there. */
  headers: string[];
  table?: string;
  /** By which next month's rows replace this month's. */
  key?: string[];
  parent?: { key: string; noun: string; lineColumns: string };
  roles?: Record<string, ColumnRole>;
  /** Conditions for a row to count as a sale. One whose column is absent is left out. */
  counted?: string[];
  definitions: DefinitionTemplate[];
}

export const columnNamed = <Column extends Pick<StoredColumn, 'name'>>(
  columns: Column[],
  name: string,
): Column | undefined =>
  columns.find((column) => column.name === name) ??
  columns.find((column) => headerKey(column.name) === headerKey(name));

export function recognise(columns: Pick<StoredColumn, 'name'>[]): KnownExport | undefined {
  const present = new Set(columns.map(({ name }) => headerKey(name)));
  return (knownExports as unknown as KnownExport[]).find(({ headers }) =>
    headers.every((header) => present.has(headerKey(header))),
  );
}
