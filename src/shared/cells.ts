import { z } from 'zod';

export const CellType = z.enum([
  'integer',
  'decimal',
  'float',
  'text',
  'date',
  'timestamp',
  'boolean',
  'binary',
  'null',
]);
export type CellType = z.infer<typeof CellType>;

/**
 * A value, read by its column's CellType. Integers and decimals that a double cannot hold exactly are strings of
 * digits, dates and timestamps are text as the source gives them, and binary is hexadecimal after `0x`.
 */
export const Cell = z.union([z.null(), z.boolean(), z.number(), z.string()]);
export type Cell = z.infer<typeof Cell>;

export const ResultColumn = z.object({ name: z.string(), type: CellType });
export type ResultColumn = z.infer<typeof ResultColumn>;
