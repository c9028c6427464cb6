import { z } from 'zod';
import { Answer, pastTurn, type EvalReport, type PastTurn } from '../../shared/answer.ts';
import type { Cell } from '../../shared/cells.ts';
import { ShoptalkError } from '../../shared/errors.ts';
import { ask } from '../agent/ask.ts';
import type { Technique } from '../agent/context.ts';
import { answerFreely } from '../agent/free-answer.ts';
import { reportOf, verdictOf, VERDICTS, type Expected } from '../agent/eval/score.ts';

import type { Model } from '../models/model.ts';
import type { Source } from '../sources/source.ts';
import { mendColumns } from '../sql/mend/columns.ts';
import { queryOf, sqlOf, topScope } from '../sql/scope.ts';
import { limitOf, selected } from '../sql/tree.ts';
import { readKnowledge } from '../store/knowledge.ts';
import { answering } from './answering.ts';
import type { Parts } from './parts.ts';

/** A question and its right queries. With none, the right answer is to decline. */
export interface Trial {
  id: string;
  question: string;
  right: string[];
  /** Recorded replies to give in place of a model's, the last one repeating. */
  replies?: string[];
}

export const Scored = Answer.pick({
  kind: true,
  sql: true,
  text: true,
  notes: true,
  replies: true,
  ms: true,
  tokens: true,
}).extend({
  id: z.string(),
  question: z.string(),
  verdict: z.enum(VERDICTS),
});
export type Scored = z.infer<typeof Scored>;

const MOST_COMPARED_ROWS = 100_000;

function replayOf(replies: string[]): Model {
  const waiting = [...replies];
  return {
    name: 'replay',
    contextTokens: 32_768,
    nativeTools: false,
    warm: async () => {},
    chat: async () => ({
      text: waiting.shift() ?? replies.at(-1) ?? '',
      toolCalls: [],
      tokens: [],
      finish: 'stop',
      tokensRead: 0,
      tokensWritten: 0,
    }),
  };
}

async function allRows({ sources }: Parts, resultId: string): Promise<Cell[][]> {
  const rows: Cell[][] = [];
  for await (const batch of (await sources.results.rows(resultId)).batches) {
    for (const row of batch) rows.push(row);
    if (rows.length >= MOST_COMPARED_ROWS) break;
  }
  return rows;
}

async function expectedOf(parts: Parts, source: Source, written: string): Promise<Expected> {
  const query = queryOf(written, await source.catalog(0));
  // Published sets often write strings in double quotes, which this SQLite build refuses.
  const isMended =
    query &&
    written.includes('"') &&
    mendColumns(query, { holderOf: () => undefined, mentions: () => false }).length > 0;
  const rows = await allRows(parts, (await source.run(isMended ? sqlOf(query) : written)).id);
  const select = query && topScope(query)?.select;
  const [limit, order] = [select && limitOf(select), select?.order_by?.expressions.at(-1)];
  if (!select || !limit || !order) return { rows, tied: [] };
  const unlimited = {
    ...select,
    expressions: [...select.expressions, selected(select, order.this)],
    limit: null,
    top: null,
  };
  const ranked = await source.probe(sqlOf(query, { select: unlimited })).catch(() => []);
  const last = ranked.slice(0, limit).at(-1)?.at(-1);
  return {
    rows,
    tied: ranked.filter((row, place) => place < limit || row.at(-1) === last).map((row) => row.slice(0, -1)),
  };
}

/** Asks the turns of one conversation and scores each by its rows. No question is shown its own example. */
export async function scoreTurns(
  parts: Parts,
  request: { sourceId: string; model?: string; requestId?: string; without?: Technique[] },
  turns: Trial[],
): Promise<Scored[]> {
  const source = await parts.sources.get(request.sourceId);
  const history: PastTurn[] = [];
  const scored: Scored[] = [];
  for (const { id, question, right, replies } of turns) {
    const answer = await answering(parts, { ...request, history }, (context) => {
      const examples = context.knowledge.examples.filter(
        (example) => example.question !== question && !right.includes(example.sql),
      );
      const model = replies ? async () => replayOf(replies) : context.model;
      const { without } = request;
      // A saved question answers without a model, just as the reading in code does.
      const respond = without?.includes('reading') ? answerFreely : ask;
      return respond(question, {
        ...context,
        model,
        without,
        draft: undefined,
        knowledge: { ...context.knowledge, examples },
      });
    });
    // A stop, or a model that cannot be had, says nothing about accuracy.
    const [fault] = answer.kind === 'error' ? answer.notes : [];
    if (fault && /^(?:stopped|no-model|model-(?:missing|consent|unreachable|too-large))$/.test(fault.code))
      throw new ShoptalkError(fault.code, fault.message);
    const rows = answer.truncated ? await allRows(parts, answer.resultId!) : answer.rows;
    const expected = [];
    for (const sql of right) expected.push(await expectedOf(parts, source, sql));
    scored.push(Scored.parse({ ...answer, id, question, verdict: verdictOf(answer, rows, expected) }));
    history.push(pastTurn(question, answer));
  }
  return scored;
}

/** Asks a source's confirmed questions again. The reading in code is left out, since it would hide how models differ. */
export async function testModel(
  parts: Parts,
  request: { sourceId: string; model?: string; requestId?: string },
): Promise<EvalReport> {
  const { examples } = readKnowledge(parts.store, request.sourceId);
  if (!examples.length)
    throw new ShoptalkError(
      'no-examples',
      'Confirm a few answers as right first: the test asks those questions again.',
    );
  const scored: Scored[] = [];
  for (const { question, sql } of examples)
    scored.push(
      ...(await scoreTurns(parts, { ...request, without: ['reading'] }, [{ id: question, question, right: [sql] }])),
    );
  return reportOf(scored);
}
