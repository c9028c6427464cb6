import type { Answer, Note } from '../../shared/answer.ts';
import type { Catalog, Dialect } from '../../shared/catalog.ts';
import { ShoptalkError } from '../../shared/errors.ts';
import { doubtOf } from '../sql/check/finding.ts';
import { guard } from '../sql/guard/guard.ts';
import { DIALECT_NAMES } from '../sql/spelling.ts';
import { clarification } from './clarify.ts';
import type { Context } from './context.ts';
import { decide, mostSurprise } from './decide.ts';
import { mayBeGeneral, reasonInOutcome, reasonInReply } from './decline.ts';
import { asksToChangeData } from './ground/intent.ts';
import { isUnknown } from './ground/tags.ts';
import { ground, promptFor, type Prompt } from './prepare.ts';
import { present } from './present/present.ts';
import { GENERAL } from './prompt/protocol.ts';
import { draftQuery } from './read/read.ts';
import { mend, ran, type Failure } from './review/attempt.ts';
import { mendQuery } from './review/mend.ts';
import { probeOf } from './review/probe.ts';
import { write } from './write.ts';

const READ_ONLY = 'Shoptalk only reads your data and can never change it. Nothing was changed.';

const cannot = (reason: string, { trace }: Context): Answer =>
  trace.answer({ kind: 'cannot', text: `Your data cannot answer that: ${reason}.` });

/** Unlike `cannot`, this leaves open whether the data holds the answer. */
const noWay = (reason: string | undefined, { trace }: Context): Answer =>
  trace.answer({
    kind: 'cannot',
    text: `I found no way to answer that from your data${reason ? `: ${reason}` : ''}. If the answer is in it, try other words.`,
  });

const general = (text: string, { trace }: Context): Answer =>
  trace.answer({
    kind: 'general',
    text,
    notes: [{ code: 'general', message: 'This is the model’s general knowledge, not from your data.', level: 'info' }],
  });

function failed({ sql, error }: Failure, { trace }: Context): Answer {
  const text = `No working query could be written for that (${error}). Try other words, naming the table or column.`;
  return trace.answer({ kind: 'error', text, sql, notes: [{ code: 'query-failed', message: error, level: 'info' }] });
}

const BUILDS_ON_DOUBT = { code: 'earlier-doubt', message: 'It builds on an answer that was in doubt.', weight: 1 };

function narrowingNotes({ tables: all }: Catalog, { tables }: Catalog): Note[] {
  const message = `Chosen from ${all.length} tables: ${tables.map(({ name }) => name).join(', ')}.`;
  return tables === all ? [] : [{ code: 'tables-chosen', message, level: 'info' }];
}

/** SQL for another engine: mended against this source's names, guarded, and not run. */
async function answerInDraft(
  written: string,
  dialect: Dialect,
  { grounding }: Prompt,
  context: Context,
): Promise<Answer> {
  const there = await ground(grounding.question, context, { ...grounding.catalog, dialect });
  const { sql } = await context.trace.step('mend', () => mend(written, there, async () => undefined, mendQuery));
  guard(sql, dialect);
  const text = `Here is a query for ${DIALECT_NAMES[dialect]}. It has not been run.`;
  return context.trace.answer({
    kind: 'draft',
    text,
    sql,
    notes: [{ code: 'not-run', message: 'Not run, so not checked against data.', level: 'doubt' }],
  });
}

/** Answers a question with a query that is written for it, or says why not. */
export async function answerFreely(question: string, context: Context): Promise<Answer> {
  const { trace } = context;
  if (asksToChangeData(question)) throw new ShoptalkError('refused', READ_ONLY);
  const whole = await trace.step('ground', () => ground(question, context));
  if (!whole.catalog.tables.length) return cannot('it has no tables, or all of them are hidden', context);
  const isOpen = mayBeGeneral(whole);
  const asksOfData = !isOpen || whole.has('count', 'sum') || whole.tags.some(({ value }) => value);
  if (whole.missingTopic && asksOfData) return cannot(`there are no ${whole.missingTopic} in it`, context);
  const choice = whole.touchesData && (await clarification(whole, probeOf(context)));
  if (choice) return trace.answer(choice);

  const model = await context.model();
  const prompt = await promptFor(whole, model.contextTokens, context);
  const { grounding } = prompt;
  // Among a thousand tables, some table has a word for nearly everything.
  if (grounding.missingTopic && asksOfData)
    return cannot(`there are no ${grounding.missingTopic} in the tables that the question points to`, context);
  const draft = context.draft || context.without?.includes('reading') ? undefined : draftQuery(grounding);
  const isRead = draft?.guesses.length === 0;
  const options = { general: isOpen && !isRead, mostSurprise: mostSurprise(draft) };
  const written = await write(model, prompt.messages, options, context);
  if (written.kind === 'change') throw new ShoptalkError('refused', READ_ONLY);
  if (written.kind === 'general') return general(written.text, context);
  if (written.kind === 'query' && context.draft) return answerInDraft(written.sql, context.draft, prompt, context);

  const refusal = isRead ? undefined : reasonInReply(written, grounding);
  const outcome = refusal || context.draft ? undefined : await decide(model, prompt, written, draft, context);
  const isSettled = isRead || (ran(outcome) && doubtOf(outcome.findings) < 1);
  if (isOpen && !isSettled && grounding.tags.some(isUnknown)) {
    const words = await write(model, prompt.messages, { general: true, prefill: GENERAL }, context);
    if (words.kind === 'general') return general(words.text, context);
  }
  if (!outcome && !refusal && written.kind !== 'cannot' && written.kind !== 'lost')
    throw new ShoptalkError('no-query', 'The model wrote no query for that. Try other words, or a larger model.');
  const reason = refusal ?? reasonInOutcome(outcome, grounding, draft);
  if (reason || !outcome) return noWay(reason, context);
  if (!ran(outcome)) return failed(outcome, context);
  if (grounding.earlier?.answer?.confidence === 'doubtful') outcome.findings.push(BUILDS_ON_DOUBT);
  return trace.answer(
    await trace.step('present', () => present(outcome, context, narrowingNotes(whole.catalog, grounding.catalog))),
  );
}
