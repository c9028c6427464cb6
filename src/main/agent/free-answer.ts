import type { Answer } from '../../shared/answer.ts';
import type { Dialect } from '../../shared/catalog.ts';
import { ShoptalkError } from '../../shared/errors.ts';
import { doubtOf } from '../sql/check/finding.ts';
import { guard } from '../sql/guard/guard.ts';
import { DIALECT_NAMES } from '../sql/spelling.ts';
import { listed } from '../sql/words.ts';
import { clarification } from './clarify.ts';
import type { Context } from './context.ts';
import { decide, HOPELESS_SURPRISE } from './decide.ts';
import type { Grounding } from './ground/ground.ts';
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

const general = (text: string, { trace }: Context): Answer =>
  trace.answer({
    kind: 'general',
    text,
    notes: [{ code: 'general', message: 'This is the model’s general knowledge, not from your data.', level: 'info' }],
  });

const unknownWords = ({ tags }: Grounding): string[] => tags.filter(isUnknown).map(({ text }) => `“${text}”`);

/** Whether the question could be about the world, not the data. A figure of the user's own is never made up. */
function mayBeGeneral(grounding: Grounding): boolean {
  const asksFigure =
    grounding.has('count', 'sum', 'average', 'most', 'least', 'each', 'percent') ||
    grounding.tags.some(({ period }) => period);
  const asksAdvice =
    /^(?:how (?:can|do|should|could|to)|what (?:is|are) (?:an?|some|the (?:best way|difference))|what should|what does .* mean|why|explain|write|(?:can you )?(?:suggest|recommend)|any (?:tips|ideas)|give me .*(?:tips|ideas))\b/i.test(
      grounding.question,
    );
  return (
    !grounding.earlier &&
    (grounding.touchesData
      ? asksAdvice && !asksFigure
      : !/^(?:list|show|find|count|return)\b/i.test(grounding.question))
  );
}

function failed({ sql, error, unknownNames }: Failure, grounding: Grounding, context: Context): Answer {
  if (unknownNames.length && unknownWords(grounding).length)
    return cannot(`nothing in it is called ${listed(unknownWords(grounding), 'or')}`, context);
  const text = `No working query could be written for that (${error}). Try other words, naming the table or column.`;
  return context.trace.answer({
    kind: 'error',
    text,
    sql,
    notes: [{ code: 'query-failed', message: error, level: 'info' }],
  });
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
  const draft = context.draft || context.without?.includes('reading') ? undefined : draftQuery(grounding);
  const isRead = draft?.guesses.length === 0;
  const isUnderstood = isRead || !unknownWords(grounding).length;
  const written = await write(
    model,
    prompt.messages,
    { general: isOpen && !isRead, mostSurprise: isRead ? HOPELESS_SURPRISE : undefined },
    context,
  );
  if (written.kind === 'change') throw new ShoptalkError('refused', READ_ONLY);
  if (written.kind === 'general') return general(written.text, context);
  if (written.kind === 'query' && context.draft) return answerInDraft(written.sql, context.draft, prompt, context);
  const isDeclined = written.kind === 'cannot' && !isUnderstood;
  const outcome = isDeclined || context.draft ? undefined : await decide(model, prompt, written, draft, context);
  if (isOpen && !isUnderstood && !(ran(outcome) && doubtOf(outcome.findings) < 1)) {
    const words = await write(model, prompt.messages, { general: true, prefill: GENERAL }, context);
    if (words.kind === 'general') return general(words.text, context);
  }
  if (isDeclined) return cannot(`nothing in it is called ${listed(unknownWords(grounding), 'or')}`, context);
  if (!outcome && written.kind === 'cannot') return cannot('the model found nothing in it to answer with', context);
  if (!outcome)
    throw new ShoptalkError('no-query', 'The model wrote no query for that. Try other words, or a larger model.');
  if (!ran(outcome)) return failed(outcome, grounding, context);
  // A figure for something else, even with a warning, would be a stand-in.
  const isStandIn =
    doubtOf(outcome.findings) >= 1 &&
    outcome.findings.some(({ code, weight }) => /^(?:unsure|unknown-subject)$/.test(code) && weight >= 0.5);
  if (grounding.unknownSubject && isStandIn)
    return cannot(`nothing in it is called “${grounding.unknownSubject.text}”`, context);
  const chosen =
    grounding === whole
      ? []
      : [
          {
            code: 'tables-chosen',
            message: `Chosen from ${whole.catalog.tables.length} tables: ${grounding.catalog.tables.map(({ name }) => name).join(', ')}.`,
            level: 'info' as const,
          },
        ];
  return trace.step('present', () => present(outcome, context, chosen)).then((fields) => trace.answer(fields));
}
