import { createWriteStream } from 'node:fs';
import { readdir, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { App } from '../../app/app.ts';
import { logFailure } from '../../app/log.ts';
import { pathOfItsOwn } from './path-of-its-own.ts';

/** A younger upload may belong to another server on the same home. */
const ABANDONED_MS = 24 * 60 * 60 * 1000;

/** A browser knows no paths, so its files arrive as copies. A copy lasts as long as a source that reads it. */
export async function createUploads(app: App) {
  const { home } = app.parts.host;
  const parent = join(home, 'uploads');
  const received: string[] = [];
  let inUse: string[] = [];

  async function removeUnused(folders: string[]): Promise<void> {
    const sources = await app.call('sources:list', undefined);
    inUse = sources.map(({ location }) => dirname(location)).filter((folder) => dirname(folder) === parent);
    const unused = folders.filter((folder) => !inUse.includes(folder));
    // Windows refuses while a worker is still letting go of the file.
    await Promise.all(unused.map((folder) => rm(folder, { recursive: true, force: true, maxRetries: 5 })));
  }
  const tidy = (folders: string[]) =>
    removeUnused(folders).catch((error) => logFailure(home, 'tidying uploads', error));

  const abandoned: string[] = [];
  for (const name of await readdir(parent).catch(() => [])) {
    if (Date.now() - (await stat(join(parent, name))).mtimeMs > ABANDONED_MS) abandoned.push(join(parent, name));
  }
  await tidy(abandoned);
  const unsubscribe = app.subscribe(({ name }) => name === 'sources:changed' && void tidy(inUse));

  return {
    async receive(name: string, body: Readable): Promise<string> {
      const path = await pathOfItsOwn(parent, name);
      received.push(dirname(path));
      await pipeline(body, createWriteStream(path));
      return path;
    },
    close() {
      unsubscribe();
      return tidy(received);
    },
  };
}
