import { mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

export function removeScratch(path: string): void {
  rmSync(path, { recursive: true, force: true, maxRetries: 3 });
}

/** Makes this process a folder for results, and removes those of processes that were killed. */
export function createScratch(home: string): string {
  const parent = join(home, 'results');
  mkdirSync(parent, { recursive: true, mode: 0o700 });
  for (const name of readdirSync(parent)) if (!isRunning(Number.parseInt(name))) removeScratch(join(parent, name));
  return mkdtempSync(join(parent, `${process.pid}-`));
}
