import type { Answer, EvalReport } from '../../../shared/answer.ts';
import type { Cell } from '../../../shared/cells.ts';
import { arrangements, holdsRows, rowKeys } from '../review/same-rows.ts';

export const VERDICTS = [
  'right',
  'rightFlagged',
  'wrongFlagged',
  'wrongUnflagged',
  'unanswered',
  'declined',
  'notDeclined',
] as const;
export type Verdict = (typeof VERDICTS)[number];

/** The rows of a right query, and those that its LIMIT could equally have given. */
export interface Expected {
  rows: Cell[][];
  tied: Cell[][];
}

function matches(got: Cell[][], { rows, tied }: Expected): boolean {
  const isLostFigure =
    rows.length === 1 && rows[0]!.length === 1 && typeof rows[0]![0] === 'number' && (got[0]?.length ?? 0) > 3;
  if (isLostFigure) return false;
  if (holdsRows(got, rows)) return true;
  if (tied.length <= rows.length || ![rows.length, tied.length].includes(got.length)) return false;
  const allowed = new Set(rowKeys(tied));
  return [...arrangements(got, tied)].some((keys) => keys.every((key) => allowed.has(key)));
}

/** Judges an answer by its rows. With nothing expected, the right answer is to show no rows. */
export function verdictOf({ kind, confidence }: Answer, rows: Cell[][], expected: Expected[]): Verdict {
  const flagged = confidence === 'doubtful';
  if (!expected.length) return kind === 'data' || kind === 'error' ? 'notDeclined' : 'declined';
  if (kind !== 'data') return kind === 'general' ? 'wrongUnflagged' : 'unanswered';
  if (expected.some((one) => matches(rows, one))) return flagged ? 'rightFlagged' : 'right';
  return flagged ? 'wrongFlagged' : 'wrongUnflagged';
}

export function reportOf(scored: { verdict: Verdict; ms: number; tokens: Answer['tokens'] }[]): EvalReport {
  const counts = Object.fromEntries(
    VERDICTS.map((verdict) => [verdict, scored.filter((one) => one.verdict === verdict).length]),
  ) as Record<Verdict, number>;
  const times = scored.map(({ ms }) => ms).sort((a, b) => a - b);
  return {
    cases: scored.length,
    ...counts,
    medianSeconds: (times[Math.floor(times.length / 2)] ?? 0) / 1000,
    tokensRead: scored.reduce((sum, { tokens }) => sum + tokens.read, 0),
    tokensWritten: scored.reduce((sum, { tokens }) => sum + tokens.written, 0),
  };
}
