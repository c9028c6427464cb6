import { createHash } from 'node:crypto';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from './run.js';

/** @param {string} url */
async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return Buffer.from(await response.arrayBuffer());
}

/**
 * Unpacks Node's official release at `prefix`, after checking it against the checksums published beside it.
 * @param {string} release
 * @param {string} prefix
 */
export async function downloadNode(release, prefix, site = process.env.NODEJS_ORG_MIRROR ?? 'https://nodejs.org/dist') {
  const windows = process.platform === 'win32';
  const name = `node-${release}-${windows ? `win-${process.arch}.zip` : `${process.platform}-${process.arch}.tar.gz`}`;
  console.error(`Downloading ${name}…`);
  const [archive, sums] = await Promise.all([
    download(`${site}/${release}/${name}`),
    download(`${site}/${release}/SHASUMS256.txt`),
  ]);
  if (!sums.includes(`${createHash('sha256').update(archive).digest('hex')}  ${name}`)) {
    throw new Error(`${name} does not match its checksum`);
  }
  mkdirSync(prefix, { recursive: true });
  writeFileSync(join(prefix, name), archive);
  // Windows's own tar reads zip files; Git's, which may come first on PATH, does not.
  const tar = windows ? join(process.env.SystemRoot ?? '', 'System32', 'tar.exe') : 'tar';
  await run(tar, ['-xf', name, '--strip-components=1'], { cwd: prefix });
  rmSync(join(prefix, name));
}
