import { writeGrid } from '../read/grid.ts';
import { MISSING_IN_TEXT } from '../values/markers.ts';
import { literal, type Workbench } from '../workbench.ts';
import type { Conversion, TextColumn } from './column.ts';

/** Up to this many odd cells are spelt out in the query; more are looked up in a table. */
const MAX_INLINE = 50;

export interface ColumnSql {
  value: string;
  /** The cell as written, where it does not fit. */
  misfit: string;
  currency: string;
  join?: string;
}

const MISSING = `(${MISSING_IN_TEXT.map(literal)})`;

/** Whether the cell may have something to trim, compose or unwrap. These tests take half the time of one pattern. */
function mayBeUntidy(cell: string): string {
  const ends = [32, 9, 10, 13, 0].map((code) => `suffix(${cell}, chr(${code}))`).join(' OR ');
  return `(strlen(${cell}) <> length(${cell}) OR ${cell} < '!' OR prefix(${cell}, chr(39)) OR prefix(${cell}, '=') OR ${ends})`;
}

/** Trimmed, in composed Unicode with plain spaces, and without the marks that make a spreadsheet keep it as text. */
function tidied(cell: string): string {
  const trimmed = `regexp_replace(replace(nfc_normalize(${cell}), chr(160), ' '), '^\\s+|[\\s\\x00]+$', '', 'g')`;
  const unwrapped = `regexp_replace(${trimmed}, '^''(\\d+|[=+@-].*)$|^="([^"]*)"$', '\\1\\2', 's')`;
  return `CASE WHEN ${mayBeUntidy(cell)} THEN ${unwrapped} ELSE ${cell} END`;
}

/** SQL for a column that stays text. Most need no work, and finding that out costs less than the work would. */
export async function textSql({ bench, tally, cell }: TextColumn): Promise<string> {
  const untidy = await bench.count(
    `(FROM ${tally} WHERE ${mayBeUntidy(cell)} OR (strlen(${cell}) <= 4 AND ${cell} IN ${MISSING}) LIMIT 1)`,
  );
  return untidy ? `CASE WHEN ${tidied(cell)} NOT IN ${MISSING} THEN ${tidied(cell)} END` : cell;
}

export async function conversionSql(bench: Workbench, cell: string, conversion: Conversion): Promise<ColumnSql> {
  const { translations, plain, type, finish = (value: string) => value } = conversion;
  const fields = translations.map(({ text, value, misfit, currency }) => [
    text,
    value ?? null,
    misfit ? text.trim() : null,
    currency ?? null,
  ]);
  const cast = (text: string) => `TRY_CAST(${text} AS ${type})`;

  if (translations.length > MAX_INLINE || translations.some(({ text }) => text.includes('\0'))) {
    const { table } = await writeGrid(bench, 'A lookup', [['', '', '', '-'], ...fields]);
    return {
      value: finish(`CASE WHEN ${table}.c0 IS NULL THEN ${cast(plain)} ELSE ${cast(`${table}.c1`)} END`),
      misfit: `${table}.c2`,
      currency: `${table}.c3`,
      join: `LEFT JOIN ${table} ON ${table}.c0 = ${cell}`,
    };
  }
  const choose = (field: number, wrap: (text: string) => string, otherwise: string) => {
    const cases = fields.map(
      (row) => `WHEN ${literal(row[0] ?? '')} THEN ${wrap(row[field] ? literal(row[field]) : 'NULL')}`,
    );
    return cases.length > 0 ? `CASE ${cell} ${cases.join(' ')} ELSE ${wrap(otherwise)} END` : wrap(otherwise);
  };
  return {
    value: finish(choose(1, cast, plain)),
    misfit: choose(2, String, 'NULL'),
    currency: choose(3, String, 'NULL'),
  };
}
