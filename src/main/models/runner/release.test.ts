import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { globSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { zipSync } from 'fflate';
import { create } from 'tar';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ollamaIn } from './install.ts';
import { fetchOllamaRelease } from './release.ts';

const FILES = ['bin/ollama', 'lib/ollama/libggml.so.1', 'lib/ollama/cuda_v13/libcublas.so'];
const root = mkdtempSync(join(tmpdir(), 'shoptalk-release-'));
const site = createServer((request, response) => response.end(readFileSync(join(root, request.url!))));

beforeAll(async () => {
  const cwd = join(root, 'tree');
  for (const file of FILES) {
    mkdirSync(dirname(join(cwd, file)), { recursive: true });
    writeFileSync(join(cwd, file), file, { mode: 0o755 });
  }
  symlinkSync('libggml.so.1', join(cwd, 'lib/ollama/libggml.so'));
  await create({ cwd, file: join(root, 'o.tar.zst'), zstd: true }, ['bin', 'lib']);
  await create({ cwd, file: join(root, 'o.tgz'), gzip: true }, ['bin', 'lib']);
  writeFileSync(join(root, 'o.zip'), zipSync(Object.fromEntries(FILES.map((file) => [file, Buffer.from(file)]))));
  await once(site.listen(0, '127.0.0.1'), 'listening');
});
afterAll(() => {
  site.close().closeAllConnections();
  rmSync(root, { recursive: true });
});

async function fetchInto(folder: string, name: string, cuda: boolean, sha256?: string) {
  const url = `http://127.0.0.1:${(site.address() as AddressInfo).port}/${name}`;
  sha256 ??= createHash('sha256')
    .update(readFileSync(join(root, name)))
    .digest('hex');
  await fetchOllamaRelease({ platform: 'linux', arch: 'x64', folder, cuda }, { url, sha256 });
}

test.each(['o.tar.zst', 'o.tgz', 'o.zip'])('%s unpacks, with the CUDA libraries only on request', async (name) => {
  for (const cuda of [false, true]) {
    const folder = mkdtempSync(join(root, 'out-'));
    await fetchInto(folder, name, cuda);
    expect(readFileSync(ollamaIn(folder), 'utf8')).toBe('bin/ollama');
    expect(globSync('**/libcublas.so', { cwd: folder })).toHaveLength(Number(cuda));
    if (name === 'o.zip') continue;
    expect(statSync(ollamaIn(folder)).mode & 0o100).toBe(0o100);
    expect(readFileSync(join(folder, 'lib/ollama/libggml.so'), 'utf8')).toBe('lib/ollama/libggml.so.1');
  }
});

test('nothing is left of an archive that fails its checksum', async () => {
  const folder = mkdtempSync(join(root, 'out-'));
  await expect(fetchInto(folder, 'o.tgz', false, '0'.repeat(64))).rejects.toMatchObject({ code: 'checksum' });
  expect(globSync('*', { cwd: folder })).toEqual([]);
});
