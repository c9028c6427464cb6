import { quoteName } from '../../../sql/quote.ts';
import { cellTypeOf } from '../cells.ts';
import type { Engine, Query, ServerTarget } from '../engine.ts';
import { schemaFromRows } from '../schema-rows.ts';
import { connect } from './connect.ts';

/** MySQL's schemas are its databases: the chosen one, or without a choice, all of the user's. */
async function readSchema(query: Query, { database }: ServerTarget) {
  const own = database
    ? 'table_schema = database()'
    : `table_schema NOT IN ('information_schema', 'mysql', 'performance_schema', 'sys')`;
  const [current] = await query('SELECT database()');
  return schemaFromRows(
    {
      defaultSchema: current?.[0],
      tables: await query(`
        SELECT table_schema, table_name, table_type = 'VIEW', table_rows, if(table_type = 'VIEW', '', table_comment)
        FROM information_schema.tables WHERE ${own} AND table_type <> 'SEQUENCE' ORDER BY table_schema, table_name`),
      columns: await query(`
        SELECT table_schema, table_name, column_name, cast(column_type AS char), cast(column_comment AS char)
        FROM information_schema.columns WHERE ${own} ORDER BY ordinal_position`),
      primaryKeys: await query(`
        SELECT table_schema, table_name, column_name FROM information_schema.key_column_usage
        WHERE ${own} AND constraint_name = 'PRIMARY' ORDER BY ordinal_position`),
      foreignKeys: await query(`
        SELECT table_schema, table_name, constraint_name, column_name,
          referenced_table_schema, referenced_table_name, referenced_column_name
        FROM information_schema.key_column_usage WHERE ${own} AND referenced_table_name IS NOT NULL
        ORDER BY table_name, constraint_name, ordinal_position`),
    },
    (nativeType) => (/^bit\b/.test(nativeType) ? 'integer' : cellTypeOf(nativeType)),
  );
}

export const mysql: Engine<ServerTarget> = {
  connect,
  readSchema,
  /** There is no cheap random sample, so this takes the oldest and the newest rows. */
  async sample({ rows, primaryKey: [key] }, { columns, table }, size) {
    if (rows === null || key === undefined || rows < size * 2) return undefined;
    const end = (direction: string) =>
      `(SELECT ${columns} FROM ${table} ORDER BY ${quoteName(key, 'mysql')} ${direction} LIMIT ${Math.floor(size / 2)})`;
    return { rows, sql: `${end('ASC')} UNION ALL ${end('DESC')}` };
  },
};
