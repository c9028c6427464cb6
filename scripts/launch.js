// Runs a TypeScript script of this checkout from any Node since 20, first installing what it needs.
import { pathToFileURL } from 'node:url';
import { installDependencies } from './setup/checkout.js';
import { exitWithMessage } from './setup/failure.js';
import { requireCurrentNode } from './setup/node.js';

await requireCurrentNode().then(installDependencies).catch(exitWithMessage);

const [, script = ''] = process.argv.splice(1, 2, process.argv[2] ?? '');
await import(pathToFileURL(script).href);
