import { books as sample } from '../../../seeds/books.ts';
import { ShoptalkError } from '../../shared/errors.ts';
import type { SourceInfo } from '../../shared/sources.ts';
import { BookSettings } from '../../shared/tools.ts';
import type { Library } from '../agent/tools/books/library.ts';
import { openLibrary } from '../agent/tools/books/open-library.ts';
import { addToFile, addToServer } from '../agent/tools/books/shelves.ts';
import type { Parts } from './parts.ts';

/** One for each app, so that its searches keep their distance. */
const searches = new WeakMap<Parts, Library['search']>();

const settingsIn = ({ store }: Parts) => store.collection('book-settings', BookSettings);

export function bookSettings(parts: Parts): BookSettings {
  const { searchOnline = false, serverId = null } = settingsIn(parts).get('all') ?? {};
  return { searchOnline, serverId: serverId !== null && parts.sources.saved.find(serverId) ? serverId : null };
}

async function serverOf({ sources }: Parts, sourceId: string) {
  const target = await sources.connection(sourceId);
  if (target.dialect !== 'postgresql') throw new ShoptalkError('bad-call', 'A library on a server needs PostgreSQL.');
  return target;
}

export async function configureBooks(parts: Parts, changes: Partial<BookSettings>): Promise<BookSettings> {
  if (changes.serverId) {
    await addToServer(await serverOf(parts, changes.serverId), []);
    await parts.sources.refresh(changes.serverId);
  }
  const before = bookSettings(parts);
  const { searchOnline = before.searchOnline, serverId = before.serverId } = changes;
  settingsIn(parts).put('all', { searchOnline, serverId });
  return { searchOnline, serverId };
}

/** The library that a source is, if it is one. */
export function libraryOf(parts: Parts, { id, kind, location }: SourceInfo): Library | undefined {
  const isSample = kind === 'sample' && id === sample.name;
  if (!isSample && (kind !== 'server' || bookSettings(parts).serverId !== id)) return undefined;
  if (!searches.has(parts)) searches.set(parts, openLibrary({ address: parts.host.env.OPEN_LIBRARY_URL || undefined }));
  return {
    searchOnline: bookSettings(parts).searchOnline,
    search: searches.get(parts)!,
    async add(books) {
      const added = isSample ? addToFile(location, books) : await addToServer(await serverOf(parts, id), books);
      if (added > 0) await parts.sources.refresh(id);
      return added;
    },
  };
}
