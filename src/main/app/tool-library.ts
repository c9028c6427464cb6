import Database from 'better-sqlite3';
import { timestampOf } from '../../../seeds/books.ts';
import type { SourceInfo } from '../../shared/sources.ts';
import { BookSettings } from '../../shared/tools.ts';
import type { Book, Library } from '../agent/tools/books/library.ts';
import { openLibrary } from '../agent/tools/books/open-library.ts';
import type { Parts } from './parts.ts';

/** One for each app, so that its searches keep their distance. */
const searches = new WeakMap<Parts, Library['search']>();

const settingsIn = ({ store }: Parts) => store.collection('book-settings', BookSettings);
const rowOf = ({ title, author, description, source }: Book) => [
  title,
  author,
  description,
  source,
  timestampOf(new Date()),
];

export const bookSettings = (parts: Parts): BookSettings =>
  settingsIn(parts).get('all') ?? { searchOnline: false, serverId: null };

export async function configureBooks(parts: Parts, changes: Partial<BookSettings>): Promise<BookSettings> {
  const before = bookSettings(parts);
  const { searchOnline = before.searchOnline, serverId = before.serverId } = changes;
  const settings = { searchOnline, serverId };
  settingsIn(parts).put('all', settings);
  return settings;
}

function addToFile(path: string, books: Book[]): number {
  const db = new Database(path, { fileMustExist: true });
  try {
    const insert = db.prepare('INSERT INTO books VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING');
    return db.transaction(() => books.reduce((added, book) => added + insert.run(rowOf(book)).changes, 0)).immediate();
  } finally {
    db.close();
  }
}

/** The library that a source is, if it is one. */
export function libraryOf(parts: Parts, { id, location }: SourceInfo): Library | undefined {
  if (id !== 'books') return undefined;
  if (!searches.has(parts)) searches.set(parts, openLibrary({ address: parts.host.env.OPEN_LIBRARY_URL || undefined }));
  return {
    searchOnline: bookSettings(parts).searchOnline,
    search: searches.get(parts)!,
    add: async (books) => addToFile(location, books),
  };
}
