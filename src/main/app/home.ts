import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Host } from '../../shared/host.ts';

/** The folder that holds all of the app's data, the same for the window and the command line. */
export function homeFolder(env: Host['env']): string {
  if (env.SHOPTALK_HOME) return resolve(env.SHOPTALK_HOME);
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'Shoptalk');
  // Local and not Roaming: models are gigabytes, which a roaming profile would copy at every sign-in.
  if (process.platform === 'win32') return join(env.LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'Shoptalk');
  return join(env.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'shoptalk');
}
