import pluralize from 'pluralize';
import type { Answer, Note } from '../../../shared/answer.ts';
import type { Dialect } from '../../../shared/catalog.ts';
import { errorInfo, ShoptalkError } from '../../../shared/errors.ts';
import type { DataCheck } from '../../../shared/tools.ts';
import { aggregatesIn, as, parseQuery } from '../../sql/tree.ts';
import { dataChecksOf } from '../../store/named-lists.ts';
import type { Context } from '../context.ts';
import { answerQuery } from '../query-answer.ts';

const DEADLINE_MS = 2000;
/** A probe gives no more rows than this. */
const MOST_ROWS = 1000;

/** A check that fails says that the data is at fault, not the answer, so its note is never a doubt. */
async function noteFor({ name, sql }: DataCheck, { source, signal }: Context): Promise<Note> {
  const note = (code: string, outcome: string): Note => ({
    code,
    message: `Data check “${name}” ${outcome}`,
    level: 'info',
  });
  try {
    const { length } = await source.probe(sql, { signal, deadlineMs: DEADLINE_MS });
    if (length === 0) return note('data-check-passed', 'passes.');
    return note(
      'data-check-failed',
      `fails for ${length < MOST_ROWS ? pluralize('row', length, true) : '1,000 rows or more'}.`,
    );
  } catch (error) {
    signal.throwIfAborted();
    return note('data-check-not-run', `could not be run: ${errorInfo(error).message}`);
  }
}

/** The outcome of each of the source's data checks that shares a table with the answer. */
export async function runDataChecks({ tables, sql }: Answer, context: Context): Promise<Note[]> {
  const checks = dataChecksOf(context.store, context.source.info.id)
    .list()
    .filter((check) => check.sql === sql || check.tables.some((table) => tables.includes(table)));
  const notes: Note[] = [];
  for (const check of checks)
    notes.push(await context.trace.step('data check', () => noteFor(check, context), check.name));
  return notes;
}

/** The rows that break a check. Finding none is a pass, even where the data does not reach the dates that it names. */
export async function answerCheck({ sql }: DataCheck, context: Context): Promise<Answer> {
  const answer = await answerQuery(sql, context);
  const { rowCount } = answer;
  const text =
    rowCount === 1 ? '1 row breaks the rule.' : `${rowCount?.toLocaleString('en') ?? 'Many'} rows break the rule.`;
  return { ...answer, kind: 'data', text, counted: null, chart: null };
}

/** A count of the rows that break a rule is itself a row, so such a check could never pass. */
export function refuseBareTotal(sql: string, dialect: Dialect): void {
  const select = as(parseQuery(sql, dialect), 'select');
  if (!select || select.group_by || select.having || aggregatesIn(select.expressions).length === 0) return;
  throw new ShoptalkError(
    'always-a-row',
    'This query gives one row whatever the data, so the check would never pass. Select the rows that break the rule, not their count.',
  );
}
