import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { errorInfo, ShoptalkError } from '../../../../shared/errors.ts';
import { keyOf } from '../../recall/words.ts';
import type { Book } from './library.ts';

const ADDRESS = 'https://openlibrary.org';
const RESULTS = 5;
const SUBJECTS = 6;
const LONGEST_RETRY_WAIT_MS = 5000;

const texts = z.array(z.string()).catch([]);
const Work = z.object({
  key: z.string().regex(/^\/works\/\w+$/),
  title: z.string().trim().min(1),
  author_name: texts,
  first_publish_year: z.number().optional().catch(undefined),
  first_sentence: texts,
  subject: texts,
});
const Reply = z.object({ docs: z.array(z.unknown()) });

const tidy = (text: string, longest: number) =>
  text
    .replace(/[\p{Cc}\s]+/gu, ' ')
    .trim()
    .slice(0, longest)
    .toWellFormed();
const failure = (cause: string) =>
  new ShoptalkError('open-library', `${cause} Your library is unchanged, and can still be asked about.`);

/** A search gives no blurb, so the description is made from what it does give. */
function bookOf(work: z.infer<typeof Work>, words: string): Book {
  const wanted = keyOf(words).split(' ');
  const misses = (subject: string) => Number(!wanted.some((word) => keyOf(subject).includes(word)));
  const subjects = work.subject.toSorted((a, b) => misses(a) - misses(b)).slice(0, SUBJECTS);
  const description = [
    work.first_publish_year && `First published in ${work.first_publish_year}.`,
    subjects.length > 0 && `Subjects: ${subjects.join(', ')}.`,
    work.first_sentence[0] && `It begins: ${work.first_sentence[0]}`,
  ];
  return {
    title: tidy(work.title, 300),
    author: tidy(work.author_name.slice(0, 3).join(', '), 300) || 'Unknown',
    description: tidy(description.filter(Boolean).join(' '), 1000),
    source: ADDRESS + work.key,
  };
}

export interface OpenLibraryOptions {
  address?: string;
  /** Open Library allows an anonymous client one request a second. */
  intervalMs?: number;
  deadlineMs?: number;
}

/** Searches Open Library. A request carries the search words and the app's name, and nothing else of the user's. */
export function openLibrary({ address = ADDRESS, intervalMs = 1000, deadlineMs = 15_000 }: OpenLibraryOptions) {
  let nextTurn = 0;

  async function request(url: URL, signal: AbortSignal): Promise<{ status: number; body: string }> {
    const wait = nextTurn - Date.now();
    if (wait > LONGEST_RETRY_WAIT_MS) return { status: 429, body: '' };
    nextTurn = Math.max(nextTurn, Date.now()) + intervalMs;
    if (wait > 0) await sleep(wait, undefined, { signal });
    const deadline = AbortSignal.timeout(deadlineMs);
    try {
      const response = await fetch(url, {
        headers: { 'User-Agent': 'Shoptalk (desktop app)', Accept: 'application/json' },
        redirect: 'error',
        signal: AbortSignal.any([signal, deadline]),
      });
      if (response.status === 429)
        nextTurn = Date.now() + (Number(response.headers.get('Retry-After')) * 1000 || 2 * intervalMs);
      return { status: response.status, body: await response.text() };
    } catch (error) {
      signal.throwIfAborted();
      if (deadline.aborted) throw failure('Open Library took too long to reply. Try again later.');
      throw failure(`Open Library could not be reached (${errorInfo(error).message}). Check your connection.`);
    }
  }

  return async function search(words: string, signal: AbortSignal): Promise<Book[]> {
    if (words.length < 3 || words.toLowerCase() === 'the') {
      throw new ShoptalkError(
        'bad-value',
        'Open Library needs at least three characters to search for, and more than “the”.',
      );
    }
    const url = new URL('/search.json', address);
    url.search = String(
      new URLSearchParams({ q: words, fields: Object.keys(Work.shape).join(','), limit: String(RESULTS) }),
    );
    const first = await request(url, signal);
    const { status, body } = first.status === 429 ? await request(url, signal) : first;
    if (status === 429) throw failure('Open Library asks for fewer requests. Try again in a minute.');
    if (status !== 200) throw failure(`Open Library replied with error ${status}. Try again later.`);
    try {
      const { docs } = Reply.parse(JSON.parse(body));
      const works = docs.flatMap((doc) => Work.safeParse(doc).data ?? []);
      if (works.length === 0 && docs.length > 0) throw new Error('No entry is a book.');
      return works.slice(0, RESULTS).map((work) => bookOf(work, words));
    } catch {
      throw failure('Open Library’s reply could not be read. Try again later.');
    }
  };
}
