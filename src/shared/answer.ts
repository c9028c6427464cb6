import { z } from 'zod';
import type { Call } from './call.ts';
import { Dialect } from './catalog.ts';
import { Cell, CellType } from './cells.ts';
import { Chart } from './chart.ts';

export const Note = z.object({
  code: z.string(),
  message: z.string(),
  /** `doubt` is a reason why the answer may be wrong. */
  level: z.enum(['info', 'doubt']),
});
export type Note = z.infer<typeof Note>;

export const Step = z.object({ name: z.string(), ms: z.number(), detail: z.string().optional() });
export type Step = z.infer<typeof Step>;

/** How a column is shown. `plain` is for identifiers, years and text, which are never reformatted. */
const ColumnFormat = z.enum(['plain', 'number', 'money', 'percent']);

export const Answer = z.object({
  kind: z.enum(['data', 'general', 'draft', 'clarify', 'cannot', 'refused', 'error']),
  text: z.string(),
  sql: z.string().nullable(),
  columns: z.array(z.string()),
  /** The first rows. The rest are behind `resultId`. */
  rows: z.array(z.array(Cell)),
  truncated: z.boolean(),
  confidence: z.enum(['saved', 'checked', 'doubtful']),
  notes: z.array(Note),
  modelCalls: z.number(),
  ms: z.number(),
  /** One for each of `columns`. */
  columnInfo: z.array(
    z.object({
      label: z.string(),
      type: CellType,
      format: ColumnFormat,
      /** Whether rows of it can be added up, as sums and counts can and averages cannot. */
      additive: z.boolean(),
      sensitive: z.boolean(),
    }),
  ),
  /** Null while rows are still arriving. */
  rowCount: z.number().nullable(),
  resultId: z.string().nullable(),
  currency: z.string().nullable(),
  /** What was counted, in plain words derived from the query. */
  counted: z.string().nullable(),
  /** The tables that the query read. */
  tables: z.array(z.string()),
  chart: Chart.nullable(),
  /** Buttons of a `clarify` answer. Pressing one asks its question. */
  choices: z.array(z.object({ label: z.string(), question: z.string() })),
  followUps: z.array(z.string()),
  /** What stands out in the rows, found by code. */
  insights: z.array(z.string()),
  steps: z.array(Step),
  prompt: z.string().nullable(),
  replies: z.array(z.string()),
  tokens: z.object({ read: z.number(), written: z.number() }),
});
export type Answer = z.infer<typeof Answer>;

/** An earlier question of the conversation, which a follow-up may refer to. */
export const PastTurn = z.object({
  question: z.string(),
  sql: z.string().nullable(),
  confidence: Answer.shape.confidence.optional(),
});
export type PastTurn = z.infer<typeof PastTurn>;

export const pastTurn = (question: string, { kind, sql, confidence }: Answer): PastTurn => ({
  question,
  sql: kind === 'error' || kind === 'refused' ? null : sql,
  confidence,
});

export const Question = z
  .string()
  .trim()
  .min(1, 'Type a question.')
  .max(4000, 'A question is at most 4,000 characters.');

/** The caller chooses `requestId`, to follow progress and to stop. */
const request = z.object({ sourceId: z.string(), requestId: z.string().optional() });

export const AskRequest = request.extend({
  question: Question,
  history: z.array(PastTurn).default([]),
  model: z.string().optional(),
  /** Write SQL for this dialect, and do not run it. */
  draft: Dialect.optional(),
});
export type AskRequest = z.output<typeof AskRequest>;

export const SqlRequest = request.extend({ sql: z.string().max(100_000, 'A query is at most 100,000 characters.') });
export type SqlRequest = z.output<typeof SqlRequest>;

export const AnswerSettings = z.object({ keepItShort: z.boolean().default(true) });

export const EvalReport = z.object({
  cases: z.number(),
  right: z.number(),
  rightFlagged: z.number(),
  wrongFlagged: z.number(),
  wrongUnflagged: z.number(),
  unanswered: z.number(),
  /** Of the cases whose right answer is no rows at all. */
  declined: z.number(),
  notDeclined: z.number(),
  medianSeconds: z.number(),
  tokensRead: z.number(),
  tokensWritten: z.number(),
});
export type EvalReport = z.infer<typeof EvalReport>;

export const answerCalls = {
  'answers:ask': { input: AskRequest, output: Answer },
  'answers:sql': { input: SqlRequest, output: Answer },
  'answers:stop': { input: z.object({ requestId: z.string() }), output: z.void() },
  /** Has the model read the source's fixed prompt prefix. Cheap to repeat. */
  'answers:warm': { input: z.object({ sourceId: z.string(), model: z.string().optional() }), output: z.void() },
  'answers:settings': { input: z.void(), output: AnswerSettings },
  'answers:configure': { input: AnswerSettings, output: AnswerSettings },
  /** Scores a model on the source's confirmed questions, or on a sample's own. */
  'answers:evaluate': { input: request.extend({ model: z.string().optional() }), output: EvalReport },
} satisfies Record<string, Call>;

export const answerEvents = {
  /** `text` is the next piece of a streamed general answer. */
  'answers:progress': z.object({ requestId: z.string(), step: z.string(), text: z.string().optional() }),
};
