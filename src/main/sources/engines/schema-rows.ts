import type { Join, Table } from '../../../shared/catalog.ts';
import type { Cell, CellType } from '../../../shared/cells.ts';
import { hasSensitiveName } from '../catalog/sensitive.ts';
import { cellTypeOf } from './cells.ts';
import type { Schema } from './engine.ts';

/** What an engine's catalog queries return. Columns, and the parts of each key, come in their order. */
export interface SchemaRows {
  defaultSchema: Cell | undefined;
  /** Schema, table, whether it is a view, estimated rows, comment. */
  tables: Cell[][];
  /** Schema, table, column, type, comment. */
  columns: Cell[][];
  /** Schema, table, column. */
  primaryKeys: Cell[][];
  /** Schema, table, the key's name, column; then the schema, table and column referred to. */
  foreignKeys: Cell[][];
}

const commented = (comment: Cell | undefined) => (comment ? { comment: String(comment) } : {});
const keyOf = (...names: (Cell | undefined)[]) => JSON.stringify(names);

export function schemaFromRows(rows: SchemaRows, typeOf: (nativeType: string) => CellType = cellTypeOf): Schema {
  const tables = new Map<string, Table>();
  for (const [schema, name, isView, count, comment] of rows.tables) {
    const path = (schema === rows.defaultSchema ? [name] : [schema, name]).map(String);
    tables.set(keyOf(schema, name), {
      name: path.join('.'),
      path,
      kind: isView ? 'view' : 'table',
      rows: count == null || Number(count) < 0 ? null : Math.round(Number(count)),
      primaryKey: [],
      columns: [],
      ...commented(comment),
    });
  }
  for (const [schema, table, name, type, comment] of rows.columns) {
    const cellType = typeOf(String(type));
    tables.get(keyOf(schema, table))?.columns.push({
      name: String(name),
      type: cellType,
      nativeType: String(type),
      // A cash-up's `credit_card` is a sum of money.
      sensitive:
        cellType !== 'float' && !/money|, ?[1-9]/i.test(String(type)) && hasSensitiveName(String(table), String(name)),
      ...commented(comment),
    });
  }
  for (const [schema, table, column] of rows.primaryKeys) {
    tables.get(keyOf(schema, table))?.primaryKey.push(String(column));
  }

  const joins = new Map<string, Join>();
  for (const [schema, table, name, column, toSchema, toTable, toColumn] of rows.foreignKeys) {
    const [from, to] = [tables.get(keyOf(schema, table)), tables.get(keyOf(toSchema, toTable))];
    if (!from || !to) continue;
    const key = keyOf(schema, table, name);
    const join = joins.get(key) ?? {
      from: { table: from.name, columns: [] },
      to: { table: to.name, columns: [] },
      inferred: false,
    };
    join.from.columns.push(String(column));
    join.to.columns.push(String(toColumn));
    joins.set(key, join);
  }
  return {
    tables: [...tables.values()].filter((table) => table.columns.length > 0),
    joins: [...new Map([...joins.values()].map((join) => [JSON.stringify(join), join])).values()],
  };
}
