import { copyFileSync, cpSync, mkdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Command } from 'commander';
import { build as buildInstallers, type Configuration } from 'electron-builder';
import { fetchOllamaRelease } from '../src/main/models/runner/release.ts';
import { checkCompleteness } from './packaging/completeness.ts';
import { writeLicences } from './packaging/licences.ts';
import { build, root } from './setup/checkout.js';

const options = new Command('npm run package --')
  .description("Builds this system's installers into dist/.")
  .option('--repository <owner/name>', 'the GitHub repository whose releases are the updates')
  .option('--cuda', "keep Ollama's CUDA libraries, about a gigabyte")
  .option('--model <file.gguf>', 'include a model, for a machine that is never online')
  .option('--dir', 'only the unpacked app')
  .option('--electron <folder>', 'an unpacked Electron, in place of the download')
  .option('--ollama <folder>', 'an unpacked Ollama release, in place of the download')
  .parse()
  .opts<{ repository?: string; cuda?: true; model?: string; dir?: true; electron?: string; ollama?: string }>();

async function gatherResources(folder: string): Promise<void> {
  const { platform, arch } = process;
  writeLicences(join(folder, 'licences'));
  if (options.ollama) cpSync(options.ollama, join(folder, 'ollama'), { recursive: true, verbatimSymlinks: true });
  else await fetchOllamaRelease({ platform, arch, folder: join(folder, 'ollama'), cuda: options.cuda ?? false });
  if (!options.model) return;
  mkdirSync(join(folder, 'models'));
  copyFileSync(options.model, join(folder, 'models', basename(options.model)));
}

function updateFeed(): Configuration['publish'] {
  const [owner, repo] = options.repository?.split('/') ?? [];
  // An update is always the standard build, which would take the extras away.
  if (!repo || options.cuda || options.model) return null;
  // The two Macs are built apart, and would otherwise overwrite each other's feed.
  return { provider: 'github', owner, repo, channel: process.platform === 'darwin' ? `latest-${process.arch}` : null };
}

rmSync(join(root, 'dist'), { recursive: true, force: true });
await build();
await gatherResources(join(root, 'dist', 'resources'));
await buildInstallers({
  dir: options.dir,
  // An NSIS installer cannot hold more than 2 GB.
  win: process.platform === 'win32' && options.model && !options.dir ? ['zip'] : undefined,
  publish: 'never',
  config: {
    electronDist: options.electron,
    publish: updateFeed(),
    afterPack: ({ packager, appOutDir }) => checkCompleteness(packager.getResourcesDir(appOutDir)),
    extraMetadata: { homepage: options.repository ? `https://github.com/${options.repository}` : 'about:blank' },
  },
});
