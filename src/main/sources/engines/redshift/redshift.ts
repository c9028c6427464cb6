import type { Engine, Query, ServerTarget } from '../engine.ts';
import { connectPostgres } from '../postgresql/connect.ts';
import { schemaFromRows } from '../schema-rows.ts';

const OWN = `table_catalog = current_database() AND table_schema <> 'information_schema' AND left(table_schema, 3) <> 'pg_'`;

/** Redshift's own views, unlike PostgreSQL's catalog, include late-binding views and external tables. */
async function readSchema(query: Query) {
  const [current] = await query('SELECT current_schema()');
  return schemaFromRows({
    defaultSchema: current?.[0],
    // An external table is billed by the bytes scanned, so like a view it gets one short look.
    tables: await query(`
      SELECT table_schema, table_name, table_type <> 'BASE TABLE', NULL, remarks FROM svv_tables
      WHERE ${OWN} ORDER BY table_schema, table_name`),
    columns: await query(`
      SELECT table_schema, table_name, column_name, data_type, remarks FROM svv_columns
      WHERE ${OWN} ORDER BY ordinal_position`),
    primaryKeys: await query(`
      SELECT k.table_schema, k.table_name, k.column_name FROM information_schema.table_constraints c
        JOIN information_schema.key_column_usage k USING (constraint_schema, constraint_name, table_name)
      WHERE c.constraint_type = 'PRIMARY KEY' ORDER BY k.ordinal_position`),
    foreignKeys: await query(`
      SELECT k.table_schema, k.table_name, k.constraint_name, k.column_name, t.table_schema, t.table_name, t.column_name
      FROM information_schema.referential_constraints r
        JOIN information_schema.key_column_usage k USING (constraint_schema, constraint_name)
        JOIN information_schema.key_column_usage t ON t.constraint_schema = r.unique_constraint_schema
          AND t.constraint_name = r.unique_constraint_name AND t.ordinal_position = k.ordinal_position
      ORDER BY k.constraint_name, k.ordinal_position`),
  });
}

export const redshift: Engine<ServerTarget> = {
  connect: (target) => connectPostgres(target, ["datestyle TO 'ISO'"]),
  readSchema,
};
