import { resolve } from 'node:path';
import { z } from 'zod';
import { findSeed, seeds } from '../../../seeds/index.ts';
import type { Seed } from '../../../seeds/seed.ts';
import { ShoptalkError } from '../../shared/errors.ts';
import { ServerSettings, type SourceInfo } from '../../shared/sources.ts';
import { freeName } from '../files/unique-names.ts';
import type { Collection, Store } from '../store/store.ts';
import { samplePath } from './samples.ts';
import { addressOf } from './servers/address.ts';

const named = z.object({ id: z.string(), name: z.string() });
const Saved = z.discriminatedUnion('kind', [
  /** An import's path is relative to the app's folder, so that a backup can be restored elsewhere. */
  named.extend({ kind: z.enum(['file', 'import']), dialect: z.enum(['sqlite', 'duckdb']), path: z.string() }),
  named.extend({ kind: z.literal('server'), settings: ServerSettings, hasPassword: z.boolean() }),
]);
export type Saved = z.infer<typeof Saved>;
export type Entry = Saved | { kind: 'sample'; id: string; name: string; seed: Seed };

const sampleEntry = (seed: Seed): Entry => ({ kind: 'sample', id: seed.name, name: seed.name, seed });

/** The list of sources. It is read from the store at each use, since the CLI may change it beside the app. */
export class SavedSources {
  /** While it is set, new sources go here and not to the store. */
  passing?: Map<string, Saved>;
  readonly #home: string;
  readonly #saved: Collection<Saved>;

  constructor(home: string, store: Store) {
    this.#home = home;
    this.#saved = store.collection('sources', Saved);
  }

  list(): Entry[] {
    return [...seeds.map(sampleEntry), ...this.#saved.list(), ...(this.passing?.values() ?? [])];
  }

  find(id: string): Entry | undefined {
    const seed = findSeed(id);
    return seed ? sampleEntry(seed) : (this.#saved.get(id) ?? this.passing?.get(id));
  }

  isPassing(id: string): boolean {
    return this.passing !== undefined && !findSeed(id) && !this.#saved.get(id);
  }

  get(id: string): Entry {
    const entry = this.find(id);
    if (!entry)
      throw new ShoptalkError('unknown-source', 'This source has been removed. Choose another, or open it again.');
    return entry;
  }

  named(name: string): Entry | undefined {
    return this.list().find((entry) => entry.name.toLowerCase() === name.toLowerCase());
  }

  /** Adds a number to the name where another source has it. */
  put(saved: Saved): SourceInfo {
    const taken = this.list().flatMap(({ id, name }) => (id === saved.id ? [] : name));
    const name = freeName(saved.name, taken);
    if (this.isPassing(saved.id)) this.passing?.set(saved.id, { ...saved, name });
    else this.#saved.put(saved.id, { ...saved, name }, saved.id);
    return this.info({ ...saved, name });
  }

  info(entry: Entry): SourceInfo {
    const { id, name, kind } = entry;
    if (entry.kind === 'sample')
      return { id, name, kind, dialect: 'sqlite', location: samplePath(this.#home, entry.seed) };
    if (entry.kind === 'server')
      return { id, name, kind, dialect: entry.settings.dialect, location: addressOf(entry.settings) };
    return { id, name, kind, dialect: entry.dialect, location: resolve(this.#home, entry.path) };
  }
}
