import type { Model } from '../models/model.ts';
import { doubtOf, type Finding } from '../sql/check/finding.ts';
import type { Context } from './context.ts';
import type { Prompt } from './prepare.ts';
import type { Draft } from './read/read.ts';
import { attempt, attemptDraft, isEmpty, ran, type Attempt, type Failure } from './review/attempt.ts';
import { agree, holdsRows } from './review/same-rows.ts';
import { write, type Written } from './write.ts';

type Outcome = Attempt | Failure | undefined;

/** The model's query displaces a reading that accounts for every word only with less doubt than this. */
const SURE = 0.3;
/** Past this surprise at its own tokens a reply is seldom right, or cannot win, so the rest is not waited for. */
const MOST_SURPRISE = { besideWhole: 1, besideLoose: 4, alone: 12, retried: 3 };
/** A finding from this weight up is specific enough to tell the model. */
const WORTH_A_RETRY = 0.8;

export function mostSurprise(draft: Draft | undefined): number {
  if (!draft) return MOST_SURPRISE.alone;
  return draft.guesses.length ? MOST_SURPRISE.besideLoose : MOST_SURPRISE.besideWhole;
}

/** Findings that two separate ways to the same rows outweigh. The others are facts about the query. */
const isSoft = ({ code }: Finding): boolean =>
  /^(?:unknown-word|unsure|guessed-|mended|many-joins|ignored-table|ignored-column|unasked-|empty)/.test(code);

const confirmed = (one: Attempt): Attempt => ({ ...one, findings: one.findings.filter((finding) => !isSoft(finding)) });
const doubted = (one: Attempt, finding: Finding): Attempt => ({ ...one, findings: [...one.findings, finding] });
const doubt = (outcome: Outcome): number => (ran(outcome) ? doubtOf(outcome.findings) : Infinity);
const same = (a: Outcome, b: Outcome): boolean =>
  ran(a) &&
  ran(b) &&
  isEmpty(a.result) === isEmpty(b.result) &&
  (isEmpty(a.result) || agree(a.result.rows, b.result.rows));

/** Of two that agree, the one that shows all that the other does, unless it buries a single figure in a whole row. */
function fuller(read: Attempt, first: Attempt): Attempt {
  const buries = read.result.rows.length === 1 && read.result.columns.length > first.result.columns.length + 2;
  return !buries && holdsRows(read.result.rows, first.result.rows) ? read : first;
}

const contested = (one: Attempt, weight: number): Attempt =>
  doubted(one, { code: 'two-readings', message: 'Read another way, the question gives a different result.', weight });

/** A longer query has more harmless choices in it, so its tokens may surprise more before that means doubt. */
function unsureness(sql: string, surprise: number): Finding {
  return {
    code: 'unsure',
    message: 'The model was unsure of this query.',
    weight: Math.min(1.2, Math.max(0, (surprise - 0.5) / (2.5 + sql.length / 100))),
  };
}

async function tryWritten(written: Written, { grounding }: Prompt, context: Context): Promise<Outcome> {
  if (written.kind !== 'query') return undefined;
  const outcome = await attempt(written.sql, grounding, context);
  return ran(outcome) && written.surprise !== undefined
    ? doubted(outcome, unsureness(written.sql, written.surprise))
    : outcome;
}

function complaintAbout(first: Attempt | Failure): string | undefined {
  if (!ran(first)) return `That failed: ${first.error}.`;
  const [worst] = first.findings.filter(({ code }) => code !== 'unsure').toSorted((a, b) => b.weight - a.weight);
  return worst && worst.weight >= WORTH_A_RETRY ? worst.message : undefined;
}

/** A complaint is appended to the conversation, so all before it is still cached. With none, this is a fresh sample. */
async function retry(
  model: Model,
  prompt: Prompt,
  written: Written,
  first: Outcome,
  context: Context,
): Promise<Outcome> {
  const complaint = first && complaintAbout(first);
  context.trace.progress('retry');
  const messages = [...prompt.messages];
  if (complaint && written.kind === 'query') {
    messages.push(
      { role: 'assistant', content: written.sql },
      { role: 'user', content: `${complaint} Write the query again for: ${prompt.grounding.question}` },
    );
  }
  const options = {
    general: false,
    prefill: 'SELECT',
    temperature: first && !complaint ? 0.7 : 0,
    mostSurprise: first ? MOST_SURPRISE.retried : MOST_SURPRISE.alone,
  };
  return tryWritten(await write(model, messages, options, context), prompt, context);
}

/**
 * Settles on one query among the model's, the one that code read from the question, and a retry. Two that reach the
 * same rows by separate ways confirm each other; the retry is spent only where doubt is left and code has no query.
 */
export async function decide(
  model: Model,
  prompt: Prompt,
  written: Written,
  draft: Draft | undefined,
  context: Context,
): Promise<Outcome> {
  const first = await tryWritten(written, prompt, context);
  const read = draft && (await attemptDraft(draft, prompt.grounding, context));
  if (ran(read)) {
    const isWhole = !draft!.guesses.length;
    if (ran(first) && same(first, read)) return confirmed(fuller(read, first));
    if (ran(first) && doubt(first) < (isWhole ? SURE : doubt(read))) return contested(first, isWhole ? 1 : 0.25);
    if (isWhole) return confirmed(read);
    return doubt(first) < 1 ? contested(read, 0.4) : read;
  }
  // A model that was lost the first time only repeats itself, or does worse.
  const wasLost =
    written.kind === 'lost' || (written.kind === 'query' && (written.surprise ?? 0) > MOST_SURPRISE.retried);
  if (doubt(first) < 1 || wasLost || context.without?.includes('retry')) return first;
  const second = await retry(model, prompt, written, first, context);
  if (!ran(first))
    return ran(second)
      ? doubted(second, { code: 'mended', message: 'A first try failed.', weight: 0.5 })
      : (first ?? second);
  return ran(second) && !same(first, second) && doubt(second) < doubt(first) ? contested(second, 0.5) : first;
}
