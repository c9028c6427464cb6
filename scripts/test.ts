import { prepareDatabaseServers } from '../test/support/database-servers.ts';
import { prepareRealModels } from '../test/support/real-model.ts';
import { hasDisplay, isElectronThere } from './desktop.ts';
import { build } from './setup/checkout.js';
import { exitWithMessage } from './setup/failure.js';
import { findProgram } from './setup/programs.js';
import { runTool } from './tools.ts';

async function installChromium(): Promise<void> {
  if (findProgram('chromium', 'chromium-browser', 'google-chrome')) return;
  const canUseApt = process.getuid?.() === 0 && findProgram('apt-get');
  await runTool(
    canUseApt
      ? 'apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qqy chromium > /dev/null'
      : 'playwright install chromium',
  );
}

// One after the other, since conda locks its cache.
const fromConda = prepareRealModels().then(prepareDatabaseServers);
await Promise.all([build(), installChromium(), fromConda]).catch(exitWithMessage);
await runTool('vitest run');
await runTool('playwright test --project=browser');

if (isElectronThere() && (hasDisplay || findProgram('xvfb-run'))) {
  await runTool(`${hasDisplay ? '' : 'xvfb-run -a '}playwright test --project=desktop`);
} else {
  console.error(
    'The desktop specs did not run: they need Electron (`npx install-electron`) and a display or xvfb-run.',
  );
}
