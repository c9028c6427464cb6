import type { Engine, Query, ServerTarget } from '../engine.ts';
import { schemaFromRows } from '../schema-rows.ts';
import { connectPostgres } from './connect.ts';

const SETTINGS = [
  'standard_conforming_strings TO on',
  "DateStyle TO 'ISO'",
  "bytea_output TO 'hex'",
  'extra_float_digits TO 1',
  // Ends the query if the app is killed.
  'client_connection_check_interval TO 2000',
];

/** The user's own tables and views that this login may read. A partitioned table stands for its partitions. */
const READABLE = `
  WITH readable AS (
    SELECT c.oid, n.nspname, c.relname, c.relkind, c.reltuples FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
    WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT c.relispartition
      AND n.nspname <> 'information_schema' AND n.nspname !~ '^pg_'
      AND has_schema_privilege(n.oid, 'USAGE') AND has_any_column_privilege(c.oid, 'SELECT')
      AND NOT (c.relkind = 'v' AND c.oid IN (SELECT objid FROM pg_depend WHERE deptype = 'e' AND classid = 'pg_class'::regclass))
  )`;

async function readSchema(query: Query) {
  const [current] = await query('SELECT current_schema()');
  const keys = await query(`
    SELECT n.nspname, c.relname, k.conname, a.attname, tn.nspname, t.relname, ta.attname
    FROM pg_constraint k
      CROSS JOIN unnest(k.conkey, k.confkey) WITH ORDINALITY AS part (own, other, place)
      JOIN pg_class c ON c.oid = k.conrelid JOIN pg_namespace n ON n.oid = c.relnamespace
      JOIN pg_attribute a ON a.attrelid = k.conrelid AND a.attnum = part.own
      LEFT JOIN pg_class t ON t.oid = k.confrelid LEFT JOIN pg_namespace tn ON tn.oid = t.relnamespace
      LEFT JOIN pg_attribute ta ON ta.attrelid = k.confrelid AND ta.attnum = part.other
    WHERE k.contype IN ('p', 'f') ORDER BY k.oid, part.place`);
  return schemaFromRows({
    defaultSchema: current?.[0],
    tables: await query(`${READABLE}
      SELECT nspname, relname, relkind IN ('v', 'f'), CASE WHEN reltuples > 0 THEN reltuples::bigint END, d.description
      FROM readable r LEFT JOIN pg_description d ON d.objoid = r.oid AND d.classoid = 'pg_class'::regclass AND d.objsubid = 0
      ORDER BY r.oid`),
    columns: await query(`${READABLE}
      SELECT nspname, relname, a.attname,
        CASE WHEN t.typtype = 'd' THEN format_type(t.typbasetype, t.typtypmod)
          WHEN t.typtype = 'e' THEN 'enum ' || t.typname ELSE format_type(a.atttypid, a.atttypmod) END,
        d.description
      FROM readable r JOIN pg_attribute a ON a.attrelid = r.oid JOIN pg_type t ON t.oid = a.atttypid
        LEFT JOIN pg_description d ON d.objoid = r.oid AND d.classoid = 'pg_class'::regclass AND d.objsubid = a.attnum
      WHERE a.attnum > 0 AND NOT a.attisdropped AND has_column_privilege(r.oid, a.attnum, 'SELECT')
      ORDER BY r.oid, a.attnum`),
    primaryKeys: keys
      .filter((key) => key[5] === null)
      .map(([schema = null, table = null, , column = null]) => [schema, table, column]),
    foreignKeys: keys.filter((key) => key[5] !== null),
  });
}

export const postgresql: Engine<ServerTarget> = {
  connect: (target) => connectPostgres(target, SETTINGS),
  readSchema,
  async sample({ rows }, { columns, table }, size) {
    if (rows === null) return undefined;
    const percent = Math.min(100, (100 * size) / rows);
    return {
      rows,
      sql: `SELECT ${columns} FROM ${table} TABLESAMPLE SYSTEM (${percent}) REPEATABLE (1) LIMIT ${size * 2}`,
    };
  },
};
