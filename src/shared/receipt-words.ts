import type { Cell } from './cells.ts';
import type { ReceiptTable, SetAside, TableChange } from './files.ts';

export const countOf = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** Digits too many for a double come as text, which Intl formats without rounding. */
export function figureText(value: Cell, currency?: string | null): string {
  const figure = value as number | `${number}`;
  const minimumFractionDigits = currency || `${figure}`.includes('.') ? 2 : 0;
  const digits = new Intl.NumberFormat('en', { minimumFractionDigits, maximumFractionDigits: 4 }).format(figure);
  return currency ? `${digits} ${currency}` : digits;
}

export function changeText({ table, added, changed, removed, unchanged, newColumns }: TableChange): string {
  const parts = [
    `${countOf(added, 'row')} added to ${table}`,
    changed > 0 && `${countOf(changed, 'changed row')} in place of ${removed.toLocaleString('en')}`,
    unchanged > 0 && `${unchanged.toLocaleString('en')} already there`,
    newColumns.length > 0 && `new columns ${newColumns.join(', ')}`,
  ];
  return `${parts.filter(Boolean).join('; ')}.`;
}

export const changedCellText = ({ key, column, from, to }: TableChange['examples'][number]): string =>
  `${key}: ${column} ${from ?? '(empty)'} → ${to ?? '(empty)'}`;

export function misfitText({ column, count, examples, keptIn }: ReceiptTable['misfits'][number]): string {
  const cells = examples.map((text) => `“${text}”`).join(', ');
  return `Totals of ${column} leave out ${countOf(count, 'cell')} that did not fit: ${cells}. See the column ${keptIn}.`;
}

export const setAsideText = ({ origin, rows, reason }: SetAside): string =>
  `Set aside ${countOf(rows, 'row')} of ${origin}. ${reason}.`;
