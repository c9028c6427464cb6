import { z } from 'zod';

export const ChartKind = z.enum(['bar', 'grouped', 'stacked', 'line', 'pie', 'scatter']);
export type ChartKind = z.infer<typeof ChartKind>;

/** How to draw a result. Numbers are column positions. */
export const Chart = z.object({
  kind: ChartKind,
  /** The kinds that also fit, `kind` among them. */
  kinds: z.array(ChartKind),
  x: z.number(),
  y: z.array(z.number()),
  /** A column whose values each make a series. */
  series: z.number().nullable(),
  timeUnit: z.enum(['day', 'week', 'month', 'quarter', 'year']).nullable(),
});
export type Chart = z.infer<typeof Chart>;
