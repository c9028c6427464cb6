import { z } from 'zod';
import type { Call } from './call.ts';

export const Definition = z.object({
  term: z.string().trim().min(1),
  /** Other words for the term. */
  aliases: z.array(z.string()).optional(),
  meaning: z.string(),
  /** A whole query that gives the term's one figure over all the data: `SELECT sum(total) FROM orders`. */
  sql: z.string().optional(),
});
export type Definition = z.infer<typeof Definition>;

export const Example = z.object({ question: z.string().trim().min(1), sql: z.string().trim().min(1) });
export type Example = z.infer<typeof Example>;

/** What the user has taught the app about one source. */
export const Knowledge = z.object({
  glossary: z.array(Definition).default([]),
  /** By `table` or `table.column`. */
  descriptions: z.record(z.string(), z.string()).default({}),
  hiddenTables: z.array(z.string()).default([]),
  /** ISO 4217. */
  currency: z
    .string()
    .regex(/^[A-Z]{3}$/)
    .nullable()
    .default(null),
  /** Confirmed and corrected answers. */
  examples: z.array(Example).default([]),
  useExamples: z.boolean().default(true),
  savedQuestionsOnly: z.boolean().default(false),
});
export type Knowledge = z.infer<typeof Knowledge>;

const forSource = z.object({ sourceId: z.string() });

export const knowledgeCalls = {
  'knowledge:get': { input: forSource, output: Knowledge },
  'knowledge:set': { input: forSource.extend({ knowledge: Knowledge }), output: Knowledge },
  'examples:confirm': { input: forSource.extend(Example.shape), output: Knowledge },
  'examples:import': { input: forSource.extend({ jsonl: z.string() }), output: Knowledge },
  'examples:export': { input: forSource, output: z.object({ jsonl: z.string() }) },
} satisfies Record<string, Call>;
