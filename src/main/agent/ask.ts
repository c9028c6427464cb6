import type { Answer } from '../../shared/answer.ts';
import { ShoptalkError } from '../../shared/errors.ts';
import type { SavedQuestion } from '../../shared/tools.ts';
import { savedQuestionsOf } from '../store/named-lists.ts';
import type { Context } from './context.ts';
import { runDataChecks } from './data-checks/data-checks.ts';
import { answerFreely } from './free-answer.ts';
import { asksToChangeData } from './ground/intent.ts';
import { findInsights } from './insights/insights.ts';
import { answerQuery } from './query-answer.ts';
import { answerSaved, isInstanceOf, readValues } from './recall/bind.ts';
import { recall } from './recall/recall.ts';
import { answerAboutBooks } from './tools/books/book-agent.ts';
import type { Library } from './tools/books/library.ts';
import { answerWithSavedTools, declineUnsaved } from './tools/saved-tools.ts';

const savedQuestionsIn = ({ store, source }: Context) => savedQuestionsOf(store, source.info.id).list();

async function route(question: string, context: Context, library?: Library): Promise<Answer> {
  const { trace, knowledge } = context;
  if (context.draft && !knowledge.savedQuestionsOnly) return answerFreely(question, context);
  const savedQuestions = savedQuestionsIn(context);
  const hasSaved = savedQuestions.length > 0;
  const recalled = hasSaved && (await trace.step('recall', () => recall(question, savedQuestions, context)));
  if (recalled) return answerSaved(recalled.saved, recalled.values, context);
  // `answerFreely` refuses this, with no model.
  if (asksToChangeData(question)) return answerFreely(question, context);
  const byTools = hasSaved && (await answerWithSavedTools(question, savedQuestions, context));
  if (byTools) return byTools;
  if (knowledge.savedQuestionsOnly) return declineUnsaved(savedQuestions, context);
  return (library && (await answerAboutBooks(question, library, context))) ?? answerFreely(question, context);
}

async function annotate(answer: Answer, context: Context): Promise<Answer> {
  if (answer.kind !== 'data') return answer;
  const insights = await findInsights(answer, context);
  const checks = await runDataChecks(answer, context);
  return context.trace.answer({ ...answer, insights, notes: [...answer.notes, ...checks] });
}

/** Answers from a saved question, through tools, or with a query of the model's own: the first that can. */
export async function ask(question: string, context: Context, library?: Library): Promise<Answer> {
  return annotate(await route(question, context, library), context);
}

/** Answers a saved question from its form. */
export async function askSaved(saved: SavedQuestion, typed: Record<string, string>, context: Context): Promise<Answer> {
  return annotate(await answerSaved(saved, await readValues(saved, typed, context), context), context);
}

/** Answers SQL that the user typed, pinned or is refreshing. */
export async function askInSql(sql: string, context: Context): Promise<Answer> {
  if (
    context.knowledge.savedQuestionsOnly &&
    !savedQuestionsIn(context).some((saved) => isInstanceOf(saved, sql, context))
  ) {
    throw new ShoptalkError('refused', 'This source answers only its saved questions, so other SQL is not run.');
  }
  return annotate(await answerQuery(sql, context), context);
}
