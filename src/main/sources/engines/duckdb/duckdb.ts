import { totalmem } from 'node:os';
import { join } from 'node:path';
import {
  DuckDBBlobValue,
  DuckDBInstance,
  DuckDBTimestampTZValue,
  DuckDBTypeId,
  StatementType,
  type DuckDBDataChunk,
  type DuckDBType,
  type DuckDBValue,
} from '@duckdb/node-api';
import type { Cell } from '../../../../shared/cells.ts';
import { errorInfo, ShoptalkError } from '../../../../shared/errors.ts';
import { databaseStamp, fileStamp } from '../../file-state.ts';
import { binaryCell, cellTypeOf, singleFloatCell, toCell } from '../cells.ts';
import { refusedByEngine, type Connection, type Engine, type FileTarget, type Query } from '../engine.ts';
import { sampleByRowid } from '../sample-by-rowid.ts';
import { schemaFromRows } from '../schema-rows.ts';

/** Well under the worker's own limit, so that DuckDB spills to disk instead of being killed. */
const MEMORY_MB = Math.floor(Math.min(1000, totalmem() / 8e6));
/** A PIVOT is of the last kind, since it first finds its columns. */
const READS = [StatementType.SELECT, StatementType.EXPLAIN, StatementType.MULTI];
const LOCK_DOWN = `
  SET enable_external_access = false; SET autoinstall_known_extensions = false; SET autoload_known_extensions = false;
  SET allow_community_extensions = false; SET lock_configuration = true`;

function explain(error: unknown, path: string): ShoptalkError {
  if (error instanceof ShoptalkError) return error;
  const message = errorInfo(error).message.replace(/^Failed to (?:extract statements|fetch chunk): /, '');
  if (/^IO Error.*(?:set lock|another process)/s.test(message)) {
    return new ShoptalkError('source-locked', `${path} is open for writing in another program. Close it there first.`);
  }
  if (/^(?:IO|Serialization|Data Corruption) Error/.test(message)) {
    return new ShoptalkError('source-corrupt', `${path} cannot be read, and may be damaged. ${message}`);
  }
  if (message.startsWith('Permission Error') || /read-only mode/.test(message)) return refusedByEngine();
  return new ShoptalkError('query-failed', message);
}

/** The library would print every instant with today's offset, whatever the season. */
function localTimestamp(value: DuckDBTimestampTZValue): string {
  DuckDBTimestampTZValue.timezoneOffsetInMinutes = -new Date(Number(value.micros / 1000n)).getTimezoneOffset() || 0;
  return value.toString();
}

function readerOf(type: DuckDBType): (value: NonNullable<DuckDBValue>) => Cell {
  if (type.typeId === DuckDBTypeId.FLOAT) return (value) => singleFloatCell(value as number);
  if (type.typeId === DuckDBTypeId.TIMESTAMP_TZ) return (value) => localTimestamp(value as DuckDBTimestampTZValue);
  const cellType = cellTypeOf(type.toString());
  return (value) => (value instanceof DuckDBBlobValue ? binaryCell(value.bytes) : toCell(value, cellType));
}

function rowsOf(chunk: DuckDBDataChunk, readers: ReturnType<typeof readerOf>[]): Cell[][] {
  const rows = Array.from({ length: chunk.rowCount }, (): Cell[] => []);
  readers.forEach((read, column) => {
    const vector = chunk.getColumnVector(column);
    rows.forEach((row, index) => {
      const value = vector.getItem(index);
      row.push(value === null ? null : read(value));
    });
  });
  return rows;
}

async function connect({ path, scratch }: FileTarget): Promise<Connection> {
  const stamp = databaseStamp(path);
  const options = {
    access_mode: 'READ_ONLY',
    memory_limit: `${MEMORY_MB}MB`,
    temp_directory: join(scratch, `spill-${process.pid}`),
  };
  const instance = await DuckDBInstance.create(path, options).catch((error) => Promise.reject(explain(error, path)));
  const connection = await instance.connect();
  await connection.run(LOCK_DOWN);
  const interrupt = () => connection.interrupt();

  return {
    async *read(sql, { signal }) {
      signal.addEventListener('abort', interrupt);
      let statement, result;
      try {
        const statements = await connection.extractStatements(sql);
        if (statements.count !== 1) throw refusedByEngine();
        statement = await statements.prepare(0);
        if (!READS.includes(statement.statementType)) throw refusedByEngine();
        signal.throwIfAborted();
        result = await statement.stream();
        const types = result.columnTypes();
        const columns = result.columnNames().map((name, index) => ({ name, type: cellTypeOf(String(types[index])) }));
        const readers = types.map(readerOf);
        for await (const chunk of result) yield { columns, rows: rowsOf(chunk, readers) };
        yield { columns, rows: [] };
      } catch (error) {
        throw explain(error, path);
      } finally {
        signal.removeEventListener('abort', interrupt);
        result?.closeSync();
        statement?.destroySync();
      }
    },
    reusable: () => fileStamp(path) !== '' && databaseStamp(path) === stamp,
    async close() {
      connection.closeSync();
      instance.closeSync();
    },
  };
}

const OWN = 'database_name = current_database()';

async function readSchema(query: Query) {
  return schemaFromRows({
    defaultSchema: 'main',
    tables: await query(`
      SELECT schema_name, table_name, false, estimated_size, comment FROM duckdb_tables() WHERE ${OWN}
      UNION ALL
      SELECT schema_name, view_name, true, NULL, comment FROM duckdb_views() WHERE ${OWN} AND NOT internal
      ORDER BY 1, 2`),
    columns: await query(`
      SELECT schema_name, table_name, column_name, data_type, comment FROM duckdb_columns()
      WHERE ${OWN} AND NOT internal ORDER BY column_index`),
    primaryKeys: await query(`
      SELECT schema_name, table_name, unnest(constraint_column_names) FROM duckdb_constraints()
      WHERE ${OWN} AND constraint_type = 'PRIMARY KEY'`),
    foreignKeys: await query(`
      SELECT schema_name, table_name, constraint_name, unnest(constraint_column_names),
        schema_name, referenced_table, unnest(referenced_column_names)
      FROM duckdb_constraints() WHERE ${OWN} AND constraint_type = 'FOREIGN KEY'`),
  });
}

export const duckdb: Engine<FileTarget> = { connect, readSchema, sample: sampleByRowid };
