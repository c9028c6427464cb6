import type { CellType } from '../../../shared/cells.ts';
import type { DateOrder, DecimalMark } from '../../../shared/files.ts';
import type { Workbench } from '../workbench.ts';

export const SMALL_TABLE_ROWS = 100_000;
const FIRST_CELLS = 10_000;

/** A column of text to be given a type. */
export interface TextColumn {
  bench: Workbench;
  /** Its cells, each with how `often` it occurs. A cell may be listed several times. */
  tally: string;
  /** Its name there. */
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

/** Most columns of a long table repeat a few values, and it is quicker to count those than to test every cell. */
export async function tallyOf(bench: Workbench, relation: string, cell: string, rowCount: number): Promise<string> {
  const repeats = async (rows: string, count: number) =>
    ((await bench.numbers(`SELECT approx_count_distinct(${cell}) FROM ${rows}`))[0] ?? 0) < count / 10;
  const worthIt =
    rowCount > SMALL_TABLE_ROWS &&
    ((await repeats(`(SELECT ${cell} FROM ${relation} WHERE ${cell} IS NOT NULL LIMIT ${FIRST_CELLS})`, FIRST_CELLS)) ||
      (await repeats(relation, rowCount)));
  return worthIt
    ? bench.create('TABLE', `SELECT ${cell}, count(*) AS often FROM ${relation} WHERE ${cell} IS NOT NULL GROUP BY 1`)
    : `(SELECT ${cell}, 1 AS often FROM ${relation} WHERE ${cell} IS NOT NULL)`;
}

export async function oddCells({ bench, tally, cell }: TextColumn, isPlain: string): Promise<OddCell[]> {
  const rows = await bench.rows<[string, number]>(
    `SELECT ${cell}, sum(often)::INTEGER FROM ${tally} WHERE ${cell} IS NOT NULL AND (${isPlain}) IS NOT TRUE GROUP BY ALL`,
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
