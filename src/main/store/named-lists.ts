import { z } from 'zod';
import { findSeed } from '../../../seeds/index.ts';
import type { Seed } from '../../../seeds/seed.ts';
import { DataCheck, SavedQuestion } from '../../shared/tools.ts';
import type { Store } from './store.ts';

interface NamedList<Item> {
  list(): Item[];
  /** Replaces an item of the same name. */
  add(item: Item): void;
  remove(id: string): void;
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
    return {
      list,
      add: (item) =>
        change((items) => [...items.filter(({ name }) => name.toLowerCase() !== item.name.toLowerCase()), item]),
      remove: (id) => change((items) => items.filter((item) => item.id !== id)),
    };
  };
}

export const savedQuestionsOf = namedList('saved-questions', SavedQuestion, (seed) => seed.savedQuestions);
export const dataChecksOf = namedList('data-checks', DataCheck, (seed) => seed.dataChecks);
