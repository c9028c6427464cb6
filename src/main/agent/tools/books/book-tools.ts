import pluralize from 'pluralize';
import { z } from 'zod';
import type { Answer } from '../../../../shared/answer.ts';
import { ShoptalkError } from '../../../../shared/errors.ts';
import { quoteText } from '../../../sql/quote.ts';
import { singular } from '../../../sql/words.ts';
import type { Context } from '../../context.ts';
import { answerQuery } from '../../query-answer.ts';
import { splitWords } from '../../recall/words.ts';
import { defineTool, foundRows, type Tool } from '../tool.ts';
import type { Library } from './library.ts';

const SELECT_BOOKS = 'SELECT title, author, description FROM books';
const NAMED_BOOKS = 5;
const UNSEARCHED = new Set('a an the and of on in by for about my me some any all one book novel library'.split(' '));
const CONSENT = /^yes,? search open library for ["“]?(.+?)["”]?\.?$/i;

/** The search that a message agrees to, where it is the reply to a request for consent. */
export const consentedSearch = (question: string): string | undefined => CONSENT.exec(question)?.[1];

function listOf({ rows }: Answer): string {
  const named = rows.slice(0, NAMED_BOOKS).map(([title, author]) => `${title} by ${author}`);
  return `${named.join('; ')}${rows.length > NAMED_BOOKS ? '; and others' : ''}.`;
}

export function libraryTool(context: Context): Tool {
  return defineTool({
    name: 'look_in_library',
    description: 'Finds books that the user already has, to list, summarise or recommend. No words gives the newest.',
    input: z.strictObject({ words: z.string().max(200) }),
    async run({ words }) {
      const typed = splitWords(words).map(({ start, end }) => words.slice(start, end));
      const terms = typed.filter((term) => term !== '%' && !UNSEARCHED.has(singular(term.toLowerCase())));
      const tests = terms.map((term) => {
        const root = term.length > 4 ? term.replace(/(?:ies|es|s|y)$/, '') : term;
        // SQLite folds the case of ASCII only, so both sides are left to the engine's own lower().
        return `lower(title || ' ' || author || ' ' || description) LIKE lower(${quoteText(`%${root}%`, context.source.info.dialect)})`;
      });
      const where = tests.length > 0 ? ` WHERE ${tests.join(' AND ')}` : '';
      const answer = await answerQuery(`${SELECT_BOOKS}${where} ORDER BY created_at DESC, title`, context);
      const about = terms.length > 0 ? ` for “${words}”` : '';
      const text = foundRows(answer)
        ? `Your library has ${pluralize('book', answer.rowCount ?? answer.rows.length, true)}${about}: ${listOf(answer)}`
        : `Your library has no books${about}.`;
      return { ...answer, text, notes: [], confidence: 'checked' };
    },
  });
}

export async function searchAndStore(words: string, library: Library, context: Context): Promise<Answer> {
  const { trace, signal, source } = context;
  const books = await trace.step('search Open Library', () => library.search(words, signal), words);
  if (books.length === 0)
    return trace.answer({ kind: 'cannot', text: `Open Library has nothing for “${words}”. Try other words.` });
  const added = await trace.step('store', () => library.add(books));
  const lowered = (text: string) => `lower(${quoteText(text, source.info.dialect)})`;
  const found = books.map(
    ({ title, author }) => `(lower(title) = ${lowered(title)} AND lower(author) = ${lowered(author)})`,
  );
  const answer = await answerQuery(`${SELECT_BOOKS} WHERE ${found.join(' OR ')}`, context);
  const count = pluralize('book', answer.rows.length, true);
  return {
    ...answer,
    text: `Open Library found ${count} for “${words}”, ${added || 'none'} new to your library: ${listOf(answer)}`,
    counted: null,
    notes: [],
    confidence: 'checked',
  };
}

export const searchChoice = (words: string): Answer['choices'][number] => ({
  label: 'Search Open Library',
  question: `Yes, search Open Library for “${words}”`,
});

/** `said` is what the user typed. Only words from there are sent, whatever the model or a stored description says. */
export function openLibraryTool(said: string, library: Library, context: Context): Tool {
  const roots = (text: string) => splitWords(text).map((word) => singular(word.text));
  return defineTool({
    name: 'search_open_library',
    description: 'Searches online for new books, and stores them in the library.',
    input: z.strictObject({ words: z.string().trim().min(3).max(200) }),
    async run(args) {
      const words = splitWords(args.words)
        .map(({ start, end }) => args.words.slice(start, end))
        .join(' ');
      const foreign = roots(words).find((root) => !roots(said).includes(root));
      if (foreign !== undefined)
        throw new ShoptalkError('bad-value', `Use only the user's own words: ${foreign} is not one.`);
      if (library.searchOnline) return searchAndStore(words, library, context);
      return context.trace.answer({
        kind: 'clarify',
        text: `May I search Open Library? Only the words “${words}” would be sent, over the internet.`,
        choices: [searchChoice(words)],
      });
    },
  });
}
