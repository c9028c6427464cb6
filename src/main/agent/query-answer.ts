import type { Answer } from '../../shared/answer.ts';
import { queryOf } from '../sql/scope.ts';
import type { Context } from './context.ts';
import { present } from './present/present.ts';
import { queryFindings } from './review/attempt.ts';

/** Runs a query exactly as given, checks it and presents it. Throws what the source throws. */
export async function answerQuery(sql: string, context: Context): Promise<Answer> {
  const { source, signal, trace } = context;
  const result = await trace.step('run', () => source.run(sql, { signal }));
  const query = queryOf(sql, await source.catalog(0));
  const findings = await trace.step('check', () => queryFindings(query, context));
  return trace.answer(await trace.step('present', () => present({ sql, query, result, mends: [], findings }, context)));
}
