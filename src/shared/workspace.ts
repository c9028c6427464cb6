import { z } from 'zod';
import { Answer, AskRequest, Note, SqlRequest } from './answer.ts';
import type { Call } from './call.ts';
import { Cell } from './cells.ts';
import { ChartKind } from './chart.ts';

const Title = z.string().trim().min(1, 'Type a name.').max(200, 'A name is at most 200 characters.');

/** Times are milliseconds since 1970. */
export const Conversation = z.object({
  id: z.string(),
  sourceId: z.string(),
  title: z.string(),
  updatedAt: z.number(),
});
export type Conversation = z.infer<typeof Conversation>;

export const Turn = z.object({
  id: z.string(),
  conversationId: z.string(),
  /** What the user typed: a question in words, or SQL. */
  text: z.string(),
  mode: z.enum(['question', 'sql']),
  /** When the answer was given or last refreshed; until then, when it was asked. */
  at: z.number(),
  /** Null while it is being answered, or if the app ended first. One read from the store has no `resultId`. */
  answer: Answer.nullable(),
});
export type Turn = z.infer<typeof Turn>;

/** `auto` is the chart that fits the rows, if any does. */
export const TileView = z.enum(['auto', 'table', ...ChartKind.options]);
export type TileView = z.infer<typeof TileView>;

/** The question that a query answered, when it did, and the notes that came with the answer. */
const Asked = z.object({ question: z.string(), at: z.number(), notes: z.array(Note).default([]) });
export type Asked = z.infer<typeof Asked>;

export const Tile = z.object({
  id: z.string(),
  title: Title,
  sql: SqlRequest.shape.sql,
  asked: Asked.nullable().default(null),
  view: TileView.default('auto'),
  wide: z.boolean().default(false),
});
export type Tile = z.infer<typeof Tile>;

export const TileResult = z.object({ answer: Answer, at: z.number() });
export type TileResult = z.infer<typeof TileResult>;

export const Completion = z.object({
  kind: z.enum(['table', 'column', 'value', 'term']),
  /** Replaces the typed text from `from` to its end. */
  text: z.string(),
  from: z.number(),
  /** Where it is found. */
  detail: z.string(),
});
export type Completion = z.infer<typeof Completion>;

const preferences = z.object({
  theme: z.enum(['system', 'light', 'dark']),
  sourceId: z.string().nullable(),
  conversationId: z.string().nullable(),
  page: z.string(),
  sidebar: z.boolean(),
});
export type Preferences = z.infer<typeof preferences>;
export const PreferenceChanges = preferences.partial();

const forSource = z.object({ sourceId: z.string() });
const forTile = forSource.extend({ tileId: z.string() });
const position = z.number().int().min(0).optional();
const forConversation = z.object({ conversationId: z.string() });

export const conversationCalls = {
  /** Newest first. `search` looks in titles, questions and answers' sentences; `match` is the text that it found. */
  'conversations:list': {
    input: z.object({ sourceId: z.string().optional(), search: z.string().max(500).default('') }),
    output: z.array(Conversation.extend({ match: z.string().nullable() })),
  },
  /** The `last` turns, oldest first. `earlier` counts those before them. */
  'conversations:get': {
    input: forConversation.extend({ last: z.number().int().min(1).default(30) }),
    output: Conversation.extend({ turns: z.array(Turn), earlier: z.number() }),
  },
  /**
   * The caller makes up a `conversationId` to start a conversation. With `replaces`, that turn is edited and asked
   * again in its place. The turn comes back with its live answer.
   */
  'conversations:ask': {
    input: AskRequest.pick({ sourceId: true, requestId: true, model: true, draft: true }).extend({
      conversationId: z.string().min(1),
      text: z.string(),
      mode: Turn.shape.mode.default('question'),
      replaces: z.string().optional(),
    }),
    output: Turn,
  },
  /** Runs a turn's query again, or a corrected `sql` in its place, with no model. On failure the old answer stays. */
  'conversations:refresh': {
    input: z.object({ turnId: z.string(), sql: z.string().optional(), requestId: z.string().optional() }),
    output: Turn,
  },
  'conversations:rename': { input: forConversation.extend({ title: Title }), output: z.void() },
  'conversations:delete': { input: forConversation, output: z.void() },
  /** Works for ten minutes after the deletion. */
  'conversations:undelete': { input: forConversation, output: z.void() },
} satisfies Record<string, Call>;

/** Each source has one board. */
export const boardCalls = {
  /** The tiles in order, each with the last result that it had. */
  'board:get': { input: forSource, output: z.array(Tile.extend({ last: TileResult.nullable() })) },
  'board:pin': { input: forSource.extend({ ...Tile.omit({ id: true }).shape, position }), output: z.void() },
  'board:update': {
    input: forTile.extend({
      title: Title.optional(),
      view: TileView.optional(),
      wide: z.boolean().optional(),
      position,
    }),
    output: z.void(),
  },
  'board:unpin': { input: forTile, output: z.void() },
  /** Runs one tile's query, with no model. On failure its last result stays. */
  'board:refresh': { input: forTile, output: TileResult },
} satisfies Record<string, Call>;

export const PREVIEW_ROWS = 10_000;

export const exploringCalls = {
  /** A table's first `PREVIEW_ROWS` rows. */
  'tables:rows': { input: forSource.extend({ table: z.string() }), output: Answer },
  'suggest:questions': { input: forSource, output: z.array(z.string()) },
  /** `text` is the question up to the caret. */
  'suggest:complete': { input: forSource.extend({ text: z.string() }), output: z.array(Completion) },
  /** Whether the rows of a query's result have rows behind them. */
  'drill:offered': { input: SqlRequest, output: z.boolean() },
  /** The rows behind one row of that result. */
  'drill:rows': { input: SqlRequest.extend({ row: z.array(Cell) }), output: Answer },
} satisfies Record<string, Call>;

export const workspaceCalls = {
  ...conversationCalls,
  ...boardCalls,
  ...exploringCalls,
  'workspace:back-up': { input: z.object({ path: z.string() }), output: z.void() },
  /** Replaces the whole workspace. `previous` is a backup of the one that it replaced. */
  'workspace:restore': { input: z.object({ path: z.string() }), output: z.object({ previous: z.string() }) },
  /** Writes what `examples:export` gives. */
  'examples:save': { input: forSource.extend({ path: z.string() }), output: z.void() },
  /** How the window was left. */
  'preferences:get': { input: z.void(), output: preferences },
  'preferences:set': { input: PreferenceChanges, output: z.void() },
} satisfies Record<string, Call>;

export const workspaceEvents = {
  'conversations:changed': forConversation,
  'board:changed': forSource,
};
