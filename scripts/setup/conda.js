import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ensure } from './lock.js';
import { findProgram } from './programs.js';
import { run } from './run.js';

/** @param {string} prefix */
export const isInstalled = (prefix) => existsSync(join(prefix, '.installed'));

/**
 * Fills `prefix` through `fill`, once. A conda environment cannot be moved into place, so a marker written last
 * tells a whole installation from an interrupted one.
 * @param {string} prefix
 * @param {() => Promise<void>} fill
 */
export function installOnce(prefix, fill) {
  return ensure(
    prefix,
    () => isInstalled(prefix),
    async () => {
      rmSync(prefix, { recursive: true, force: true });
      await fill();
      writeFileSync(join(prefix, '.installed'), '');
    },
  );
}

export const findConda = () => findProgram('micromamba', 'mamba', 'conda');

/**
 * Installs conda-forge packages at `prefix`, unless they are there already.
 * @param {string} prefix
 * @param {string[]} specs
 */
export function installFromConda(prefix, specs) {
  return installOnce(prefix, async () => {
    const conda = findConda();
    if (!conda) throw new Error(`Installing ${specs.join(' and ')} from conda-forge needs micromamba, mamba or conda.`);
    console.error(`Installing ${specs.join(' and ')} from conda-forge…`);
    await run(conda, ['create', '-qy', '-p', prefix, '--override-channels', '-c', 'conda-forge', ...specs]);
  });
}
