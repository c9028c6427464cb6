import type { Answer } from '../../../../shared/answer.ts';
import type { Context } from '../../context.ts';
import { isFollowUp } from '../../ground/intent.ts';
import { keyOf } from '../../recall/words.ts';
import { runCall, runLoop } from '../loop.ts';
import { checkProse, writeProse } from '../prose.ts';
import type { Demonstration } from '../protocols.ts';
import { foundRows, summaryOf, type ToolResult } from '../tool.ts';
import { consentedSearch, libraryTool, openLibraryTool, searchAndStore, searchChoice } from './book-tools.ts';
import type { Library } from './library.ts';

const WANTS_PROSE =
  /\b(?:recommend\w*|suggest\w*|summar\w+|describe|compare|tell me about|should i|what(?:['’]s| is| are) .* about)\b/i;
/** Counting and grouping are SQL's work. */
const WANTS_FIGURES = /\b(?:how many|number of|count|average|per|each|most|fewest)\b/i;
/** Where the user says where to look, that is not left to the model. */
const SAYS_ONLINE =
  /\bopen library\b|\bsearch the (?:internet|web)\b|\b(?:search|look|find|fetch|get)\b.*\b(?:online|(?:on|from) the (?:internet|web))\b/i;
const SAYS_OWN =
  /\b(?:(?:my|our) (?:library|books|shel(?:f|ves)|collection)|(?:i|we) (?:have|own)|have (?:i|we) got|offline|stored)\b/i;
const ADVISER =
  'You are a librarian. Answer in two sentences, from the books listed and no others. Name each book that you speak of.';

const shown = (question: string, name: string, words: string): Demonstration => ({
  question,
  call: { name, arguments: { words } },
});
const DEMONSTRATIONS: Demonstration[] = [
  shown('Search online for books about sailing', 'search_open_library', 'sailing'),
  shown('Recommend a book on gardening', 'look_in_library', 'gardening'),
  { question: 'What is the capital of Peru?', call: null },
  shown('Do I have anything by Tolstoy?', 'look_in_library', 'Tolstoy'),
  shown('Find new books by Toni Morrison', 'search_open_library', 'Toni Morrison'),
  shown('Summarise Moby Dick', 'look_in_library', 'Moby Dick'),
];

const wordsOf = (result: ToolResult) => (result.arguments as { words: string }).words;

/** The model's summary or recommendation, where it names one of the books and holds up against them. */
async function withProse(answer: Answer, question: string, context: Context): Promise<Answer> {
  const books = summaryOf(answer);
  const { text, notes } = checkProse(await writeProse(ADVISER, books, question, context), [books]);
  const namesABook = answer.rows.some(([title]) => keyOf(text).includes(keyOf(String(title).split(':')[0]!)));
  return { ...answer, text: namesABook ? text : answer.text, notes: [...answer.notes, ...notes] };
}

/** The model picks a tool and its words. What the library lacks is then searched for online, which needs no model. */
async function lookFor(question: string, library: Library, context: Context): Promise<ToolResult[]> {
  const earlier = isFollowUp(question) ? context.history.at(-1)?.question : undefined;
  const asked = earlier ? `${earlier}\n${question}` : question;
  const [local, online] = [libraryTool(context), openLibraryTool(asked, library, context)];
  const tools = SAYS_ONLINE.test(question) ? [online] : SAYS_OWN.test(question) ? [local] : [local, online];
  const { results } = await runLoop(
    {
      question: asked,
      purpose: 'You look after the user’s library of books.',
      tools,
      demonstrations: DEMONSTRATIONS.filter(({ call }) =>
        call ? tools.some(({ name }) => name === call.name) : tools.length > 1,
      ),
      remaining: (done) => (done.length > 0 ? null : ''),
    },
    context,
  );
  const last = results.at(-1);
  if (last?.tool !== local.name || foundRows(last.answer)) return results;
  const further = await runCall({ name: online.name, arguments: last.arguments }, tools, results, context);
  return typeof further === 'string' ? results : [...results, further];
}

/** Answers from the library or from a search of Open Library. Undefined where the model calls on neither. */
export async function answerAboutBooks(
  question: string,
  library: Library,
  context: Context,
): Promise<Answer | undefined> {
  const consented = consentedSearch(question);
  if (consented !== undefined) return searchAndStore(consented, library, context);
  if (WANTS_FIGURES.test(question) && !WANTS_PROSE.test(question) && !SAYS_ONLINE.test(question)) return undefined;
  const results = await lookFor(question, library, context);
  const last = results.at(-1);
  if (!last) return undefined;
  const { answer } = last;
  if (foundRows(answer))
    return context.trace.answer(WANTS_PROSE.test(question) ? await withProse(answer, question, context) : answer);
  const words = wordsOf(last);
  return context.trace.answer({
    ...answer,
    text: [...new Set(results.map((result) => result.answer.text))].join(' '),
    followUps: answer.kind === 'data' && words ? [searchChoice(words).question] : [],
  });
}
