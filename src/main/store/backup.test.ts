import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { z } from 'zod';
import { readArchive, writeArchive } from './archive.ts';
import { backUp, restore } from './backup.ts';
import { openStore } from './store.ts';

let root, old, fresh, backup;

function workspace(name) {
  const home = join(root, name);
  const store = openStore(home);
  const notes = store.collection('notes', z.string());
  const write = (file, bytes) => {
    mkdirSync(dirname(join(home, file)), { recursive: true });
    writeFileSync(join(home, file), bytes);
  };
  notes.put(name, name);
  write(`imports/${name}/1.duckdb`, name);
  const restoreFrom = (path, into = store) =>
    restore(into, home, { path, previous: join(root, 'previous'), release: async () => {} });
  const contents = () => [notes.list(), readdirSync(join(home, 'imports'))];
  return { home, store, write, restoreFrom, contents };
}

beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), 'shoptalk backup é-'));
  [old, fresh, backup] = [workspace('old'), workspace('fresh'), join(root, 'backup.shoptalk')];
});
afterEach(() => {
  [old, fresh].forEach(({ store }) => store.close());
  rmSync(root, { recursive: true, force: true });
});

test('a backup brings the store and imports to another home, and what it replaced can be had back', async () => {
  const large = randomBytes(5_000_000);
  old.write('imports/old/2.duckdb', large);
  old.write('samples/books.sqlite', 'library');
  for (const id of ['kept', 'deleted'])
    old.store.conversations.putQuestion('till', {
      id,
      conversationId: id,
      mode: 'question',
      at: 1,
      text: `Is it ${id}?`,
    });
  old.store.conversations.setDeleted('deleted', true);
  await backUp(old.store, old.home, backup);

  await fresh.restoreFrom(backup);
  expect(fresh.contents()).toEqual([['old'], ['old']]);
  expect(readFileSync(join(fresh.home, 'imports/old/2.duckdb')).equals(large)).toBe(true);
  expect(readFileSync(join(fresh.home, 'samples/books.sqlite'), 'utf8')).toBe('library');
  expect(['kept', 'deleted'].map((id) => fresh.store.conversations.turn(id)?.text)).toEqual(['Is it kept?', undefined]);

  await fresh.restoreFrom(join(root, 'previous'));
  expect(fresh.contents()).toEqual([['fresh'], ['fresh']]);
  expect(readdirSync(fresh.home).filter((name) => !/^(shoptalk.db|results)/.test(name))).toEqual([
    'imports',
    'samples',
  ]);
});

test('models, secrets, logs and unfinished imports stay out', async () => {
  for (const file of ['models/blob', 'secrets/key', 'logs/shoptalk.log', 'results/draft']) old.write(file, 'x');
  await backUp(old.store, old.home, backup);
  await readArchive(backup, join(root, 'unpacked'));
  const names = readdirSync(join(root, 'unpacked'), { recursive: true }).sort();
  expect(names).toEqual(['imports', join('imports', 'old'), join('imports', 'old', '1.duckdb'), 'store.db']);
});

const edit = (sql) => new Database(backup).exec(sql).close();

test.each([
  ['an empty file', () => writeFileSync(backup, '')],
  ['text', () => writeFileSync(backup, 'name,total\n'.repeat(500))],
  ['a missing file', () => rmSync(backup)],
  ['another database', () => edit('PRAGMA application_id = 0')],
  ['half a backup', () => writeFileSync(backup, readFileSync(backup).subarray(0, 10_000))],
  [
    'a changed byte',
    () =>
      writeFileSync(
        backup,
        readFileSync(backup).map((byte, at) => byte ^ Number(at === 30_000)),
      ),
  ],
  ['a name outside the folder', () => edit("UPDATE pieces SET name = '../../../escaped' WHERE name <> 'store.db'")],
])('%s is refused, and nothing changes', async (_, spoil) => {
  old.write('imports/old/2.duckdb', randomBytes(100_000));
  await backUp(old.store, old.home, backup);
  spoil();
  await expect(fresh.restoreFrom(backup)).rejects.toThrow('cannot be read as a Shoptalk backup');
  expect(fresh.contents()).toEqual([['fresh'], ['fresh']]);
  expect(existsSync(join(root, 'escaped'))).toBe(false);
});

test('a backup of a newer format is refused', async () => {
  const copy = join(root, 'newer.db');
  new Database(copy).exec('PRAGMA user_version = 9999').close();
  await writeArchive(backup, new Map([['store.db', copy]]));
  await expect(fresh.restoreFrom(backup)).rejects.toThrow('newer Shoptalk');
  expect(fresh.contents()).toEqual([['fresh'], ['fresh']]);
});

test('the imports are put back if the last step fails', async () => {
  await backUp(old.store, old.home, backup);
  const replaceWith = () => {
    throw new Error('ENOSPC');
  };
  await expect(fresh.restoreFrom(backup, { ...fresh.store, replaceWith })).rejects.toThrow('The disk is full');
  expect(fresh.contents()).toEqual([['fresh'], ['fresh']]);
});
