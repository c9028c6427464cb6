import { createHash } from 'node:crypto';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { safeStorage } from 'electron';
import type { Secrets } from '../../shared/host.ts';

/** With no keyring, Chromium on Linux falls back on a key that everybody knows, and marks the result `v10`. */
async function hasKeychain(): Promise<boolean> {
  const sample = await safeStorage.encryptStringAsync('sample');
  return process.platform !== 'linux' || sample.toString('latin1', 0, 3) !== 'v10';
}

/** A file for each secret, encrypted with a key that the system's keychain holds. */
export function keychainSecrets(folder: string): Secrets {
  const fileOf = (key: string) => join(folder, createHash('sha256').update(key).digest('hex'));
  const available = () => hasKeychain().catch(() => false);
  return {
    available,
    // A secret that the keychain will not open, on another machine say, is asked for again.
    get: (key) =>
      readFile(fileOf(key))
        .then(async (encrypted) => (await safeStorage.decryptStringAsync(encrypted)).result)
        .catch(() => undefined),
    async set(key, value) {
      if (!(await available())) return;
      await mkdir(folder, { recursive: true, mode: 0o700 });
      await writeFile(`${fileOf(key)}.new`, await safeStorage.encryptStringAsync(value), { mode: 0o600 });
      await rename(`${fileOf(key)}.new`, fileOf(key));
    },
    delete: (key) => rm(fileOf(key), { force: true }),
  };
}
