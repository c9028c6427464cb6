import { findSeed } from '../../../seeds/index.ts';
import { Knowledge } from '../../shared/knowledge.ts';
import type { Store } from './store.ts';

/** A sample starts with its own currency, glossary and examples. */
export function readKnowledge(store: Store, sourceId: string): Knowledge {
  return store.collection('knowledge', Knowledge).get(sourceId) ?? Knowledge.parse(findSeed(sourceId) ?? {});
}

export function writeKnowledge(store: Store, sourceId: string, knowledge: Knowledge): Knowledge {
  store.collection('knowledge', Knowledge).put(sourceId, knowledge, sourceId);
  return knowledge;
}
