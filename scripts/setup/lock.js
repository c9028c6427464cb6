import { mkdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const HEARTBEAT_MS = 1000;
const ABANDONED_MS = 10_000;

/** @param {string} lock */
function take(lock) {
  const held = statSync(lock, { throwIfNoEntry: false });
  if (held && Date.now() - held.mtimeMs > ABANDONED_MS) rmSync(lock, { recursive: true, force: true });
  try {
    mkdirSync(lock);
    return true;
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code === 'EEXIST') return false;
    throw error;
  }
}

/**
 * Runs `make` unless `isReady`, in one process at a time. No lock library can help before `npm ci` has run.
 * @param {string} target
 * @param {() => boolean} isReady
 * @param {() => Promise<void>} make
 */
export async function ensure(target, isReady, make) {
  if (isReady()) return;
  const lock = `${target}.lock`;
  mkdirSync(dirname(lock), { recursive: true });
  while (!take(lock)) await sleep(100);
  const heartbeat = setInterval(() => utimesSync(lock, new Date(), new Date()), HEARTBEAT_MS);
  try {
    if (!isReady()) await make();
  } finally {
    clearInterval(heartbeat);
    rmSync(lock, { recursive: true, force: true });
  }
}
