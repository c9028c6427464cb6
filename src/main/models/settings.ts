import { z } from 'zod';
import { CoolingSettings } from '../../shared/models.ts';
import type { Store } from '../store/store.ts';

const Settings = z.object({
  /** Null for the app's own runner. */
  server: z.string().nullable().default(null),
  /** The model chosen for each server. */
  chosen: z.record(z.string(), z.string()).default({}),
  /** Other machines that may be sent schemas and values. */
  allowed: z.array(z.string()).default([]),
  /** Models that the user wants although they are too large. */
  oversized: z.array(z.string()).default([]),
  /** What a command loaded on another server and left there. Past `until`, a model of that name is somebody else's. */
  left: z.object({ server: z.string(), name: z.string(), until: z.number() }).nullable().default(null),
  cooling: CoolingSettings.prefault({}),
});
type Settings = z.infer<typeof Settings>;

/** Read afresh each time, so that the app and the command line see each other's changes. */
export function modelSettings(store: Store) {
  const collection = store.collection('model-settings', Settings);
  const read = (): Settings => collection.get('all') ?? Settings.parse({});
  return {
    read,
    change(changes: (now: Settings) => Partial<Settings>): void {
      store.transaction(() => collection.put('all', { ...read(), ...changes(read()) }));
    },
  };
}

export type ModelSettings = ReturnType<typeof modelSettings>;
