import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { flatPath, manifestPath, readManifest } from './manifest.ts';

const UNDO_STEPS = 5;

const filesOf = (version: string) => [version, manifestPath(version), flatPath(version)];

export function removeVersion(version: string): void {
  for (const path of filesOf(version)) rmSync(path, { force: true });
}

/** Returns the version's new path. */
export function moveVersion(version: string, folder: string): string {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const path of filesOf(version).filter(existsSync)) renameSync(path, join(folder, basename(path)));
  return join(folder, basename(version));
}

/** Null before the first version. */
export function previousVersion(version: string): string | null {
  const { previous } = readManifest(version);
  return previous && join(dirname(version), basename(previous));
}

/** Removes whatever in the source's folder undo can no longer reach from `current`. */
export function pruneVersions(current: string): void {
  const kept: string[] = [];
  let version: string | null = current;
  for (let step = 0; step <= UNDO_STEPS && version && existsSync(manifestPath(version)); step++) {
    kept.push(...filesOf(version));
    version = previousVersion(version);
  }
  for (const path of readdirSync(dirname(current)).map((name) => join(dirname(current), name))) {
    try {
      if (!kept.includes(path)) rmSync(path, { force: true });
    } catch {
      // Windows keeps a file that another process is reading. The next import removes it.
    }
  }
}
