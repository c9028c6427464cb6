import { globSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, sep } from 'node:path';
import { defineConfig } from 'vitest/config';
import { cacheFolder } from './scripts/setup/folders.js';

const TESTS = '{src,seeds,scripts,bench,test}/**/*.test.ts';

const withRealWeights = globSync(TESTS)
  .filter((file) => readFileSync(file, 'utf8').includes('support/real-model.ts'))
  .map((file) => file.replaceAll(sep, '/'));

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000 } },
    // Spares each worker that a test starts from stripping the same types again.
    env: { NODE_COMPILE_CACHE: join(cacheFolder(), 'compiled') },
    projects: [
      {
        extends: true,
        // The default leaves a core free, which on a small machine is half of it.
        test: { name: 'quick', include: [TESTS], exclude: withRealWeights, maxWorkers: availableParallelism() },
      },
      {
        extends: true,
        // A model's threads spin while they wait for each other, so it crawls unless it has the cores to itself.
        test: { name: 'real model', include: withRealWeights, maxWorkers: 1, sequence: { groupOrder: 1 } },
      },
    ],
  },
});
