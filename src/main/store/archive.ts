import { createReadStream } from 'node:fs';
import { appendFile, mkdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import Database from 'better-sqlite3';
import { ShoptalkError } from '../../shared/errors.ts';
import { writeWhole } from '../files/write-whole.ts';
import { explainedFailure } from './database.ts';

/** "Shop" in ASCII. It tells a backup from any other SQLite file. */
const APPLICATION_ID = 0x53686f70;
const PIECE_BYTES = 4 * 1024 * 1024;

const [compress, expand] = [promisify(gzip), promisify(gunzip)];

/**
 * Packs files, by the name that each is to have, into one SQLite file of gzip pieces. That sets no limit on size, and
 * gives every piece a checksum. The archive appears whole or not at all.
 */
export function writeArchive(path: string, files: Map<string, string>): Promise<void> {
  return writeWhole(path, async (partial) => {
    await appendFile(partial, '', { mode: 0o600 });
    const archive = new Database(partial);
    try {
      archive.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA journal_mode = MEMORY;
        BEGIN; CREATE TABLE pieces (name TEXT NOT NULL, gzip BLOB NOT NULL) STRICT`);
      const insert = archive.prepare('INSERT INTO pieces VALUES (?, ?)');
      for (const [name, file] of files)
        for await (const piece of createReadStream(file, { highWaterMark: PIECE_BYTES }))
          insert.run(name, await compress(piece, { level: 1 }));
      archive.exec('COMMIT');
    } catch (error) {
      throw explainedFailure(path, error);
    } finally {
      archive.close();
    }
  });
}

/** Unpacks into a folder that does not hold its files yet. */
export async function readArchive(path: string, folder: string): Promise<void> {
  for await (const { name, bytes } of piecesOf(path)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await appendFile(join(folder, name), bytes);
  }
}

const staysInside = (name: string) => name.split('/').every((part) => /^[^\\:]+$/.test(part) && !/^\.+$/.test(part));

async function* piecesOf(path: string): AsyncGenerator<{ name: string; bytes: Buffer }> {
  let archive: Database.Database | undefined;
  try {
    archive = new Database(path, { readonly: true });
    if (archive.pragma('application_id', { simple: true }) !== APPLICATION_ID) throw new Error('Another kind of file.');
    const pieces = archive.prepare<[], { name: string; gzip: Buffer }>('SELECT name, gzip FROM pieces ORDER BY rowid');
    for (const piece of pieces.iterate()) {
      if (!staysInside(piece.name)) throw new Error('A name leads out of the folder.');
      yield { name: piece.name, bytes: await expand(piece.gzip, { maxOutputLength: PIECE_BYTES }) };
    }
  } catch (cause) {
    const message = `${basename(path)} cannot be read as a Shoptalk backup: it is another kind of file, damaged or missing. Nothing was changed.`;
    throw new ShoptalkError('bad-backup', message, { cause });
  } finally {
    archive?.close();
  }
}
