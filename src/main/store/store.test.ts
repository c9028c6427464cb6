import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import Database from 'better-sqlite3';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { Tile, Turn } from '../../shared/workspace.ts';
import { Conversations } from './conversations.ts';
import { openDatabase } from './database.ts';
import { readKnowledge } from './knowledge.ts';
import { MIGRATIONS } from './migrations.ts';
import { openStore } from './store.ts';

let home, path;
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'shoptalk store é-'));
  path = join(home, 'shoptalk.db');
});
afterEach(() => rmSync(home, { recursive: true, force: true }));

const NEWEST = MIGRATIONS.length;
const populate = (format = NEWEST) =>
  new Database(path).exec(readFileSync(join(import.meta.dirname, 'formats', `${format}.sql`), 'utf8')).close();

function inspect(file, sql) {
  const db = new Database(file);
  const value = db.prepare(sql).pluck().get();
  db.close();
  return value;
}

/** Node's arguments for running `code` in another process, with the store's functions at hand. */
const script = (code) => [
  '--input-type=module',
  '--eval',
  `import { openStore } from '${new URL('store.ts', import.meta.url)}';
   import { openDatabase } from '${new URL('database.ts', import.meta.url)}';
   import { MIGRATIONS } from '${new URL('migrations.ts', import.meta.url)}';
   const [home, path, any] = [${JSON.stringify(home)}, ${JSON.stringify(path)}, { parse: (value) => value }];
   ${code}`,
];

describe('formats', () => {
  test.each(MIGRATIONS.map((_, index) => index + 1))('a populated store of format %i opens', (format) => {
    populate(format);
    const store = openStore(home);
    expect(store.conversations.list('till', '')).toMatchObject([{ title: 'Monday’s figures' }]);
    const turns = z.array(Turn).parse(store.conversations.lastTurns('monday', 10).turns);
    expect(turns).toMatchObject([{ answer: { rows: [[12]] } }, { text: 'And by day?', answer: null }]);
    expect(readKnowledge(store, 'till')).toMatchObject({ currency: 'EUR', hiddenTables: ['staff'] });
    expect(store.collection('boards', z.array(Tile)).get('till')).toMatchObject([{ title: 'Sales' }]);
    store.close();
    expect(inspect(path, 'PRAGMA user_version')).toBe(NEWEST);
  });

  test('a newer one is refused and left as it is', () => {
    populate();
    new Database(path).exec(`PRAGMA user_version = ${NEWEST + 1}`).close();
    const before = readFileSync(path);
    expect(() => openStore(home)).toThrow('saved by a newer Shoptalk');
    expect(readFileSync(path).equals(before)).toBe(true);
  });

  test('the store is copied before a migration', () => {
    populate();
    openDatabase(path, [...MIGRATIONS, 'DELETE FROM turns']).close();
    const copy = `${path}.before-format-${NEWEST + 1}`;
    expect([path, copy].map((file) => inspect(file, 'SELECT count(*) FROM turns'))).toEqual([0, 2]);
    expect([path, copy].map((file) => inspect(file, 'PRAGMA user_version'))).toEqual([NEWEST + 1, NEWEST]);
  });

  test('a migration that fails changes nothing', () => {
    populate();
    expect(() => openDatabase(path, [...MIGRATIONS, 'DELETE FROM turns', 'DROP TABLE absent'])).toThrow('absent');
    expect(inspect(path, 'SELECT count(*) FROM turns')).toBe(2);
    expect(inspect(path, 'PRAGMA user_version')).toBe(NEWEST);
  });

  test.each([0, 5, 20, 200])('killed %i ms into a migration, the store is whole', async (ms) => {
    populate();
    const endless = `DELETE FROM turns; CREATE TABLE filler AS
      WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT randomblob(500) FROM n WHERE i % 20 = 0`;
    const code = `console.log('starting'); openDatabase(path, [...MIGRATIONS, ${JSON.stringify(endless)}])`;
    const child = spawn(process.execPath, script(code));
    await once(child.stdout, 'data');
    await setTimeout(ms);
    child.kill('SIGKILL');
    await once(child, 'exit');
    openDatabase(path, [...MIGRATIONS, 'CREATE TABLE filler (x)']).close();
    for (const file of [path, `${path}.before-format-${NEWEST + 1}`]) {
      expect(inspect(file, 'PRAGMA integrity_check')).toBe('ok');
      expect(inspect(file, 'SELECT count(*) FROM turns')).toBe(2);
    }
  });
});

describe('faults', () => {
  test('a damaged file is named and left as it is', () => {
    writeFileSync(path, 'not a database '.repeat(100));
    expect(() => openStore(home)).toThrow(`${path} is damaged`);
    expect(readFileSync(path, 'utf8')).toBe('not a database '.repeat(100));
  });

  test('a full disk is named, nothing is half saved, and saving works once there is room', () => {
    const db = openDatabase(path);
    const conversations = new Conversations(db);
    const turn = { id: 'turn', conversationId: 'new', mode: 'sql', at: 1, text: 'x'.repeat(50_000) };
    db.pragma('max_page_count = 1');
    expect(() => conversations.putQuestion('till', turn)).toThrow('The disk is full');
    expect(conversations.list(undefined, '')).toEqual([]);
    db.pragma('max_page_count = 10000');
    conversations.putQuestion('till', turn);
    expect(conversations.turn('turn').text).toBe(turn.text);
    db.close();
  });

  test.skipIf(process.platform === 'win32')('when the system refuses a write, all earlier ones stay', async () => {
    const code = `const notes = openStore(home).collection('notes', any);
      let saved = 0;
      try { for (;; saved++) notes.put(String(saved), 'x'.repeat(5000)); }
      catch ({ message }) { console.log(JSON.stringify({ saved, message })); }`;
    const limited = ['-c', 'ulimit -f 400; exec "$@"', 'sh', process.execPath, ...script(code)];
    const { saved, message } = JSON.parse((await promisify(execFile)('sh', limited)).stdout);
    expect(message).toMatch(/disk/);
    expect(saved).toBeGreaterThan(0);
    expect(inspect(path, 'SELECT count(*) FROM documents')).toBe(saved);
  });

  test('processes that start and write at once lose nothing', async () => {
    const code = `console.log('ready');
      await new Promise((go) => process.stdin.once('end', go).resume());
      const store = openStore(home);
      const counts = store.collection('counts', any);
      for (let i = 0; i < 100; i++) store.transaction(() => counts.put('all', (counts.get('all') ?? 0) + 1));`;
    const children = [1, 2, 3].map(() => spawn(process.execPath, script(code), { stdio: ['pipe', 'pipe', 'inherit'] }));
    await Promise.all(children.map((child) => once(child.stdout, 'data')));
    const exits = await Promise.all(children.map((child) => (child.stdin.end(), once(child, 'exit'))));
    expect(exits.map(([status]) => status)).toEqual([0, 0, 0]);
    expect(inspect(path, 'SELECT body FROM documents')).toBe('300');
  });
});

test("a forgotten source leaves no byte in the store's files, nor in the copies of them", () => {
  populate();
  const store = openStore(home);
  store.collection('notes', z.string()).put('kept', 'about another source', 'other');
  store.collection('notes', z.string()).put('gone', 'takings are up', 'till');
  store.copyTo(`${path}.before-format-${NEWEST}`);
  store.forgetSource('till');
  const bytes = readdirSync(home).map((name) => readFileSync(join(home, name), 'latin1'));
  expect(bytes.join('')).not.toMatch(/takings|12 sales|Monday/);
  expect(store.collection('notes', z.string()).list()).toEqual(['about another source']);
  store.close();
});
