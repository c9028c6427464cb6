import type { Model } from '../models/model.ts';
import { doubtOf, type Finding } from '../sql/check/finding.ts';
import type { Context } from './context.ts';
import type { Prompt } from './prepare.ts';
import type { Draft } from './read/read.ts';
import { attempt, isEmpty, ran, type Attempt, type Failure } from './review/attempt.ts';
import { agree } from './review/same-rows.ts';
import { write, type Written } from './write.ts';

type Outcome = Attempt | Failure;

/** Findings about the wording, which a second opinion can outweigh. The others are facts about the query. */
const isSoft = ({ code }: Finding): boolean =>
  /^(?:unknown-word|unsure|guessed-name|ignored-table|ignored-column|unasked-|empty)/.test(code);

const confirmed = (one: Attempt): Attempt => ({ ...one, findings: one.findings.filter((finding) => !isSoft(finding)) });
const doubted = (one: Attempt, finding: Finding): Attempt => ({ ...one, findings: [...one.findings, finding] });
const doubt = (outcome: Outcome | undefined): number => (ran(outcome) ? doubtOf(outcome.findings) : Infinity);
const same = (a: Outcome | undefined, b: Outcome | undefined): boolean =>
  ran(a) && ran(b) && !isEmpty(a.result) && agree(a.result.rows, b.result.rows);

/** A longer query has more harmless choices in it, so its tokens may surprise more before that means doubt. */
function unsureness(sql: string, surprise: number): Finding {
  return {
    code: 'unsure',
    message: 'The model was unsure of this query.',
    weight: Math.min(1.2, Math.max(0, (surprise - 0.5) / (2.5 + sql.length / 100))),
  };
}

async function tryWritten(written: Written, { grounding }: Prompt, context: Context): Promise<Outcome | undefined> {
  if (written.kind !== 'query') return undefined;
  const outcome = await attempt(written.sql, grounding, context);
  return ran(outcome) && written.surprise !== undefined
    ? doubted(outcome, unsureness(written.sql, written.surprise))
    : outcome;
}

/** The retry appends to the conversation, so all that came before is still cached. */
async function retry(
  model: Model,
  prompt: Prompt,
  written: Written,
  first: Outcome | undefined,
  context: Context,
): Promise<Outcome | undefined> {
  const worst = ran(first)
    ? first.findings.filter(({ code }) => code !== 'unsure').toSorted((a, b) => b.weight - a.weight)[0]
    : undefined;
  const complaint = ran(first)
    ? worst && worst.weight >= 0.5 && worst.message
    : first && `That failed: ${first.error}.`;
  context.trace.progress('retry');
  const messages = [...prompt.messages];
  if (complaint && written.kind === 'query') {
    messages.push(
      { role: 'assistant', content: written.sql },
      { role: 'user', content: `${complaint} Write the query again for: ${prompt.grounding.question}` },
    );
  }
  const again = await write(
    model,
    messages,
    { general: false, prefill: 'SELECT', temperature: first && !complaint ? 0.7 : 0 },
    context,
  );
  return tryWritten(again, prompt, context);
}

/**
 * Settles on one query among the model's, the one that code read from the question, and a retry. Two that reach the
 * same rows by separate ways confirm each other; the retry is spent only where doubt is left.
 */
export async function decide(
  model: Model,
  prompt: Prompt,
  written: Written,
  draft: Draft | undefined,
  context: Context,
): Promise<Outcome | undefined> {
  const first = await tryWritten(written, prompt, context);
  const read = draft && (await attempt(draft.sql, prompt.grounding, context));
  if (same(first, read)) return confirmed(doubt(read) < doubt(first) ? (read as Attempt) : (first as Attempt));
  if (ran(read) && !draft!.guesses.length) {
    const isModelSure = ran(first) && doubt(first) < 0.05;
    return isModelSure ? first : confirmed(read);
  }
  if (doubt(first) < 1) return first;
  if (ran(read) && doubt(read) < 1)
    return doubted(read, {
      code: 'guessed-words',
      message: `It is not clear what “${draft!.guesses[0]}” refers to.`,
      weight: 1,
    });
  const second = await retry(model, prompt, written, first, context);
  if (same(second, read)) return confirmed(second as Attempt);
  const best = [first, second, read].reduce((a, b) => (doubt(b) < doubt(a) ? b : a)) ?? second;
  const isContested = ran(best) && ran(first) && best !== first && doubt(best) < 1;
  return isContested
    ? doubted(best, { code: 'second-try', message: 'A first try gave a different result.', weight: 0.5 })
    : best;
}
