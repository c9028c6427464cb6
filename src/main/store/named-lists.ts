import { z } from 'zod';
import { findSeed } from '../../../seeds/index.ts';
import type { Seed } from '../../../seeds/seed.ts';
import { ShoptalkError } from '../../shared/errors.ts';
import { DataCheck, SavedQuestion } from '../../shared/tools.ts';
import { sameName } from '../sql/words.ts';
import type { Store } from './store.ts';

interface NamedList<Item> {
  list(): Item[];
  /** By its id or its name. */
  get(key: string): Item;
  /** Replaces an item of the same name. */
  add(item: Item): void;
  remove(key: string): void;
}

/** A source's items of one kind. A sample has its own until the user changes them. */
function namedList<Item extends { id: string; name: string }>(
  kind: string,
  schema: z.ZodType<Item>,
  shipped: (seed: Seed) => Item[],
): (store: Store, sourceId: string) => NamedList<Item> {
  const listSchema = z.array(schema);
  return (store, sourceId) => {
    const lists = store.collection(kind, listSchema);
    const seed = findSeed(sourceId);
    const list = () => lists.get(sourceId) ?? (seed ? shipped(seed) : []);
    const change = (edit: (items: Item[]) => Item[]) =>
      store.transaction(() => lists.put(sourceId, edit(list()), sourceId));
    const get = (key: string) => {
      const item = list().find(({ id, name }) => id === key || sameName(name, key));
      if (!item) throw new ShoptalkError('not-found', `This source has no ${kind} “${key}”.`);
      return item;
    };
    return {
      list,
      get,
      add: (item) => change((items) => [...items.filter(({ name }) => !sameName(name, item.name)), item]),
      remove(key) {
        const { id } = get(key);
        change((items) => items.filter((item) => item.id !== id));
      },
    };
  };
}

export const savedQuestionsOf = namedList('saved question', SavedQuestion, (seed) => seed.savedQuestions);
export const dataChecksOf = namedList('data check', DataCheck, (seed) => seed.dataChecks);
