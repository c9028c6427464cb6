import type { Cell, CellType, ResultColumn } from '../../../../shared/cells.ts';
import { cellTypeOf, singleFloatCell, toCell } from '../cells.ts';
import { nameText } from './reader.ts';

/** The drivers would round these to a double or a millisecond, or drop their offset, so the server sends them as text. */
const AS_TEXT = /^(?:decimal|numeric|date|time|datetime2|datetimeoffset)\b/;

export const sqlServerType = (name: string): CellType =>
  name === 'bit' ? 'boolean' : name === 'timestamp' ? 'binary' : cellTypeOf(name);

export type Described = ResultColumn & { nativeType: string };

export const described = (name: string, nativeType: string): Described => ({
  name,
  nativeType,
  type: sqlServerType(nativeType),
});

/** Its rows are a column's name and type. There is an error number instead where the server cannot tell. */
export const describing = (sql: string): string => `
  SELECT name, system_type_name, error_number FROM sys.dm_exec_describe_first_result_set(${nameText(sql)}, NULL, 0)
  ORDER BY column_ordinal`;

/** The batch that runs `sql` with exact values, and its columns. Without a description, it is run as it stands. */
export function exactBatch(sql: string, description: Cell[][]): { batch: string; columns?: Described[] } {
  const run = `EXEC sys.sp_executesql ${nameText(sql)}`;
  if (description.length === 0 || description.some(([, type, error]) => error !== null || type === null))
    return { batch: run };
  const types = description.map(([, type]) => String(type));
  const columns = description.map(([name, type]) => described(String(name ?? ''), String(type)));
  if (!types.some((type) => AS_TEXT.test(type))) return { batch: run, columns };
  const shape = types.map((type, index) => `c${index} ${AS_TEXT.test(type) ? 'varchar(50)' : type}`);
  return { batch: `${run} WITH RESULT SETS ((${shape.join(', ')}))`, columns };
}

export function cellOf(value: unknown, { type, nativeType }: Described): Cell {
  // What is left as a Date has no time zone, and the driver read it as UTC.
  if (value instanceof Date)
    return value
      .toISOString()
      .replace('T', ' ')
      .replace(/(?:\.000)?Z$/, '');
  if (nativeType === 'real' && typeof value === 'number') return singleFloatCell(value);
  if (typeof value === 'object' && value && !(value instanceof Uint8Array)) return JSON.stringify(value);
  return toCell(value, type);
}
