import type { Answer } from './answer.ts';
import type { Cell } from './cells.ts';

export type ColumnInfo = Answer['columnInfo'][number];

export const isNumeric = ({ type }: Pick<ColumnInfo, 'type'>) =>
  type === 'integer' || type === 'decimal' || type === 'float';

const formats = new Map<string, Intl.NumberFormat>();

/** Making a format costs a hundred times more than using one. */
function numberFormat(locale: string | undefined, options: Intl.NumberFormatOptions): Intl.NumberFormat {
  const key = JSON.stringify([locale, options]);
  if (!formats.has(key)) formats.set(key, new Intl.NumberFormat(locale, options));
  return formats.get(key)!;
}

function optionsFor(size: number, format: ColumnInfo['format'], currency: string | null): Intl.NumberFormatOptions {
  // Two decimal places would show a small figure as zero.
  const small = size > 0 && size < 0.01 ? { maximumSignificantDigits: 3 } : undefined;
  if (format === 'percent') return { style: 'unit', unit: 'percent', maximumFractionDigits: 2, ...small };
  if (format !== 'money') return { maximumFractionDigits: size < 1 ? 4 : 2, ...small };
  return currency
    ? { style: 'currency', currency, ...small }
    : { minimumFractionDigits: 2, maximumFractionDigits: 2, ...small };
}

/** A cell as a person reads it. A `percent` column holds figures out of 100. */
export function formatCell(
  cell: Cell,
  column: Pick<ColumnInfo, 'format'>,
  currency: string | null,
  locale?: string,
): string {
  if (cell === null) return 'NULL';
  const isFigure = typeof cell === 'number' || (typeof cell === 'string' && /^-?\d+(\.\d+)?$/.test(cell));
  if (column.format === 'plain' || !isFigure) return String(cell);
  // Intl reads a string of digits exactly, however long it is.
  return numberFormat(locale, optionsFor(Math.abs(Number(cell)), column.format, currency)).format(cell as number);
}
