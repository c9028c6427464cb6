import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { basename } from 'node:path';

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

/**
 * Lets another program stand in for this one: it gets the terminal and the signals, and its status becomes ours.
 * @param {string} command
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} options
 * @returns {Promise<never>}
 */
export async function handOver(command, args, options = {}) {
  const child = spawn(command, args, { stdio: 'inherit', ...options });
  for (const name of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) process.on(name, () => child.kill(name));
  const [code, signal] = await once(child, 'exit');
  if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
  process.exit(code ?? 1);
}
