import { delimiter, join } from 'node:path';
import { root } from './setup/checkout.js';
import { endLike, foreground } from './setup/run.js';

/** Runs a command line with the checkout's tools on PATH, as an npm script would, and ends here if it fails. */
export async function runTool(commandLine: string): Promise<void> {
  const PATH = join(root, 'node_modules', '.bin') + delimiter + process.env.PATH;
  const ending = await foreground(commandLine, [], {
    cwd: root,
    shell: true,
    env: Object.assign(process.env, { PATH }),
  });
  if (ending.code !== 0) endLike(ending);
}
