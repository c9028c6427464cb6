import { z } from 'zod';
import type { Call } from './call.ts';
import { Catalog, Dialect } from './catalog.ts';
import { Cell } from './cells.ts';

export const SourceInfo = z.object({
  id: z.string(),
  name: z.string(),
  kind: z.enum(['sample', 'file', 'import', 'server']),
  dialect: Dialect,
  /** A path or an address, never with a password. */
  location: z.string(),
});
export type SourceInfo = z.infer<typeof SourceInfo>;

const forSource = z.object({ sourceId: z.string() });

export const sourceCalls = {
  /** The samples, then the user's own. */
  'sources:list': { input: z.void(), output: z.array(SourceInfo) },
  /** `target` is a file, a database URL, a saved name or a sample. Without it: the environment's choice, or `shop`. */
  'sources:open': { input: z.object({ target: z.string().optional() }), output: SourceInfo },
  'sources:remove': { input: forSource, output: z.void() },
  /** With hidden tables, so that they can be shown again. */
  'sources:catalog': { input: forSource, output: Catalog },
  /** Rows of a result, sorted and filtered over the whole of it. `total` counts those that pass the filters. */
  'results:page': {
    input: z.object({
      resultId: z.string(),
      offset: z.number().int().min(0),
      limit: z.number().int().min(1).max(10_000),
      sort: z.array(z.object({ column: z.number().int(), descending: z.boolean() })).default([]),
      filters: z
        .array(
          z.object({
            column: z.number().int(),
            test: z.enum(['contains', 'equals', 'at-least', 'at-most']),
            value: z.string(),
          }),
        )
        .default([]),
    }),
    output: z.object({ rows: z.array(z.array(Cell)), total: z.number(), complete: z.boolean() }),
  },
} satisfies Record<string, Call>;

export const sourceEvents = {
  'sources:changed': z.object({ sourceId: z.string() }),
};
