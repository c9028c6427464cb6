import { afterAll, beforeAll, expect, test } from 'vitest';
import { openLibrary } from '../../src/main/agent/tools/books/open-library.ts';
import { found, startOpenLibrary, WORKS } from './open-library-stand-in.ts';

let server;
beforeAll(async () => (server = await startOpenLibrary()));
afterAll(() => server.close());

const search = (words, options = {}, signal = new AbortController().signal) =>
  openLibrary({ address: server.url, intervalMs: 10, ...options })(words, signal);

test('a request holds the words, the fields and the app’s name, and nothing else', async () => {
  server.reply(found(WORKS));
  const [first, , , last] = await search('astronomy & stars');
  const [{ url, headers }] = server.requests;
  expect([url.pathname, Object.fromEntries(url.searchParams)]).toEqual([
    '/search.json',
    { q: 'astronomy & stars', fields: 'key,title,author_name,first_publish_year,first_sentence,subject', limit: '5' },
  ]);
  expect([headers['user-agent'], headers.cookie, headers.referer]).toEqual([
    'Shoptalk (desktop app)',
    undefined,
    undefined,
  ]);
  expect(first).toEqual({
    title: 'The Keeper’s Comet',
    author: 'A. Writer',
    description: 'First published in 1987. Subjects: Astronomy, Lighthouses. It begins: The lamp went out at nine.',
    source: 'https://openlibrary.org/works/OL1W',
  });
  expect(last).toMatchObject({ author: 'Unknown', description: '' });
});

test.each(['it', 'The'])('%j, which Open Library rejects, is not sent', async (words) => {
  server.reply(found([]));
  await expect(search(words)).rejects.toThrow('at least three characters');
  expect(server.requests).toEqual([]);
});

test('no result is no error, and one bad entry does not spoil the rest', async () => {
  server.reply(found([]), found([{ title: 7 }, WORKS[0]]));
  expect(await search('nothing')).toEqual([]);
  expect(await search('something')).toHaveLength(1);
});

test('a 429 is tried once more, after the wait that it asks for', async () => {
  server.reply({ status: 429, headers: { 'Retry-After': '1' }, body: '' }, found(WORKS));
  expect(await search('stars')).toHaveLength(4);
  expect(server.requests[1].at - server.requests[0].at).toBeGreaterThanOrEqual(990);
});

test('after a long Retry-After, nothing is sent until it is over', async () => {
  server.reply({ status: 429, headers: { 'Retry-After': '60' }, body: '' });
  const again = openLibrary({ address: server.url });
  for (const words of ['stars', 'planets'])
    await expect(again(words, new AbortController().signal)).rejects.toThrow('fewer requests');
  expect(server.requests).toHaveLength(1);
});

test.each([
  ['slow', {}, 'took too long'],
  ['429 twice', { status: 429, body: '' }, 'fewer requests'],
  ['503', { status: 503, body: '<html>' }, 'error 503'],
  ['cut short', { body: '{"docs": [{"key": "/wo' }, 'could not be read'],
  ['another shape', { body: { docs: 'none' } }, 'could not be read'],
  ['no book', found([null, 3]), 'could not be read'],
])('a reply that is %s gives its cause', async (name, reply, cause) => {
  server.reply(reply);
  await expect(search('stars', name === 'slow' ? { deadlineMs: 100 } : {})).rejects.toThrow(cause);
});

test('Stop ends a slow search', async () => {
  server.reply({});
  const controller = new AbortController();
  setTimeout(() => controller.abort(), 50);
  await expect(search('stars', {}, controller.signal)).rejects.toMatchObject({ name: 'AbortError' });
});
