import type { Cell, CellType } from '../../../shared/cells.ts';

const EXACT_DIGITS = 15;

export function integerCell(value: bigint | string): Cell {
  const number = Number(value);
  return Number.isSafeInteger(number) ? number : String(value);
}

/** A number where printing it gives the same value back, without an exponent; otherwise its digits. */
export function decimalCell(text: string): Cell {
  const number = Number(text);
  if (!Number.isFinite(number)) return text;
  const digits = text.includes('.') ? text.replace(/0+$/, '') : text;
  const exact = digits.replace(/\D/g, '').replace(/^0+/, '').length <= EXACT_DIGITS;
  return exact && (number === 0 || Math.abs(number) >= 1e-6) ? number : text;
}

/** JSON has no infinity and no NaN. */
export function floatCell(value: number): Cell {
  return Number.isFinite(value) ? value : String(value);
}

export function binaryCell(bytes: Uint8Array): Cell {
  return `0x${Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('hex')}`;
}

const TYPE_NAMES: [CellType, RegExp][] = [
  ['text', /\[\d*\]$|^(?:array|map|row|struct|union|enum|set)\b/],
  ['boolean', /^(?:bool|boolean)$/],
  [
    'integer',
    /^(?:unsigned )?u?(?:tiny|small|medium|big ?|huge)?(?:int|integer|serial)\d*\b|^(?:year|bignum|varint)\b/,
  ],
  ['decimal', /^(?:dec|decimal|numeric|number|(?:small)?money|currency)\b/],
  ['float', /^(?:real|double|float\d*)\b/],
  ['timestamp', /^(?:timestamp|(?:small)?datetime)/],
  ['date', /^date$/],
  ['binary', /blob|binary|^(?:bytea|image|varbyte|rowversion)\b/],
];

/** The cell type for the usual SQL type names. Whatever else an engine has is read as text. */
export function cellTypeOf(nativeType: string): CellType {
  const name = nativeType.toLowerCase();
  return TYPE_NAMES.find(([, pattern]) => pattern.test(name))?.[0] ?? 'text';
}
