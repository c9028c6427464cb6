// Runs a TypeScript script of this checkout from any Node since 20, first installing what it needs.
import { pathToFileURL } from 'node:url';
import { installDependencies } from './setup/checkout.js';
import { exitWithMessage } from './setup/failure.js';
import { requireCurrentNode } from './setup/node.js';

// npm links the global package to its temporary clone, and then deletes the clone.
const { _PACOTE_NO_PREPARE_: isGitInstall, npm_config_global, npm_config_install_links } = process.env;
if (isGitInstall && npm_config_global && !npm_config_install_links) {
  exitWithMessage(new Error('To install globally from git, add --install-links to the command.'));
}

await requireCurrentNode().then(installDependencies).catch(exitWithMessage);

const [, script = ''] = process.argv.splice(1, 2, process.argv[2] ?? '');
await import(pathToFileURL(script).href);
