import { closeSync, openSync, readSync } from 'node:fs';
import { errorInfo, ShoptalkError } from '../../shared/errors.ts';
import type { FileTarget } from './engines/engine.ts';

const HEADER_BYTES = 100;
const WAL_FLAG = { offset: 18, value: 2 };

function readHeader(path: string): Buffer {
  try {
    const file = openSync(path, 'r');
    try {
      const header = Buffer.alloc(HEADER_BYTES);
      return header.subarray(0, readSync(file, header));
    } finally {
      closeSync(file);
    }
  } catch (error) {
    throw new ShoptalkError('bad-file', `${path} cannot be read: ${errorInfo(error).message}`);
  }
}

/** Which engine wrote the file, whatever it is named. */
export function databaseDialect(path: string): FileTarget['dialect'] | undefined {
  const header = readHeader(path).toString('latin1');
  if (header.startsWith('SQLite format 3\0')) return 'sqlite';
  return header.startsWith('DUCK', 8) ? 'duckdb' : undefined;
}

export const usesWal = (sqlitePath: string): boolean => readHeader(sqlitePath)[WAL_FLAG.offset] === WAL_FLAG.value;
