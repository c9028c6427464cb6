import { join } from 'node:path';
import { installOllama } from '../src/main/models/runner/install.ts';
import { findElectron, hasDisplay, isElectronThere } from './desktop.ts';
import { build, root } from './setup/checkout.js';
import { exitWithMessage } from './setup/failure.js';
import { WITH_LIFELINE } from './setup/node.js';
import { endLike, foreground } from './setup/run.js';

const MISSING_LIBRARY = 127;

/** Returns, with the reason, only if no window could be had. */
async function runInWindow(): Promise<string> {
  if (!hasDisplay) return 'There is no display';
  if (!isElectronThere()) console.error('Downloading Electron…');
  const electron = await findElectron();
  if (!electron) return 'Electron could not be downloaded';
  // Editors built on Electron set this in their terminals, and it would start plain Node.
  delete process.env.ELECTRON_RUN_AS_NODE;
  const ending = await foreground(electron, process.getuid?.() === 0 ? ['--no-sandbox', root] : [root]);
  // Chromium traps when the system denies it a sandbox or the display.
  if (ending.code === MISSING_LIBRARY || ending.signal === 'SIGTRAP') return 'Electron cannot run here';
  endLike(ending);
}

await build().catch(exitWithMessage);
// Without Ollama, SQL, saved questions and the board still work, and the first download tries again.
if (!process.env.LLM_API_URL) await installOllama().catch((error) => console.error(error.message));
console.error(`${await runInWindow()}, so Shoptalk is served to a browser.`);
const serve = [join(root, 'bin', 'shoptalk.js'), 'serve', ...process.argv.slice(2)];
endLike(await foreground(process.execPath, serve, WITH_LIFELINE));
