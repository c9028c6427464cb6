import type { PastTurn } from '../../shared/answer.ts';
import type { Dialect } from '../../shared/catalog.ts';
import type { Knowledge } from '../../shared/knowledge.ts';
import type { Model } from '../models/model.ts';
import type { Source } from '../sources/source.ts';
import type { Store } from '../store/store.ts';
import type { Trace } from './trace.ts';

export const TECHNIQUES = ['reading', 'mends', 'retry'] as const;
export type Technique = (typeof TECHNIQUES)[number];

/** Everything that the steps of one answer may use. */
export interface Context {
  source: Source;
  store: Store;
  knowledge: Knowledge;
  /** Called only when a model is needed, so that a saved question starts none. */
  model: () => Promise<Model>;
  history: PastTurn[];
  draft?: Dialect;
  keepItShort: boolean;
  /** Techniques that are switched off, to measure what they add. */
  without?: Technique[];
  today: Date;
  signal: AbortSignal;
  trace: Trace;
}
