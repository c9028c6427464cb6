import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { extractAll } from '@electron/asar';
import { ollamaIn } from '../../src/main/models/runner/install.ts';
import { run } from '../setup/run.js';

const IMPORT = /(?:^import (?:.* from )?|\bimport\()"([^".][^"]*)"/gm;

function packagesImportedIn(folder: string): string[] {
  const code = readdirSync(folder).map((file) => readFileSync(join(folder, file), 'utf8'));
  const names = new Set([...code.join('\n').matchAll(IMPORT)].map(([, name = '']) => name));
  if (process.platform !== 'win32') names.delete('mssql/msnodesqlv8.js');
  return [...names].filter((name) => !isBuiltin(name) && name !== 'electron');
}

/** Unpacks a built app away from the checkout, loads every package that its code imports, and runs both workers. */
export async function checkCompleteness(resources: string): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'shoptalk-packaged-'));
  const env = { ...process.env, SHOPTALK_HOME: join(folder, 'home') };
  const node = (...args: string[]) => run(process.execPath, args, { cwd: folder, env });
  try {
    extractAll(join(resources, 'app.asar'), folder);
    const missing = ['main/desktop.js', 'preload/preload.cjs', 'renderer/index.html'].filter(
      (file) => !existsSync(join(folder, 'out', file)),
    );
    if (missing.length > 0) throw new Error(`The packaged app lacks ${missing.join(' and ')}.`);
    const strays = readdirSync(folder).filter((name) => !['node_modules', 'out', 'package.json'].includes(name));
    if (strays.length > 0) throw new Error(`The packaged app also holds ${strays.join(', ')}.`);

    const packages = packagesImportedIn(join(folder, 'out', 'main'));
    await node('--input-type=module', '--eval', packages.map((name) => `import '${name}';`).join(''));
    writeFileSync(join(folder, 'checks.csv'), `packages\n${packages.length}\n`);
    await node('out/main/cli.js', 'sql', 'SELECT packages AS loaded FROM checks', '--db', 'checks.csv');
    await run(ollamaIn(join(resources, 'ollama')), ['serve', '--help'], { stdio: 'ignore' });
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
