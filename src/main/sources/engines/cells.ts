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

/** The shortest decimal that is the same single-precision number: 0.1, not 0.10000000149. */
export function singleFloatCell(value: number): Cell {
  const candidates = [6, 7, 8, 9].map((digits) => Number(value.toPrecision(digits)));
  return floatCell(candidates.find((candidate) => Math.fround(candidate) === Math.fround(value)) ?? value);
}

/** A value as a driver gives it, where numbers may come as text, read by its column's type. */
export function toCell(value: unknown, type: CellType): Cell {
  if (value == null) return null;
  if (value instanceof Uint8Array) return binaryCell(value);
  if (type === 'integer') return typeof value === 'number' ? value : integerCell(value as bigint | string);
  if (type === 'decimal') return decimalCell(String(value));
  if (type === 'float') return floatCell(Number(value));
  return typeof value === 'boolean' ? value : String(value);
}
