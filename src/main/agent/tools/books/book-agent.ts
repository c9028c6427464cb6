import type { Answer } from '../../../../shared/answer.ts';
import type { Context } from '../../context.ts';
import { isFollowUp } from '../../ground/intent.ts';
import { keyOf } from '../../recall/words.ts';
import { runLoop } from '../loop.ts';
import { checkProse, writeProse } from '../prose.ts';
import type { Demonstration } from '../protocols.ts';
import { foundRows, summaryOf, type ToolResult } from '../tool.ts';
import { consentedSearch, libraryTool, openLibraryTool, searchAndStore, searchChoice } from './book-tools.ts';
import type { Library } from './library.ts';

const WANTS_PROSE =
  /\b(?:recommend\w*|suggest\w*|summar\w+|describe|compare|tell me about|should i|what(?:['’]s| is| are) .* about)\b/i;
/** Counting and grouping are SQL's work. */
const WANTS_FIGURES = /\b(?:how many|number of|count|average|per|each|most|fewest)\b/i;
const ADVISER =
  'You are a librarian. Answer in two sentences, from the books listed and no others. Name each book that you speak of.';

const shown = (question: string, name: string, words: string): Demonstration => ({
  question,
  call: { name, arguments: { words } },
});
const DEMONSTRATIONS: Demonstration[] = [
  shown('Search for books about sailing', 'search_open_library', 'sailing'),
  shown('Recommend a book on gardening', 'search_library', 'gardening'),
  { question: 'What is the capital of Peru?', call: null },
  shown('Do I have anything by Tolstoy?', 'search_library', 'Tolstoy'),
  shown('Find new books by Toni Morrison', 'search_open_library', 'Toni Morrison'),
  shown('Summarise Moby Dick', 'search_library', 'Moby Dick'),
];

const wordsOf = (result: ToolResult) => (result.arguments as { words: string }).words;

/** The model's summary or recommendation, where it names one of the books and holds up against them. */
async function withProse(answer: Answer, question: string, context: Context): Promise<Answer> {
  const books = summaryOf(answer);
  const { text, notes } = checkProse(await writeProse(ADVISER, books, question, context), books);
  const namesABook = answer.rows.some(([title]) => keyOf(text).includes(keyOf(String(title).split(':')[0]!)));
  return { ...answer, text: namesABook ? text : answer.text, notes: [...answer.notes, ...notes] };
}

/** Answers from the library or searches Open Library, as the model decides. Undefined where it calls on neither. */
export async function answerAboutBooks(
  question: string,
  library: Library,
  context: Context,
): Promise<Answer | undefined> {
  const consented = consentedSearch(question);
  if (consented !== undefined) return searchAndStore(consented, library, context);
  if (WANTS_FIGURES.test(question) && !WANTS_PROSE.test(question)) return undefined;
  const earlier = isFollowUp(question) ? context.history.at(-1)?.question : undefined;
  const asked = earlier ? `${earlier}\n${question}` : question;
  const [local, online] = [libraryTool(context), openLibraryTool(asked, library, context)];
  const { results } = await runLoop(
    {
      question: asked,
      purpose: 'You look after the user’s library of books.',
      tools: [local, online],
      demonstrations: DEMONSTRATIONS,
      remaining(done) {
        const last = done.at(-1);
        if (!last) return '';
        return last.tool === online.name || foundRows(last.answer) ? null : `Search online for ${wordsOf(last)}`;
      },
    },
    context,
  );
  const last = results.at(-1);
  if (!last) return undefined;
  const { answer } = last;
  if (foundRows(answer))
    return context.trace.answer(WANTS_PROSE.test(question) ? await withProse(answer, question, context) : answer);
  const words = wordsOf(last);
  return context.trace.answer({
    ...answer,
    text: [...new Set(results.map((result) => result.answer.text))].join(' '),
    followUps: last.tool === local.name && words ? [searchChoice(words).question] : [],
  });
}
