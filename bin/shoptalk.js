#!/usr/bin/env node
import module from 'node:module';
import { join } from 'node:path';
import { build } from '../scripts/setup/checkout.js';
import { exitWithMessage } from '../scripts/setup/failure.js';
import { cacheFolder } from '../scripts/setup/folders.js';
import { requireCurrentNode } from '../scripts/setup/node.js';

await requireCurrentNode().catch(exitWithMessage);
await build(process.argv[2] === 'serve' ? ['main', 'renderer'] : ['main']).catch(exitWithMessage);

// `npm run cli` moves to the checkout, but the user's paths start where they typed it.
if (process.env.npm_lifecycle_event === 'cli' && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);

// The variable carries the cache on to the workers.
module.enableCompileCache((process.env.NODE_COMPILE_CACHE ??= join(cacheFolder(), 'compiled')));
await import(new URL('../out/main/cli.js', import.meta.url).href);
