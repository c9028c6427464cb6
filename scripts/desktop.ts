import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { root } from './setup/checkout.js';

const DOWNLOAD_LIMIT_MS = 600_000;

export const hasDisplay = process.platform !== 'linux' || !!(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** Electron's executable, downloaded if need be. Its package does that when first loaded, noisily and with no limit. */
export async function findElectron(): Promise<string | undefined> {
  try {
    const { stdout } = await promisify(execFile)(process.execPath, ['-p', 'require("electron")'], {
      cwd: root,
      timeout: DOWNLOAD_LIMIT_MS,
    });
    return stdout.trim().split(/\r?\n/).findLast(existsSync);
  } catch {
    return undefined;
  }
}

export const isElectronThere = () =>
  !!process.env.ELECTRON_OVERRIDE_DIST_PATH || existsSync(join(root, 'node_modules', 'electron', 'path.txt'));
