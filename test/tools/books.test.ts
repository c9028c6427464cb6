import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startPostgres } from '../support/database-servers.ts';
import { startApp, structured } from './harness.ts';
import { found, startOpenLibrary, WORKS } from './open-library-stand-in.ts';

const online = (words) => structured('search_open_library', { words });
const local = (words) => structured('look_in_library', { words });

let openLibrary, postgres;
beforeAll(async () => ([openLibrary, postgres] = await Promise.all([startOpenLibrary(), startPostgres()])));
afterAll(() => Promise.all([openLibrary.close(), postgres.stop()]));

describe.each(['SQLite', 'PostgreSQL'])('a library in %s', (engine) => {
  let library;
  let sourceId = 'books';
  const ask = (question) => library.ask(question, sourceId);
  const stored = async () =>
    (
      await library.app.call('answers:sql', { sourceId, sql: "SELECT title FROM books WHERE source <> 'sample'" })
    ).rows.flat();

  beforeAll(async () => {
    library = await startApp({ env: { OPEN_LIBRARY_URL: openLibrary.url } });
    if (engine === 'SQLite') return;
    sourceId = (await library.app.call('sources:open', { target: postgres.url })).id;
    await library.app.call('books:configure', { serverId: sourceId });
  });
  afterAll(() => library.close());

  test('nothing is sent before the user agrees, and then what is found is stored once', async () => {
    openLibrary.reply(found(WORKS));
    library.model.reply(local('astronomy'));
    const request = await ask('Any books about astronomy for my niece Ada?');
    expect([request.kind, openLibrary.requests]).toEqual(['clarify', []]);

    const answer = await ask(request.choices[0].question);
    expect(openLibrary.requests.map(({ url }) => url.searchParams.get('q'))).toEqual(['astronomy']);
    expect(answer).toMatchObject({ modelCalls: 0, text: expect.stringContaining('3 books for “astronomy”, 3 new') });
    expect((await stored()).sort()).toEqual([WORKS[3].title, WORKS[1].title, WORKS[0].title]);
  });

  test('with lasting consent it searches at once, and stores no book twice', async () => {
    await library.app.call('books:configure', { searchOnline: true });
    library.model.reply(online('comets'));
    expect((await ask('Search online for comets')).text).toContain('none new');
    expect(await stored()).toHaveLength(3);
  });

  test('where the user says where to look, only that tool is offered', async () => {
    openLibrary.reply(found(WORKS));
    library.model.reply(local('volcanoes'));
    const { followUps } = await ask('Do I have anything on volcanoes?');
    expect([openLibrary.requests, followUps]).toEqual([[], ['Yes, search Open Library for “volcanoes”']]);
    expect(JSON.stringify(library.model.requests[0].body.format)).not.toContain('search_open_library');
  });

  test('words that the user did not type are never sent', async () => {
    openLibrary.reply(found(WORKS));
    library.model.reply([online('The Keeper’s Comet'), structured('none'), 'SELECT title FROM books']);
    await ask('Search online for something good');
    expect(openLibrary.requests).toEqual([]);
  });

  test('stored books are recommended from offline, without a made-up figure', async () => {
    library.model.reply([local('lighthouses'), 'Try The Keeper’s Comet, from 1987. It has 412 pages.']);
    const answer = await ask('Recommend a book about lighthouses');
    expect([answer.text, answer.rows.length, openLibrary.requests]).toEqual([
      'Try The Keeper’s Comet, from 1987.',
      1,
      [],
    ]);
  });

  test('a recommendation of a book that was not found is not shown', async () => {
    library.model.reply([local('lighthouses'), 'Read To the Lighthouse by Virginia Woolf.']);
    expect((await ask('Recommend a book about lighthouses')).text).toBe(
      'Your library has 1 book for “lighthouses”: The Keeper’s Comet by A. Writer.',
    );
  });

  test('a failed search says why, and the model’s SQL still cannot write', async () => {
    openLibrary.reply({ body: '<html>' });
    expect(await ask('Yes, search Open Library for planets')).toMatchObject({
      kind: 'error',
      text: expect.stringContaining('could not be read'),
    });
    library.model.reply('DELETE FROM books');
    expect((await ask('How many books are there?')).kind).not.toBe('data');
    expect(await stored()).toHaveLength(3);
  });
});

test('a table of books that is someone else’s is never taken over', async () => {
  const library = await startApp();
  await postgres.admin('DROP TABLE books; CREATE TABLE books (isbn TEXT)');
  const { id } = await library.app.call('sources:open', { target: postgres.url });
  await expect(library.app.call('books:configure', { serverId: id })).rejects.toThrow('did not create');
  expect(await library.app.call('books:settings', undefined)).toEqual({ searchOnline: false, serverId: null });
  await library.close();
});
