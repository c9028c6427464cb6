import type { Definition, Example } from '../src/shared/knowledge.ts';
import type { DataCheck, SavedQuestion } from '../src/shared/tools.ts';

/** A sample database, and what comes with it. */
export interface Seed {
  name: string;
  description: string;
  /** ISO 4217. */
  currency: string | null;
  suggestions: string[];
  glossary: Definition[];
  /** Questions with their right SQL. */
  examples: Example[];
  savedQuestions: SavedQuestion[];
  dataChecks: DataCheck[];
  /** What its board starts with. */
  tiles: { title: string; sql: string; wide?: boolean }[];
  /** Its rows run up to the day it is built, so a file from an earlier day is out of date. */
  endsToday: boolean;
  /** Writes the SQLite file, which must not exist yet. */
  build(file: string, today: Date): void;
}
