import { existsSync } from 'node:fs';
import { prepareDatabaseServers } from '../test/support/database-servers.ts';
import { prepareRealModels } from '../test/support/real-model.ts';
import { hasDisplay, isElectronThere } from './desktop.ts';
import { build } from './setup/checkout.js';
import { exitWithMessage } from './setup/failure.js';
import { findChromium, findProgram } from './setup/programs.js';
import { runTool } from './tools.ts';

const APT = 'DEBIAN_FRONTEND=noninteractive apt-get -qqy -o Acquire::Retries=3 -o DPkg::Lock::Timeout=300';

/** Without root, Chromium is Playwright's own, MySQL stands in for MariaDB, and the offline test may be skipped. */
async function installSystemPrograms(): Promise<void> {
  if (process.getuid?.() !== 0 || !findProgram('apt-get')) {
    if (!findChromium()) await runTool('playwright install chromium');
    return;
  }
  const isThere = {
    chromium: findChromium(),
    iproute2: findProgram('nstat'),
    'mariadb-server-core mariadb-client-core': existsSync('/usr/sbin/mariadbd') || findProgram('mysqld'),
  };
  const missing = Object.entries(isThere).flatMap(([packages, found]) => (found ? [] : [packages]));
  if (missing.length === 0) return;
  console.error(`Installing ${missing.join(' ')} with apt…`);
  await runTool(`${APT} update && ${APT} install --no-install-recommends ${missing.join(' ')} > /dev/null`);
}

// The servers come last: apt may bring one, and conda locks its cache.
await Promise.all([build(), installSystemPrograms(), prepareRealModels()])
  .then(prepareDatabaseServers)
  .catch(exitWithMessage);
await runTool('vitest run');
await runTool('playwright test --project=browser');

if (isElectronThere() && (hasDisplay || findProgram('xvfb-run'))) {
  await runTool(`${hasDisplay ? '' : 'xvfb-run -a '}playwright test --project=desktop`);
} else {
  console.error(
    'The desktop specs did not run: they need Electron (`npx install-electron`) and a display or xvfb-run.',
  );
}
