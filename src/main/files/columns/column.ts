import type { CellType } from '../../../shared/cells.ts';
import type { DateOrder, DecimalMark } from '../../../shared/files.ts';
import type { Workbench } from '../workbench.ts';

/** A column of text to be given a type. */
export interface TextColumn {
  bench: Workbench;
  relation: string;
  /** Its name in the relation. */
  cell: string;
  name: string;
  /** Cells from all along it, none of them missing. */
  sample: string[];
  /** Of delimited text; other formats store numbers as numbers. */
  separator?: string;
}

/** A distinct cell that DuckDB does not read by itself, and how often it occurs. */
export interface OddCell {
  text: string;
  count: number;
}

/** What becomes of an odd cell: a value in plain form, nothing, or a misfit that is kept as written. */
export interface Translation {
  text: string;
  value?: string;
  misfit?: boolean;
  currency?: string;
}

/** How a column is turned into its type. */
export interface Conversion {
  type: string;
  /** SQL for the cells that have no translation. */
  plain: string;
  translations: Translation[];
  /** The share of the filled cells that fit. */
  fit: number;
  misfits: number;
  /** SQL to apply to the value once it has its type. */
  finish?(value: string): string;
  currency?: string;
  percent?: boolean;
  comment?: string;
  /** A cell that could be read either way, where nothing has settled which. */
  unsettled?: string;
}

/** What the columns of a table agree on, or the user has chosen. */
export interface Conventions {
  dateOrder?: DateOrder;
  decimalMark?: DecimalMark;
}

/** A column that has been read through, and waits for the conventions that its own cells do not settle. */
export interface Survey {
  evidence: Conventions;
  convert(conventions: Conventions): Conversion;
}

export async function oddCells({ bench, relation, cell }: TextColumn, isPlain: string): Promise<OddCell[]> {
  const rows = await bench.rows<[string, number]>(
    `SELECT ${cell}, count(*)::INTEGER FROM ${relation} WHERE ${cell} IS NOT NULL AND (${isPlain}) IS NOT TRUE GROUP BY ALL`,
  );
  return rows.map(([text, count]) => ({ text, count })).sort((a, b) => (a.text < b.text ? -1 : 1));
}

export const occurrences = (cells: OddCell[]): number => cells.reduce((sum, { count }) => sum + count, 0);

export function cellTypeOf(type: string): CellType {
  const types: Record<string, CellType> = {
    BIGINT: 'integer',
    DOUBLE: 'float',
    DATE: 'date',
    TIMESTAMP: 'timestamp',
    BOOLEAN: 'boolean',
  };
  return type.startsWith('DECIMAL') ? 'decimal' : (types[type] ?? 'text');
}

export const isNumeric = (type: string): boolean => /^(BIGINT|DECIMAL|DOUBLE)/.test(type);

export const isTemporal = (type: string): boolean => type === 'DATE' || type === 'TIMESTAMP';
