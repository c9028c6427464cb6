import type { Join, Table } from '../../../../shared/catalog.ts';
import type { Cell, CellType } from '../../../../shared/cells.ts';
import { errorInfo } from '../../../../shared/errors.ts';
import { quoteText } from '../../../sql/quote.ts';
import { cellTypeOf } from '../cells.ts';
import type { Query, Schema } from '../engine.ts';
import { schemaFromRows } from '../schema-rows.ts';

const TABLES = `
  SELECT 'main', name, type = 'view', NULL, NULL, sql LIKE 'CREATE VIRTUAL%' FROM sqlite_schema
  WHERE type IN ('table', 'view') AND substr(name, 1, 7) <> 'sqlite_' ORDER BY rowid`;
const SHADOW_SUFFIX = /_(?:data|idx|content|docsize|config|segments|segdir|stat|node|parent|rowid)$/;

const columnsOf = (tables: string) => `
  SELECT 'main', t.name, c.name, c.type, NULL, c.pk FROM (${tables}) AS t, pragma_table_xinfo(t.name) AS c
  WHERE c.hidden <> 1`;
const PLAIN_TABLES = `SELECT name FROM sqlite_schema WHERE type = 'table' AND sql NOT LIKE 'CREATE VIRTUAL%'`;
const FOREIGN_KEYS = `
  SELECT t.name, k.id, k."from", k."table", k."to" FROM (${PLAIN_TABLES}) AS t, pragma_foreign_key_list(t.name) AS k
  ORDER BY t.name, k.id DESC, k.seq`;

const named = <Item extends { name: string }>(items: Item[], name: Cell | undefined) =>
  items.find((item) => item.name.toLowerCase() === String(name).toLowerCase());

const typeOf = (declared: string): CellType => (/int/i.test(declared) ? 'integer' : cellTypeOf(declared));

/** SQLite accepts a key that names what does not exist, or names it in another case. */
function resolveKeys(rows: Cell[][], tables: Table[]): Join[] {
  const byName = new Map(tables.map((table) => [table.name.toLowerCase(), table]));
  const keys = Map.groupBy(rows, ([table, id]) => `${id} ${table}`);
  const joins = [...keys.values()].flatMap((parts) => {
    const [from, to] = [0, 3].map((index) => byName.get(String(parts[0]?.[index]).toLowerCase()));
    if (!from || !to) return [];
    const fromColumns = parts.flatMap((part) => named(from.columns, part[2])?.name ?? []);
    const written = parts.flatMap((part) => named(to.columns, part[4])?.name ?? []);
    const toColumns = written.length === parts.length ? written : to.primaryKey;
    if (toColumns.length !== parts.length || fromColumns.length !== parts.length) return [];
    return {
      from: { table: from.name, columns: fromColumns },
      to: { table: to.name, columns: toColumns },
      inferred: false,
    };
  });
  return [...new Map(joins.map((join) => [JSON.stringify(join), join])).values()];
}

export async function readSchema(query: Query): Promise<Schema> {
  const listed = await query(TABLES);
  const virtual = new Set(listed.filter((row) => row[5]).map((row) => String(row[1])));
  const isShadow = (name: string) => SHADOW_SUFFIX.test(name) && virtual.has(name.replace(SHADOW_SUFFIX, ''));
  const columns = await query(columnsOf(PLAIN_TABLES));
  // One at a time, because a view may be broken, and a virtual table may need a module that is not here.
  for (const [, name] of listed.filter((row) => row[2] || row[5])) {
    try {
      columns.push(...(await query(columnsOf(`SELECT ${quoteText(String(name), 'sqlite')} AS name`))));
    } catch (error) {
      if (errorInfo(error).code !== 'query-failed') throw error;
    }
  }
  const { tables } = schemaFromRows(
    {
      defaultSchema: 'main',
      tables: listed.filter((row) => !isShadow(String(row[1]))),
      columns,
      primaryKeys: columns.filter((row) => row[5]).toSorted((a, b) => Number(a[5]) - Number(b[5])),
      foreignKeys: [],
    },
    typeOf,
  );
  return { tables, joins: resolveKeys(await query(FOREIGN_KEYS), tables) };
}
