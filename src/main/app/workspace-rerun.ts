import type { Answer, Note, SqlRequest } from '../../shared/answer.ts';
import { errorInfo, ShoptalkError } from '../../shared/errors.ts';
import type { Asked } from '../../shared/workspace.ts';
import type { Parts } from './parts.ts';

const EARLIER = 'When first asked: ';

/** Loaded late, since it brings the SQL parser with it. */
async function asOfToday(request: SqlRequest, { question, at }: Asked, { sources }: Parts) {
  const [askedAt, today] = [new Date(at), new Date()];
  if (askedAt.toDateString() === today.toDateString()) return { sql: request.sql, notes: [] };
  const { moveDates } = await import('../agent/recall/template.ts');
  const { dialect } = sources.saved.info(sources.saved.get(request.sourceId));
  try {
    return { sql: moveDates(question, request.sql, dialect, askedAt, today), notes: [] };
  } catch (error) {
    const { code } = errorInfo(error);
    if (code !== 'fixed-dates') throw error;
    const message = 'Its dates are still those of the day that it was asked. Ask again to count from today.';
    return { sql: request.sql, notes: [{ code, message, level: 'doubt' } satisfies Note] };
  }
}

/**
 * Runs an earlier answer's query again with no model, and throws if that fails. "This month" becomes the present
 * month, and a doubt about whether the query fits its question stays, since running it again settles nothing.
 */
export async function rerun(parts: Parts, request: SqlRequest, asked: Asked | null): Promise<Answer> {
  const { sql, notes } = asked ? await asOfToday(request, asked, parts) : { sql: request.sql, notes: [] };
  const answer = await parts.call('answers:sql', { ...request, sql });
  if (answer.kind !== 'data') throw new ShoptalkError(answer.notes[0]?.code ?? answer.kind, answer.text);
  const fresh = [...answer.notes, ...notes];
  const lasting = (asked?.notes ?? [])
    .filter(({ level, code }) => level === 'doubt' && !fresh.some((note) => note.level === level && note.code === code))
    .map((note) => ({ ...note, message: EARLIER + note.message.replace(EARLIER, '') }));
  const isInDoubt = notes.length + lasting.length > 0;
  return { ...answer, notes: [...fresh, ...lasting], confidence: isInDoubt ? 'doubtful' : answer.confidence };
}
