import { mkdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Seed } from '../../../seeds/seed.ts';
import { explainFullDisk } from '../files/disk-errors.ts';

export const samplePath = (home: string, seed: Seed): string => join(home, 'samples', `${seed.name}.sqlite`);

/** Builds the sample's file on first use, and again each day where its rows run up to today. */
export function ensureSample(home: string, seed: Seed): void {
  const path = samplePath(home, seed);
  const today = new Date();
  const built = statSync(path, { throwIfNoEntry: false })?.mtime;
  if (built && (!seed.endsToday || built.toDateString() === today.toDateString())) return;
  const draft = `${path}.${process.pid}`;
  mkdirSync(dirname(path), { recursive: true });
  rmSync(draft, { force: true });
  try {
    seed.build(draft, today);
    renameSync(draft, path);
  } catch (error) {
    // Windows will not replace a file that is open. Yesterday's rows do until it is not.
    if (!built) throw explainFullDisk(error);
  } finally {
    rmSync(draft, { force: true });
  }
}
