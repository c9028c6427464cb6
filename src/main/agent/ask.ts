import type { Answer } from '../../shared/answer.ts';
import type { Context } from './context.ts';
import { answerFreely } from './free-answer.ts';
import { answerQuery } from './query-answer.ts';

/** Chooses how a question is answered. */
export function ask(question: string, context: Context): Promise<Answer> {
  return answerFreely(question, context);
}

/** Answers SQL that the user typed, pinned or is refreshing. */
export function askInSql(sql: string, context: Context): Promise<Answer> {
  return answerQuery(sql, context);
}
