import { z } from 'zod';
import { Cell, CellType } from './cells.ts';
import { Definition } from './knowledge.ts';

export const Dialect = z.enum(['sqlite', 'duckdb', 'postgresql', 'mysql', 'tsql', 'redshift', 'trino']);
export type Dialect = z.infer<typeof Dialect>;

/** What a column means, which decides what may be done with it: a price or a balance is never summed. */
export const ColumnRole = z.enum([
  'amount',
  'quantity',
  'unit-price',
  'rate',
  'balance',
  'identifier',
  'currency',
  'tag-list',
]);
export type ColumnRole = z.infer<typeof ColumnRole>;

/** How a date column is stored. `native` is the engine's own type; `iso` starts YYYY-MM-DD; `compact` is YYYYMMDD. */
export const DateFormat = z.enum([
  'native',
  'iso',
  'compact',
  'year-first',
  'day-first',
  'month-first',
  'unix-seconds',
  'unix-milliseconds',
  'apple-seconds',
  'dotnet-ticks',
  'excel-days',
  'julian-days',
]);
export type DateFormat = z.infer<typeof DateFormat>;

/** Taken from a sample where the table is large. */
export const ColumnProfile = z.object({
  distinct: z.number(),
  nulls: z.number(),
  /** No value repeats. */
  unique: z.boolean(),
  min: Cell,
  max: Cell,
  /** The most frequent values first, in a stable order: all of them where there are 12 or fewer, otherwise 5. */
  samples: z.array(Cell),
});
export type ColumnProfile = z.infer<typeof ColumnProfile>;

export const Column = z.object({
  name: z.string(),
  /** Text that holds dates is `date` or `timestamp` once profiled. */
  type: CellType,
  nativeType: z.string(),
  /** A password, token or card number: never sampled, indexed or stored. */
  sensitive: z.boolean(),
  comment: z.string().optional(),
  role: ColumnRole.optional(),
  dateFormat: DateFormat.optional(),
  /** Imported cells that did not fit the type. They are NULL here, so a total of this column says so. */
  misfits: z.object({ count: z.number(), examples: z.array(z.string()) }).optional(),
  profile: ColumnProfile.optional(),
});
export type Column = z.infer<typeof Column>;

export const Table = z.object({
  /** Unique in the catalog: `path` joined by dots. */
  name: z.string(),
  /** The unquoted identifiers that name it in SQL: `[table]` in the default schema, otherwise `[schema, table]`. */
  path: z.array(z.string()),
  kind: z.enum(['table', 'view']),
  /** Exact for small tables, estimated for large ones, null where unknown. */
  rows: z.number().nullable(),
  primaryKey: z.array(z.string()),
  columns: z.array(Column),
  comment: z.string().optional(),
});
export type Table = z.infer<typeof Table>;

const JoinEnd = z.object({ table: z.string(), columns: z.array(z.string()) });

/** Many `from` rows refer to one `to` row. */
export const Join = z.object({ from: JoinEnd, to: JoinEnd, inferred: z.boolean() });
export type Join = z.infer<typeof Join>;

export const Catalog = z.object({
  dialect: Dialect,
  tables: z.array(Table),
  joins: z.array(Join),
  /** Terms that came with the source, such as "sales" for a recognised export. */
  definitions: z.array(Definition),
  profiled: z.boolean(),
});
export type Catalog = z.infer<typeof Catalog>;
