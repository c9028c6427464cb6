import type { Dialect } from '../../../shared/catalog.ts';
import type { Engine } from './engine.ts';

/** A driver is loaded only when a source needs it. */
export const engines = {
  sqlite: async () => (await import('./sqlite/sqlite.ts')).sqlite,
} as Record<Dialect, () => Promise<Engine>>;
