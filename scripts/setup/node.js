import { delimiter, dirname, join } from 'node:path';
import { findConda, installFromConda, installOnce, isInstalled } from './conda.js';
import { cacheFolder } from './folders.js';
import { endLike, foreground } from './run.js';

/**
 * For a child that calls `requireCurrentNode`, which then ends when this process does.
 * @type {import('node:child_process').SpawnOptions}
 */
export const WITH_LIFELINE = { stdio: ['inherit', 'inherit', 'inherit', 'ipc'] };

const MAJOR = 24;
const RELEASE = 'v24.16.0';

/** @param {string} prefix */
async function installNode(prefix) {
  if (isInstalled(prefix)) return;
  if (findConda()) {
    try {
      return await installFromConda(prefix, [`nodejs=${MAJOR}`]);
    } catch (error) {
      console.error(/** @type {Error} */ (error).message);
    }
  }
  const { downloadNode } = await import('./node-release.js');
  await installOnce(prefix, () => downloadNode(RELEASE, prefix)).catch((error) => {
    throw new Error(`Node ${MAJOR} could not be fetched (${error.message}). Install it yourself, then try again.`);
  });
}

/** Under an older Node this never returns: the same command runs again under a private copy of the right one. */
export async function requireCurrentNode() {
  followLauncher();
  if (Number.parseInt(process.versions.node) >= MAJOR) return;
  const prefix = join(cacheFolder(), 'node');
  await installNode(prefix);
  const node = process.platform === 'win32' ? join(prefix, 'node.exe') : join(prefix, 'bin', 'node');
  process.env.PATH = dirname(node) + delimiter + process.env.PATH;
  endLike(await foreground(node, process.argv.slice(1), WITH_LIFELINE));
}

/**
 * A launcher of ours that is killed outright passes no signal on, but its channel closes. npm passes signals only to
 * its shell, which then leaves this process an orphan.
 */
function followLauncher() {
  const stop = () => process.kill(process.pid, 'SIGTERM');
  const { ppid } = process;
  if (process.channel) process.once('disconnect', stop).channel?.unref();
  else if (process.env.npm_package_name === 'shoptalk') setInterval(() => process.ppid !== ppid && stop(), 500).unref();
}
