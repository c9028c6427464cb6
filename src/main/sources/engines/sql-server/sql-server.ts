import type { ConnectionPool } from 'mssql';
import type { Cell } from '../../../../shared/cells.ts';
import { errorInfo, ShoptalkError } from '../../../../shared/errors.ts';
import { connectFailure, connectionLost } from '../../servers/advice.ts';
import { refusedByEngine, type Connection, type Engine, type Query, type ServerTarget } from '../engine.ts';
import { schemaFromRows } from '../schema-rows.ts';
import { streamRows, type RowFlow, type RowSink } from '../stream-rows.ts';
import { cellOf, described, describing, exactBatch, sqlServerType, type Described } from './exact-batch.ts';
import { openPool } from './open-pool.ts';
import { becomeReader } from './reader.ts';

const PERMISSION_DENIED = 229;

function start(pool: ConnectionPool, batch: string, known: Described[] | undefined, sink: RowSink): RowFlow {
  const request = pool.request();
  let columns = known ?? [];
  let failure: unknown;
  let results = 0;
  request.stream = true;
  request.on('recordset', (given: { name: string; type?: { declaration: string } }[]) => {
    // T-SQL needs no semicolon between two SELECTs.
    if (results++ > 0) failure ??= new ShoptalkError('refused', 'Run one query at a time.');
    columns = known ?? given.map(({ name, type }) => described(name, type?.declaration ?? ''));
    sink.columns(columns.map(({ name, type }) => ({ name, type })));
  });
  request.on('row', (row: unknown[]) => sink.row(columns.map((column, index) => cellOf(row[index], column))));
  request.on('error', (error) => (failure ??= error));
  request.on('done', () => sink.end(failure));
  // Impersonation cannot be made final inside sp_executesql, which `query` would wrap this in.
  request.batch(batch).catch(sink.end);
  return { pause: () => request.pause(), resume: () => request.resume(), cancel: () => request.cancel() };
}

async function connect(target: ServerTarget): Promise<Connection> {
  const pool = await openPool(target).catch((error) => Promise.reject(connectFailure(error, target)));
  let reusable = true;
  pool.on('error', () => (reusable = false));

  async function rowsOf(batch: string, signal = new AbortController().signal): Promise<Cell[][]> {
    const batches = await Array.fromAsync(streamRows((sink) => start(pool, batch, undefined, sink), signal));
    return batches.flatMap(({ rows }) => rows);
  }

  const prelude = await becomeReader(rowsOf, target).catch(async (error: unknown) => {
    await pool.close();
    throw connectFailure(error, target);
  });

  return {
    async *read(sql, { signal }) {
      try {
        const { batch, columns } = exactBatch(sql, await rowsOf(prelude + describing(sql), signal));
        yield* streamRows((sink) => start(pool, prelude + batch, columns, sink), signal);
      } catch (error) {
        if (error instanceof ShoptalkError) throw error;
        const { code, number } = error as { code?: string; number?: number };
        const { message } = errorInfo(error);
        if (number === PERMISSION_DENIED && !message.includes('SELECT')) throw refusedByEngine();
        if (code === 'EREQUEST' && number) throw new ShoptalkError('query-failed', message);
        reusable = false;
        throw connectionLost(target);
      }
    },
    reusable: () => reusable && pool.connected,
    close: () => pool.close(),
  };
}

const comment = (minor: string) => `(
  SELECT CAST(value AS nvarchar(4000)) FROM sys.extended_properties
  WHERE class = 1 AND major_id = o.object_id AND minor_id = ${minor} AND name = 'MS_Description')`;

async function readSchema(query: Query) {
  const [current] = await query('SELECT SCHEMA_NAME()');
  const own = `o.type IN ('U', 'V') AND o.is_ms_shipped = 0 AND o.name <> 'sysdiagrams'`;
  return schemaFromRows(
    {
      defaultSchema: current?.[0],
      tables: await query(`
        SELECT SCHEMA_NAME(o.schema_id), o.name, CASE o.type WHEN 'V' THEN 1 ELSE 0 END,
          (SELECT SUM(rows) FROM sys.partitions WHERE object_id = o.object_id AND index_id < 2), ${comment('0')}
        FROM sys.objects o WHERE ${own} ORDER BY 1, 2`),
      columns: await query(`
        SELECT SCHEMA_NAME(o.schema_id), o.name, c.name,
          COALESCE(TYPE_NAME(c.system_type_id), TYPE_NAME(c.user_type_id)), ${comment('c.column_id')}
        FROM sys.objects o JOIN sys.columns c ON c.object_id = o.object_id WHERE ${own} ORDER BY c.column_id`),
      primaryKeys: await query(`
        SELECT OBJECT_SCHEMA_NAME(i.object_id), OBJECT_NAME(i.object_id), COL_NAME(i.object_id, c.column_id)
        FROM sys.indexes i JOIN sys.index_columns c ON c.object_id = i.object_id AND c.index_id = i.index_id
        WHERE i.is_primary_key = 1 AND c.key_ordinal > 0 ORDER BY c.key_ordinal`),
      foreignKeys: await query(`
        SELECT OBJECT_SCHEMA_NAME(parent_object_id), OBJECT_NAME(parent_object_id), constraint_object_id,
          COL_NAME(parent_object_id, parent_column_id), OBJECT_SCHEMA_NAME(referenced_object_id),
          OBJECT_NAME(referenced_object_id), COL_NAME(referenced_object_id, referenced_column_id)
        FROM sys.foreign_key_columns ORDER BY constraint_object_id, constraint_column_id`),
    },
    sqlServerType,
  );
}

export const sqlServer: Engine<ServerTarget> = {
  connect,
  readSchema,
  sample: async ({ rows }, { columns, table }, size) =>
    rows === null
      ? undefined
      : { rows, sql: `SELECT TOP ${size * 2} ${columns} FROM ${table} TABLESAMPLE (${size} ROWS) REPEATABLE (1)` },
};
