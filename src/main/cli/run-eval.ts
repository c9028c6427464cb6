import { hash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import type { EvalReport } from '../../shared/answer.ts';
import { errorInfo, ShoptalkError } from '../../shared/errors.ts';
import type { Technique } from '../agent/context.ts';
import { reportOf } from '../agent/eval/score.ts';
import type { App } from '../app/app.ts';
import { Scored, scoreTurns, type Trial } from '../app/evaluate.ts';
import { parseJsonLines } from '../files/json-lines.ts';
import { openSource } from './open-source.ts';

export interface EvalOptions {
  db?: string;
  model?: string;
  limit?: number;
  out?: string;
  replies?: string;
  without?: Technique[];
  json?: boolean;
}

const Turn = z.object({
  question: z.string(),
  sql: z.string().nullable(),
  sql_alternatives: z.array(z.string()).default([]),
  evidence: z.string().nullish(),
});
const Named = z.object({ id: z.coerce.string().optional(), db: z.string().optional() });
const Case = z.union([Named.extend(Turn.shape), Named.extend({ turns: z.array(Turn) })]);
const Recorded = z.object({ id: z.string(), reply: z.string().optional(), replies: z.array(z.string()).optional() });

function readLines<Schema extends z.ZodType>(path: string, schema: Schema): z.output<Schema>[] {
  try {
    return parseJsonLines(readFileSync(path, 'utf8'), schema);
  } catch (error) {
    throw new ShoptalkError('bad-file', `${path}: ${errorInfo(error).message}`);
  }
}

/** Each case as a conversation. The sample only grows with the limit, and keeps a database's cases together. */
function conversationsOf(
  cases: z.output<typeof Case>[],
  { limit, replies }: EvalOptions,
): { db?: string; turns: Trial[] }[] {
  const recorded = new Map(
    replies && replies !== 'right'
      ? readLines(replies, Recorded).map((one) => [one.id, one.replies ?? [one.reply ?? '']])
      : [],
  );
  const conversations = cases.map((one, line) => {
    const id = one.id ?? String(line + 1);
    const turns = ('turns' in one ? one.turns : [one]).map(
      ({ question, sql, sql_alternatives, evidence }, turn): Trial => {
        const turnId = 'turns' in one ? `${id}.${turn + 1}` : id;
        const right = sql === null ? [] : [sql, ...sql_alternatives];
        return {
          id: turnId,
          question: evidence ? `${question} Hint: ${evidence}` : question,
          right,
          replies: replies === 'right' ? right.slice(0, 1) : recorded.get(turnId),
        };
      },
    );
    return { db: one.db, turns, place: hash('sha1', id) };
  });
  return conversations
    .filter(
      ({ turns }) => !replies || turns.every((turn) => turn.replies && (turn.replies.length || replies !== 'right')),
    )
    .sort((a, b) => (a.place < b.place ? -1 : 1))
    .slice(0, limit)
    .sort((a, b) => (a.db ?? '').localeCompare(b.db ?? ''));
}

function reportText(report: EvalReport): string {
  const { right, rightFlagged, wrongFlagged, wrongUnflagged, unanswered, declined, notDeclined } = report;
  const answerable = report.cases - declined - notDeclined;
  const line = (name: string, part: number, whole: number) =>
    whole ? [`${name.padEnd(22)}${String(part).padStart(5)} of ${whole} (${Math.round((100 * part) / whole)}%)`] : [];
  return [
    ...line('Right', right + rightFlagged, answerable),
    ...line('  of those, flagged', rightFlagged, right + rightFlagged),
    ...line('Wrong but flagged', wrongFlagged, answerable),
    ...line('Wrong and unflagged', wrongUnflagged, answerable),
    ...line('Not answered', unanswered, answerable),
    ...line('Rightly declined', declined, declined + notDeclined),
    `Median ${report.medianSeconds.toFixed(2)} s; ${report.tokensRead} tokens read, cached ones included, and ${report.tokensWritten} written`,
  ].join('\n');
}

async function scoreCases(app: App, file: string | undefined, options: EvalOptions): Promise<Scored[]> {
  const { db, model, out } = options;
  const open = async (target: string | undefined) => (await openSource(app, target)).id;
  const cases = file
    ? readLines(file, Case)
    : (await app.call('knowledge:get', { sourceId: await open(db) })).examples.map((one) => Case.parse(one));
  if (!cases.length)
    throw new ShoptalkError(
      'no-examples',
      'There are no cases. Name a file of them, or confirm some answers as right first.',
    );
  const kept = new Map(out && existsSync(out) ? readLines(out, Scored).map((one) => [one.id, one]) : []);
  if (out) mkdirSync(dirname(out), { recursive: true });
  const scored: Scored[] = [];
  for (const conversation of conversationsOf(cases, options)) {
    if (conversation.turns.every(({ id }) => kept.has(id))) {
      scored.push(...conversation.turns.map(({ id }) => kept.get(id)!));
      continue;
    }
    const beside = conversation.db && resolve(dirname(file!), conversation.db);
    const sourceId = await open(db ?? (beside && existsSync(beside) ? beside : conversation.db));
    const turns = await scoreTurns(app.parts, { sourceId, model, without: options.without }, conversation.turns);
    if (out) appendFileSync(out, turns.map((turn) => `${JSON.stringify(turn)}\n`).join(''));
    if (process.stderr.isTTY) for (const { id, verdict } of turns) console.error(id, verdict);
    scored.push(...turns);
  }
  return scored;
}

export async function runEval(app: App, file: string | undefined, options: EvalOptions): Promise<void> {
  // The cases' databases are not the user's own sources.
  const scored = await app.parts.sources.temporarily(() => scoreCases(app, file, options));
  console.log(options.json ? JSON.stringify(reportOf(scored)) : reportText(reportOf(scored)));
}
