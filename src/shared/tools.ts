import { z } from 'zod';
import { Answer, Question, SqlRequest } from './answer.ts';
import type { Call } from './call.ts';

export const Parameter = z.object({
  name: z.string(),
  /** A `period` is given in words, such as "last month", and resolved at each run. */
  type: z.enum(['integer', 'number', 'text', 'period']),
  /** The value that it was saved with. */
  example: z.string(),
  /** The column that it is compared with. */
  column: z.object({ table: z.string(), name: z.string() }).optional(),
});
export type Parameter = z.infer<typeof Parameter>;

/** Which date of a period a query uses: `until` is the day after `last`, and `eve` the day before `first`. */
export const PeriodPart = z.enum([
  'first',
  'last',
  'until',
  'eve',
  'day',
  'month',
  'month-number',
  'year-of-month',
  'year',
  'first-seconds',
  'until-seconds',
  'first-milliseconds',
  'until-milliseconds',
]);
export type PeriodPart = z.infer<typeof PeriodPart>;

/** The place in a query where a parameter's value goes, and how it is written there. */
export const Slot = z.object({
  parameter: z.string(),
  /** Written as a string, between these two texts. Without it, as a number. */
  quoted: z.tuple([z.string(), z.string()]).optional(),
  part: PeriodPart.optional(),
  letterCase: z.enum(['lower', 'upper']).optional(),
  /** The operand of a LIKE. */
  pattern: z.boolean().optional(),
});
export type Slot = z.infer<typeof Slot>;

export const QuestionTemplate = z.object({
  /** Ways to ask it, with `{parameter}` for each value. The first is the one shown. */
  wordings: z.array(z.string()).min(1),
  parameters: z.array(Parameter),
  query: z.array(z.union([z.string(), Slot])),
});
export type QuestionTemplate = z.infer<typeof QuestionTemplate>;

export const SavedQuestion = QuestionTemplate.extend({ id: z.string(), name: z.string() });
export type SavedQuestion = z.infer<typeof SavedQuestion>;

export const DataCheck = z.object({
  id: z.string(),
  name: z.string(),
  /** Selects the rows that break the rule, so a check passes when it finds none. */
  sql: z.string(),
  tables: z.array(z.string()),
});
export type DataCheck = z.infer<typeof DataCheck>;

export const BookSettings = z.object({
  /** Search Open Library without asking each time. */
  searchOnline: z.boolean(),
  /** The PostgreSQL source that is a library too, beside the `books` sample. */
  serverId: z.string().nullable(),
});
export type BookSettings = z.infer<typeof BookSettings>;

const Name = z.string().trim().min(1, 'Give it a name.').max(200, 'A name is at most 200 characters.');
const forSource = z.object({ sourceId: z.string() });
const stoppable = forSource.extend({ requestId: z.string().optional() });
const answered = forSource.extend({
  question: Question,
  sql: SqlRequest.shape.sql,
  /** When it was asked, in milliseconds since 1970, which is what its "last month" was counted from. */
  at: z.number().optional(),
});

export const toolCalls = {
  'saved:list': { input: forSource, output: z.array(SavedQuestion) },
  /** What saving would make of a question and its query. */
  'saved:preview': { input: answered, output: QuestionTemplate },
  /** Replaces a saved question of the same name. */
  'saved:add': { input: answered.extend({ name: Name }), output: SavedQuestion },
  'saved:remove': { input: forSource.extend({ id: z.string() }), output: z.void() },
  /** `values` are as typed, by parameter name. */
  'saved:run': {
    input: stoppable.extend({ id: z.string(), values: z.record(z.string(), z.string().max(1000)) }),
    output: Answer,
  },
  /** Has the model word an answer's `insights`. */
  'insights:explain': {
    input: stoppable.extend({
      question: Question,
      insights: z.array(z.string().max(2000)).min(1).max(20),
      model: z.string().optional(),
    }),
    output: Answer,
  },
  'checks:list': { input: forSource, output: z.array(DataCheck) },
  /** Takes the place of a check of the same name, and of the one whose id is `replaces`. */
  'checks:add': {
    input: forSource.extend({ name: Name, sql: SqlRequest.shape.sql, replaces: z.string().optional() }),
    output: DataCheck,
  },
  /** The rows that break it. */
  'checks:run': { input: stoppable.extend({ id: z.string() }), output: Answer },
  'checks:remove': { input: forSource.extend({ id: z.string() }), output: z.void() },
  'books:settings': { input: z.void(), output: BookSettings },
  /** A new `serverId` creates the `books` table on that server. */
  'books:configure': { input: BookSettings.partial(), output: BookSettings },
  /** The ids of the sources that MCP clients may use. */
  'mcp:sources': { input: z.void(), output: z.array(z.string()) },
  'mcp:allow': { input: forSource.extend({ allowed: z.boolean() }), output: z.void() },
} satisfies Record<string, Call>;

export const toolEvents = {};
