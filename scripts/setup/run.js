import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { basename } from 'node:path';

export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/**
 * Runs one step to its end, and throws if it fails. It prints to stderr and leaves stdin alone, since both of the
 * others belong to the command that is being set up.
 * @param {string} command
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} options
 */
export async function run(command, args, options = {}) {
  const [code, signal] = await once(spawn(command, args, { stdio: ['ignore', 2, 2], ...options }), 'exit');
  if (code !== 0) throw new Error(`${basename(command)} ${args.join(' ')} ended with ${signal ?? `status ${code}`}.`);
}

/** @typedef {{ code: number | null, signal: NodeJS.Signals | null }} Ending */

/**
 * Lets another program stand in for this one until it ends: it gets the terminal and the signals.
 * @param {string} command
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} options
 * @returns {Promise<Ending>}
 */
export async function foreground(command, args, options = {}) {
  const child = spawn(command, args, { stdio: 'inherit', ...options });
  const passOn = (/** @type {NodeJS.Signals} */ signal) => child.kill(signal);
  STOP_SIGNALS.forEach((name) => process.on(name, passOn));
  const [code, signal] = await once(child, 'exit');
  STOP_SIGNALS.forEach((name) => process.off(name, passOn));
  return { code, signal };
}

/**
 * Ends this process as the other one ended.
 * @param {Ending} ending
 * @returns {never}
 */
export function endLike({ code, signal }) {
  if (signal) process.kill(process.pid, signal);
  process.exit(code ?? 1);
}
