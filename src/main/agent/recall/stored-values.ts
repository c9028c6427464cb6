import type { Parameter } from '../../../shared/tools.ts';
import type { ColumnValues } from '../../sources/source.ts';
import { findTable, perObject } from '../../sql/fields.ts';
import { quoteName, quotePath, quoteText } from '../../sql/quote.ts';
import { singular } from '../../sql/words.ts';
import type { Context } from '../context.ts';
import { keyOf } from './words.ts';

const LOOKUP_DEADLINE_MS = 3000;
/** Long enough for a small source that has only just been opened. */
export const PROFILE_WAIT_MS = 1000;
/** Stricter than free SQL's index of values, to which "A-" and "A+" are the same. */
const indexOf = perObject(({ values }: ColumnValues) => Map.groupBy(values, keyOf));

/** Finds the profiled values of a parameter's column that a key spells, also in the plural. */
export async function profiledValues({ column }: Parameter, { source }: Context): Promise<(key: string) => string[]> {
  const known = (await source.values()).find((one) => one.table === column?.table && one.column === column.name);
  const index = known && indexOf(known);
  return (key) => index?.get(key) ?? index?.get(singular(key)) ?? [];
}

/** A LIKE operand in which the text stands for itself. */
export function likeOperand(text: string, [before, after]: [string, string], { source }: Context): string {
  const escaped = text.replace(/[%_![\\]/g, (sign) =>
    /[%_!]/.test(sign) || source.info.dialect === 'tsql' ? `!${sign}` : sign,
  );
  const operand = quoteText(before + escaped + after, source.info.dialect);
  return /[%_![\\]/.test(text) ? `${operand} ESCAPE '!'` : operand;
}

/** The values of the column that are the text in any case, or that hold it where `around` has wildcards. */
async function lookUp(
  { column }: Parameter,
  typed: string,
  around: [string, string],
  context: Context,
): Promise<string[]> {
  const { source, signal } = context;
  const catalog = await source.catalog();
  const { dialect } = catalog;
  const table = column && findTable(catalog, column.table);
  if (!table) return [];
  const name = quoteName(column.name, dialect);
  // Their enums cannot be compared with LIKE.
  const text = dialect === 'postgresql' || dialect === 'duckdb' ? `CAST(${name} AS TEXT)` : name;
  const tests = [...new Set([typed, singular(typed)])].flatMap((form) => [
    `${text} LIKE ${likeOperand(form, around, context)}`,
    `LOWER(${text}) LIKE ${likeOperand(form.toLowerCase(), around, context)}`,
  ]);
  const sql = `SELECT DISTINCT ${text} FROM ${quotePath(table.path, dialect)} WHERE ${tests.join(' OR ')}`;
  return (await source.probe(sql, { signal, deadlineMs: LOOKUP_DEADLINE_MS })).map(([value]) => String(value));
}

/** How the column spells what the user typed, or undefined where it has no such value, or several. */
export async function storedValue(
  parameter: Parameter,
  typed: string,
  around: [string, string],
  context: Context,
): Promise<string | undefined> {
  if (around.some(Boolean)) {
    const inAnyCase = new RegExp(RegExp.escape(typed), 'iu');
    const parts = (await lookUp(parameter, typed, around, context)).flatMap((value) => inAnyCase.exec(value) ?? []);
    return parts.includes(typed) ? typed : parts[0];
  }
  const profiled = async () => (await profiledValues(parameter, context))(keyOf(typed));
  let spellings = await profiled();
  if (spellings.length === 0) spellings = await lookUp(parameter, typed, around, context);
  if (spellings.length === 0) spellings = await context.source.catalog(PROFILE_WAIT_MS).then(profiled);
  return spellings.includes(typed) ? typed : spellings.length === 1 ? spellings[0] : undefined;
}
