import Database from 'better-sqlite3';
import type { Cell, CellType, ResultColumn } from '../../../../shared/cells.ts';
import { errorInfo, ShoptalkError } from '../../../../shared/errors.ts';
import { isoType } from '../../catalog/dates.ts';
import { databaseStamp, fileStamp } from '../../file-state.ts';
import { binaryCell, cellTypeOf, floatCell, integerCell } from '../cells.ts';
import {
  BATCH_CHARACTERS,
  BATCH_ROWS,
  refusedByEngine,
  type Batch,
  type Connection,
  type Engine,
  type FileTarget,
} from '../engine.ts';
import { sampleByRowid } from '../sample-by-rowid.ts';
import { openReadOnly } from './open-read-only.ts';
import { readSchema } from './read-schema.ts';

type Value = null | bigint | number | string | Buffer;

function explain(error: unknown, path: string): ShoptalkError {
  if (error instanceof ShoptalkError) return error;
  const code = error instanceof Database.SqliteError ? error.code : '';
  const { message } = errorInfo(error);
  const failure = (name: string, problem: string) => new ShoptalkError(name, `${path} ${problem}`);
  if (/BUSY|LOCKED|PROTOCOL/.test(code)) {
    return failure('source-locked', 'is locked by another program that is writing to it. Try again in a moment.');
  }
  if (/CORRUPT|NOTADB/.test(code)) {
    return failure('source-corrupt', `is damaged (${message}). Restore it from a backup, or repair a copy of it.`);
  }
  if (/READONLY_(?:ROLLBACK|RECOVERY)/.test(code)) {
    return failure('source-locked', 'was left in the middle of a write. Open it once in the program that owns it.');
  }
  if (code.includes('FULL'))
    return new ShoptalkError('disk-full', 'The disk is too full for this query. Free some space.');
  if (/CANTOPEN|IOERR/.test(code)) return failure('source-missing', `cannot be read (${message}).`);
  return new ShoptalkError('query-failed', message);
}

/** SQLite types values, not columns, so a column's type is that of its first values. */
function typeOf(values: Value[], declared: CellType): CellType {
  const present = values.filter((value) => value !== null);
  if (present.length === 0) return declared;
  if (present.every((value) => typeof value === 'string')) return isoType(present) ?? 'text';
  if (present.some((value) => value instanceof Buffer)) return 'binary';
  if (present.some((value) => typeof value === 'string' && value !== '')) return 'text';
  if (declared === 'decimal') return 'decimal';
  return present.some((value) => typeof value === 'number') ? 'float' : 'integer';
}

function valueCell(value: Value): Cell {
  if (typeof value === 'bigint') return integerCell(value);
  if (typeof value === 'number') return floatCell(value);
  return value === null || typeof value === 'string' ? value : binaryCell(value);
}

function* batchesOf(statement: Database.Statement<[], Value[]>): Generator<Batch> {
  let columns: ResultColumn[] | undefined;
  let rows: Value[][] = [];
  let characters = 0;

  function flush(): Batch {
    const full = rows;
    columns ??= statement.columns().map(({ name, type }, index) => ({
      name,
      type: typeOf(
        full.map((row) => row[index] ?? null),
        type ? cellTypeOf(type) : 'null',
      ),
    }));
    for (const row of full)
      for (let index = 0; index < row.length; index++) row[index] = valueCell(row[index] as Value) as Value;
    rows = [];
    characters = 0;
    return { columns, rows: full as Cell[][] };
  }

  for (const row of statement.raw().safeIntegers().iterate()) {
    for (const value of row) if (typeof value === 'string' || value instanceof Buffer) characters += value.length;
    if (rows.push(row) === BATCH_ROWS || characters > BATCH_CHARACTERS) yield flush();
  }
  yield flush();
}

async function connect({ path }: FileTarget): Promise<Connection> {
  const [stamp, ownStamp] = [databaseStamp(path), fileStamp(path)];
  let file;
  try {
    file = openReadOnly(path);
  } catch (error) {
    throw explain(error, path);
  }
  const { db, access } = file;

  function checkUnchanged(): void {
    if (access === 'unlocked' && fileStamp(path) !== ownStamp) {
      throw new ShoptalkError('source-changed', `${path} was written to while it was being read. Try again.`);
    }
  }

  return {
    async *read(sql) {
      try {
        const statement = db.prepare<[], Value[]>(sql);
        // A read-only connection still lets ATTACH and VACUUM INTO through. Neither returns rows.
        if (!statement.reader || !statement.readonly) {
          throw refusedByEngine();
        }
        for (const batch of batchesOf(statement)) {
          checkUnchanged();
          yield batch;
        }
      } catch (error) {
        checkUnchanged();
        throw explain(error, path);
      }
    },
    // Holding a shared database open would keep its owner from removing the log when it closes.
    reusable: () => access !== 'shared' && fileStamp(path) !== '' && databaseStamp(path) === stamp,
    close: async () => void db.close(),
  };
}

export const sqlite: Engine<FileTarget> = { connect, readSchema, sample: sampleByRowid };
