import type { Catalog } from '../../shared/catalog.ts';
import type { Cell, ResultColumn } from '../../shared/cells.ts';
import type { SourceInfo } from '../../shared/sources.ts';

export interface Result {
  /** A handle on all of the rows, for paging and export. */
  id: string;
  columns: ResultColumn[];
  /** The first 1,000 at most. */
  rows: Cell[][];
  truncated: boolean;
  /** Null while the rest is still being spooled. */
  rowCount: number | null;
}

export interface RunOptions {
  signal?: AbortSignal;
  deadlineMs?: number;
}

/** The distinct short texts of one column that is not sensitive. */
export interface ColumnValues {
  table: string;
  column: string;
  values: string[];
  /** False where the column has more values than these. */
  complete: boolean;
}

/**
 * One open source. Queries fail with a ShoptalkError whose code is `refused` (it would do more than read),
 * `query-failed` (the engine's own message, unchanged), `deadline`, `stopped`, or another that no new query would cure.
 */
export interface Source {
  info: SourceInfo;
  /**
   * Without hidden tables. The same object until the source, its profile or its hidden tables change, so that what
   * is derived from it can be kept in a WeakMap. Waits up to `waitMs` for a profile that is still being made.
   */
  catalog(waitMs?: number): Promise<Catalog>;
  /** Empty until profiled. The same array for as long as `catalog` gives the same object. */
  values(): Promise<ColumnValues[]>;
  run(sql: string, options?: RunOptions): Promise<Result>;
  /** A small query whose rows (1,000 at most) need no handle. It passes the same guard. */
  probe(sql: string, options?: RunOptions): Promise<Cell[][]>;
}
