import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Profile } from './profile-source.ts';

export interface KeptProfile extends Profile {
  /** Identifies the tables and columns that it describes. */
  shape: string;
  /** The file's stamp when it was begun. */
  stamp: string;
  /** False for the first pass alone. */
  final: boolean;
  finishedAt: number;
  tookMs: number;
}

export const digest = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16);

/** One source's profile on disk. It can always be made again, so failing to read or write it is no error. */
export class ProfileCache {
  readonly #path: string;

  constructor(home: string, sourceId: string) {
    this.#path = join(home, 'cache', 'profiles', `${digest(sourceId)}.json`);
  }

  read(): KeptProfile | undefined {
    try {
      return JSON.parse(readFileSync(this.#path, 'utf8')) as KeptProfile;
    } catch {
      return undefined;
    }
  }

  write(profile: KeptProfile): void {
    const draft = `${this.#path}.${process.pid}`;
    try {
      mkdirSync(dirname(draft), { recursive: true, mode: 0o700 });
      writeFileSync(draft, JSON.stringify(profile), { mode: 0o600 });
      renameSync(draft, this.#path);
    } catch {
      rmSync(draft, { force: true });
    }
  }

  remove(): void {
    rmSync(this.#path, { force: true });
  }
}
