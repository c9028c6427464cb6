import { existsSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { basename, dirname, join, relative, sep } from 'node:path';
import { ShoptalkError } from '../../shared/errors.ts';
import { explainFullDisk } from '../files/disk-errors.ts';
import { createScratch } from '../sources/results/scratch.ts';
import { readArchive, writeArchive } from './archive.ts';
import { openDatabase } from './database.ts';
import type { Store } from './store.ts';

const STORE_NAME = 'store.db';
/** What the user could not get back from anywhere else. Models, secrets, caches and logs are left out. */
const DATA_PATHS = ['imports', 'samples/books.sqlite'];

async function inScratchFolder(home: string, work: (folder: string) => Promise<void>): Promise<void> {
  const folder = createScratch(home);
  try {
    await work(folder);
  } catch (error) {
    throw explainFullDisk(error);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function filesAt(path: string): Promise<string[]> {
  if (!existsSync(path)) return [];
  if (statSync(path).isFile()) return [path];
  const entries = await readdir(path, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
}

async function dataFiles(home: string): Promise<[name: string, path: string][]> {
  return (await Promise.all(DATA_PATHS.map((name) => filesAt(join(home, name)))))
    .flat()
    .map((path): [string, string] => [relative(home, path).replaceAll(sep, '/'), path]);
}

export function backUp(store: Store, home: string, path: string): Promise<void> {
  return inScratchFolder(home, async (scratch) => {
    const copy = join(scratch, STORE_NAME);
    store.copyTo(copy);
    await writeArchive(path, new Map([[STORE_NAME, copy], ...(await dataFiles(home))]));
  });
}

/**
 * Replaces the workspace with a backup's, once all of that has been read and the present one is backed up to
 * `previous`. `release` must close the data files, which Windows cannot move while they are open.
 */
export function restore(
  store: Store,
  home: string,
  { path, previous, release }: { path: string; previous: string; release(): Promise<void> },
): Promise<void> {
  return inScratchFolder(home, async (scratch) => {
    const [incoming, outgoing] = [join(scratch, 'incoming'), join(scratch, 'outgoing')];
    await readArchive(path, incoming);
    const incomingStore = join(incoming, STORE_NAME);
    if (!existsSync(incomingStore)) throw new ShoptalkError('bad-backup', `${basename(path)} holds no workspace.`);
    openDatabase(incomingStore).close();
    await backUp(store, home, previous);
    await release();

    const moved: [from: string, to: string][] = [];
    const move = (from: string, to: string) => {
      if (!existsSync(from)) return;
      mkdirSync(dirname(to), { recursive: true });
      renameSync(from, to);
      moved.unshift([from, to]);
    };
    try {
      for (const name of DATA_PATHS) {
        move(join(home, name), join(outgoing, name));
        move(join(incoming, name), join(home, name));
      }
      store.replaceWith(incomingStore);
    } catch (error) {
      for (const [from, to] of moved) renameSync(to, from);
      throw error;
    }
  });
}
