import pluralize from 'pluralize';
import type { Parameter } from '../../../shared/tools.ts';
import type { ColumnValues } from '../../sources/source.ts';
import { quoteName, quotePath, quoteText } from '../../sql/quote.ts';
import type { Context } from '../context.ts';
import { keyOf } from './words.ts';

const LOOKUP_DEADLINE_MS = 3000;
const indexes = new WeakMap<ColumnValues, Map<string, string[]>>();

/** Finds the profiled values of a parameter's column that a key spells, also in the plural. */
export async function profiledValues({ column }: Parameter, { source }: Context): Promise<(key: string) => string[]> {
  const known = (await source.values()).find((one) => one.table === column?.table && one.column === column.name);
  if (known && !indexes.has(known)) indexes.set(known, Map.groupBy(known.values, keyOf));
  const index = known && indexes.get(known);
  return (key) => index?.get(key) ?? index?.get(pluralize.singular(key)) ?? [];
}

/** A LIKE operand in which the text stands for itself. */
export function likeOperand(text: string, [before, after]: [string, string], { source }: Context): string {
  const escaped = text.replace(/[%_![\\]/g, (sign) =>
    /[%_!]/.test(sign) || source.info.dialect === 'tsql' ? `!${sign}` : sign,
  );
  const operand = quoteText(before + escaped + after, source.info.dialect);
  return /[%_![\\]/.test(text) ? `${operand} ESCAPE '!'` : operand;
}

/** How the column spells what the user typed, or undefined where it has no such value, or several. */
export async function storedValue(
  parameter: Parameter,
  typed: string,
  around: [string, string],
  context: Context,
): Promise<string | undefined> {
  const { source, signal } = context;
  const isPart = around.some(Boolean);
  let spellings = isPart ? [] : (await profiledValues(parameter, context))(keyOf(typed));
  const table =
    spellings.length > 0
      ? undefined
      : (await source.catalog()).tables.find(({ name }) => name === parameter.column?.table);
  if (table && parameter.column) {
    const { dialect } = source.info;
    const column = quoteName(parameter.column.name, dialect);
    const text = dialect === 'postgresql' || dialect === 'duckdb' ? `CAST(${column} AS TEXT)` : column;
    const tests = [...new Set([typed, pluralize.singular(typed)])].flatMap((form) => [
      `${text} LIKE ${likeOperand(form, around, context)}`,
      `LOWER(${text}) LIKE ${likeOperand(form.toLowerCase(), around, context)}`,
    ]);
    const sql = `SELECT DISTINCT ${text} FROM ${quotePath(table.path, dialect)} WHERE ${tests.join(' OR ')}`;
    spellings = (await source.probe(sql, { signal, deadlineMs: LOOKUP_DEADLINE_MS })).map(([value]) => String(value));
  }
  if (isPart) {
    const within = (value: string, form: string) => {
      const at = value.toLowerCase().indexOf(form.toLowerCase());
      return at < 0 ? [] : [value.slice(at, at + form.length)];
    };
    return spellings.flatMap((value) => within(value, typed))[0];
  }
  return spellings.includes(typed) ? typed : spellings.length === 1 ? spellings[0] : undefined;
}
