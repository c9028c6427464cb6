import type { Join, Table } from '../../../shared/catalog.ts';
import type { Cell, ResultColumn } from '../../../shared/cells.ts';
import { ShoptalkError } from '../../../shared/errors.ts';
import type { ServerSettings } from '../../../shared/sources.ts';

export interface FileTarget {
  dialect: 'sqlite' | 'duckdb';
  path: string;
  /** A folder of the app's own, for what the engine spills to disk. */
  scratch: string;
}
export type ServerTarget = ServerSettings & { password?: string };
export type Target = FileTarget | ServerTarget;

/** A batch ends at about this many rows, or sooner where they are large. */
export const BATCH_ROWS = 1024;
export const BATCH_CHARACTERS = 4_000_000;

export const refusedByEngine = (): ShoptalkError =>
  new ShoptalkError('refused', 'Shoptalk only reads your data, and the database reports that this would do more.');

export interface Batch {
  columns: ResultColumn[];
  rows: Cell[][];
}

export interface Limits {
  signal: AbortSignal;
  /** For the server to enforce as well, in case the app is no longer there to cancel. */
  timeoutMs: number;
}

export interface Connection {
  /**
   * Yields at least one batch, under the engine's own read-only enforcement. Only `execute` may call this, since the
   * guard is there. Aborting, or leaving the loop early, ends the work in the engine too.
   */
  read(sql: string, limits: Limits): AsyncIterable<Batch>;
  /** False once it has dropped, or should not be kept for the next query. */
  reusable(): boolean;
  close(): Promise<void>;
}

export interface Schema {
  tables: Table[];
  joins: Join[];
}

export type Query = (sql: string) => Promise<Cell[][]>;

/** `SELECT columns FROM table`, in parts that are already quoted. */
export interface Selection {
  columns: string;
  table: string;
}

export interface Sample {
  /** An estimate of the rows in the whole table. */
  rows: number;
  sql: string;
}

export interface Engine<Own extends Target = Target> {
  connect(target: Own): Promise<Connection>;
  readSchema(query: Query, target: Own): Promise<Schema>;
  /** A cheap way to read about `size` rows from all over a table that has more. Without it, the first rows are read. */
  sample?(table: Table, selection: Selection, size: number, query: Query): Promise<Sample | undefined>;
}
