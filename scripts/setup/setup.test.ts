import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { installOnce, isInstalled } from './conda.js';
import { downloadNode } from './node-release.js';

let folder: string;
let prefix: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'shoptalk set-up é '));
  prefix = join(folder, 'node');
});
afterEach(() => rmSync(folder, { recursive: true }));

const fill = async () => {
  await sleep(50);
  mkdirSync(prefix);
};

test('commands that start together install once', async () => {
  const counted = vi.fn(fill);
  await Promise.all([1, 2, 3].map(() => installOnce(prefix, counted)));
  expect(counted).toHaveBeenCalledOnce();
  expect(isInstalled(prefix)).toBe(true);
});

test('what a killed installation left behind is cleared', async () => {
  mkdirSync(join(prefix, 'half'), { recursive: true });
  mkdirSync(`${prefix}.lock`);
  utimesSync(`${prefix}.lock`, 0, 0);
  await installOnce(prefix, fill);
  expect(isInstalled(prefix)).toBe(true);
  expect(existsSync(join(prefix, 'half'))).toBe(false);
});

describe.skipIf(process.platform === 'win32')("Node's official release", () => {
  async function serveRelease(spoil: (archive: Buffer) => Buffer) {
    mkdirSync(join(folder, 'release', 'bin'), { recursive: true });
    writeFileSync(join(folder, 'release', 'bin', 'node'), 'the program');
    const archive = execFileSync('tar', ['-cz', 'release'], { cwd: folder });
    const name = `node-v1-${process.platform}-${process.arch}.tar.gz`;
    const files = {
      [`/v1/${name}`]: spoil(archive),
      '/v1/SHASUMS256.txt': `${createHash('sha256').update(archive).digest('hex')}  ${name}\n`,
    };
    const server = createServer((request, response) => response.end(files[request.url])).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    return `http://127.0.0.1:${server.address().port}`;
  }

  test('is unpacked', async () => {
    await downloadNode('v1', prefix, await serveRelease((archive) => archive));
    expect(readFileSync(join(prefix, 'bin', 'node'), 'utf8')).toBe('the program');
  });

  test('is refused when damaged', async () => {
    const site = await serveRelease((archive) => archive.subarray(1));
    await expect(downloadNode('v1', prefix, site)).rejects.toThrow('does not match its checksum');
    expect(existsSync(prefix)).toBe(false);
  });
});
