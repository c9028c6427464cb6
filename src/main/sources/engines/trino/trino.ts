import type { Cell, CellType } from '../../../../shared/cells.ts';
import { ShoptalkError } from '../../../../shared/errors.ts';
import { quoteText } from '../../../sql/quote.ts';
import { CONNECT_MS, connectFailure, connectionLost } from '../../servers/advice.ts';
import { cellTypeOf, toCell } from '../cells.ts';
import { refusedByEngine, type Connection, type Engine, type Query, type ServerTarget } from '../engine.ts';
import { schemaFromRows } from '../schema-rows.ts';
import { TrinoClient } from './trino-client.ts';

function cellOf(value: unknown, type: CellType): Cell {
  if (value === null) return null;
  if (type === 'binary') return toCell(Buffer.from(value as string, 'base64'), type);
  return typeof value === 'object' ? JSON.stringify(value) : toCell(value, type);
}

async function connect(target: ServerTarget): Promise<Connection> {
  if (!target.database)
    throw new ShoptalkError('bad-database', 'Trino needs a catalog, such as hive. Give it as the database.');
  const client = new TrinoClient(target);
  let reusable = true;

  async function command(sql: string): Promise<void> {
    for await (const { error } of client.pages(sql, CONNECT_MS * 6)) {
      if (error) throw new Error(`${error.errorName}: ${error.message}`);
    }
  }

  await command('SELECT 1 FROM information_schema.schemata LIMIT 0').catch(async (error: unknown) => {
    await client.close();
    throw connectFailure(error, target);
  });

  return {
    async *read(sql, { signal, timeoutMs }) {
      try {
        await command('START TRANSACTION READ ONLY');
        if (!client.inTransaction)
          throw new ShoptalkError(
            'connect-failed',
            'The server did not start a read-only transaction, so nothing was run.',
          );
        for await (const page of client.pages(sql, timeoutMs, signal)) {
          if (page.error?.errorName === 'READ_ONLY_VIOLATION') throw refusedByEngine();
          if (page.error) throw new ShoptalkError('query-failed', page.error.message);
          if (!page.columns) continue;
          const columns = page.columns.map(({ name, type }) => ({ name, type: cellTypeOf(type) }));
          yield {
            columns,
            rows: (page.data ?? []).map((row) => columns.map(({ type }, index) => cellOf(row[index], type))),
          };
        }
      } catch (error) {
        if (error instanceof ShoptalkError) throw error;
        reusable = false;
        throw connectionLost(target);
      } finally {
        if (client.inTransaction) await command('ROLLBACK').catch(() => (reusable = false));
      }
    },
    reusable: () => reusable && !client.inTransaction,
    close: () => client.close(),
  };
}

/** With a schema given, only that one is listed: a warehouse's catalog can take minutes to list whole. */
async function readSchema(query: Query, { database, schema }: ServerTarget) {
  const only = (column: string) =>
    schema ? `${column} = ${quoteText(schema.toLowerCase(), 'trino')}` : `${column} <> 'information_schema'`;
  const catalog = quoteText(database.toLowerCase(), 'trino');
  return schemaFromRows({
    defaultSchema: schema?.toLowerCase(),
    tables: await query(`
      SELECT t.table_schema, t.table_name, t.table_type = 'VIEW', NULL, c.comment FROM information_schema.tables t
        LEFT JOIN (SELECT * FROM system.metadata.table_comments WHERE catalog_name = ${catalog} AND ${only('schema_name')}) c
          ON c.schema_name = t.table_schema AND c.table_name = t.table_name
      WHERE ${only('t.table_schema')} ORDER BY 1, 2`),
    columns: await query(`
      SELECT table_schema, table_name, column_name, data_type, comment FROM information_schema.columns
      WHERE ${only('table_schema')} ORDER BY ordinal_position`),
    primaryKeys: [],
    foreignKeys: [],
  });
}

export const trino: Engine<ServerTarget> = { connect, readSchema };
