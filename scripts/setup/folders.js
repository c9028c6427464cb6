import { homedir } from 'node:os';
import { join } from 'node:path';

/**
 * Holds what set-up can fetch again: Node, Ollama and the tests' model.
 * @param {Record<string, string | undefined>} env
 */
export function cacheFolder(env = process.env) {
  if (env.XDG_CACHE_HOME) return join(env.XDG_CACHE_HOME, 'shoptalk');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches', 'shoptalk');
  if (process.platform === 'win32') return join(homedir(), 'AppData', 'Local', 'shoptalk-cache');
  return join(homedir(), '.cache', 'shoptalk');
}
