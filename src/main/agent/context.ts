import type { PastTurn } from '../../shared/answer.ts';
import type { Dialect } from '../../shared/catalog.ts';
import type { Knowledge } from '../../shared/knowledge.ts';
import type { Model } from '../models/model.ts';
import type { Source } from '../sources/source.ts';
import type { Store } from '../store/store.ts';
import type { Trace } from './trace.ts';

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
  today: Date;
  signal: AbortSignal;
  trace: Trace;
}
