import { existsSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cacheFolder } from './folders.js';
import { ensure } from './lock.js';
import { run } from './run.js';

export const root = fileURLToPath(new URL('../..', import.meta.url));

const COMMON_INPUTS = ['src/shared', 'electron.vite.config.ts', 'package.json', 'package-lock.json'];
const INPUTS = {
  main: ['src/main', 'seeds', 'resources', 'scripts/setup', ...COMMON_INPUTS],
  renderer: ['src/renderer', 'src/preload', ...COMMON_INPUTS],
};

/** @param {string} path */
const textOf = (path) => (existsSync(path) ? readFileSync(path, 'utf8') : undefined);

/**
 * @param {string} lockfile
 * @returns {Record<string, { version: string, optional?: boolean }>}
 */
const packagesIn = (lockfile) => JSON.parse(textOf(join(root, lockfile)) ?? '{}').packages ?? {};

function hasDependencies() {
  // `npm ci` would empty the folder that a link points to.
  if (lstatSync(join(root, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) return true;
  const installed = packagesIn('node_modules/.package-lock.json');
  return Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional }]) => !path || optional || installed[path]?.version === version,
  );
}

export async function installDependencies() {
  await ensure(join(root, 'out', 'dependencies'), hasDependencies, async () => {
    console.error('Installing dependencies…');
    // Only a shell finds npm on Windows. The outer npm's options, such as --global or --dry-run, must not carry over.
    const options = '--ignore-scripts --include=dev --no-audit --no-fund --no-global --no-dry-run --loglevel=error';
    await run(`npm ci ${options}`, [], { cwd: root, shell: true });
  });
  linkPrivateNode();
}

/** npm puts `.bin` first on PATH, so scripts and `npx` then start the right Node with no detour through the old one. */
function linkPrivateNode() {
  if (!process.execPath.startsWith(cacheFolder()) || process.platform === 'win32') return;
  try {
    symlinkSync(process.execPath, join(root, 'node_modules', '.bin', 'node'));
  } catch {
    // It is there already.
  }
}

/**
 * The time of the last change at or under `path`. A folder's own time covers removed files.
 * @param {string} path
 * @returns {number}
 */
function lastChange(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0;
  return Math.max(stats.mtimeMs, ...readdirSync(path).map((name) => lastChange(join(path, name))));
}

/**
 * Builds the parts whose sources have changed. An installed package comes built, and has no sources.
 * @param {(keyof typeof INPUTS)[]} parts
 */
export async function build(parts = ['main', 'renderer']) {
  if (!existsSync(join(root, 'src'))) return;
  for (const part of parts) {
    // Inside the output, so that it goes when a build that then fails has emptied the folder.
    const stamp = join(root, 'out', part, '.stamp');
    const changed = String(Math.max(...INPUTS[part].map((input) => lastChange(join(root, input)))));
    await ensure(
      join(root, 'out', part),
      () => textOf(stamp) === changed,
      async () => {
        await installDependencies();
        const builder = join(root, 'node_modules', 'electron-vite', 'bin', 'electron-vite.js');
        await run(process.execPath, [builder, 'build', '--mode', part, '--logLevel', 'warn', '--ignoreConfigWarning'], {
          cwd: root,
        });
        writeFileSync(stamp, changed);
      },
    );
  }
}
