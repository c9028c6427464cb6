import type { DecimalMark } from '../../../shared/files.ts';
import { plainSpelling } from './markers.ts';

/** A cell's value in plain digits, under each decimal mark with which it can be read. */
export interface NumberReading extends Partial<Record<DecimalMark, string>> {
  /** An ISO code, or the sign where that does not tell the currency. */
  currency?: string;
  /** `%` or a unit of measure. A percentage is read as its fraction. */
  unit?: string;
}

const CURRENCY_CODES = new Set(Intl.supportedValuesOf('currency'));
const CURRENCY_SIGNS = new Map(
  `£ GBP, € EUR, ₹ INR, ₩ KRW, ₽ RUB, ₺ TRY, ₦ NGN, ₱ PHP, zł PLN, Kč CZK, Ft HUF, Rp IDR, 円 JPY, 元 CNY, US$ USD, C$ CAD,
   CA$ CAD, A$ AUD, AU$ AUD, NZ$ NZD, HK$ HKD, S$ SGD, R$ BRL, kr kr, kr. kr, Rs Rs, Rs. Rs`
    .split(/,\s+/)
    .map((pair) => pair.split(' ') as [string, string]),
);
const UNIT = /^(%|kg|g|mg|lbs?|oz|km|m|cm|mm|ml|l|h|hrs?|min|ms|s|pcs|kwh)$/i;
const PARTS = /^([^\d.,]*|Rs\. ?|kr\. ?)([\d.,][\d.,' ’]*?)(?:e([+-]?\d{1,3}))?( ?[^\d.,' ’][^\d,]*)?$/i;
const DIGITS: Record<DecimalMark, RegExp> = {
  point: /^(\d*|[1-9]\d{0,2}([,' ’])\d{3}(?:\2\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(?<fraction>\d*))?$/,
  comma: /^(\d*|[1-9]\d{0,2}([.' ’])\d{3}(?:\2\d{3})*)(?:,(?<fraction>\d+))?$/,
};

export const isCurrencyCode = (text: string): boolean => CURRENCY_CODES.has(text);

export function currencyOf(mark: string): string | undefined {
  return CURRENCY_SIGNS.get(mark) ?? (isCurrencyCode(mark) || /^\p{Sc}$/u.test(mark) ? mark : undefined);
}

/** The currency of a header such as Amount (£) or Total in EUR. */
export function currencyInHeader(name: string): string | undefined {
  const [, bracketed, last] = /[([](?:in )?(\S+)[)\]]$|[ _](\p{Sc}|USD|EUR|GBP|CAD|AUD|CHF|JPY)$/u.exec(name) ?? [];
  // ALL and TOP are currency codes too.
  return /^(ALL|TOP|CUP|PEN)$/.test(bracketed ?? '') ? undefined : currencyOf(bracketed ?? last ?? '');
}

/** Moves the decimal point in the digits themselves, so that nothing is rounded. */
function plainDigits(body: string, mark: DecimalMark, exponent: number, negative: boolean): string | undefined {
  const match = DIGITS[mark].exec(body);
  if (!match) return undefined;
  const whole = match[1]?.replace(/\D/g, '') ?? '';
  const point = whole.length + exponent;
  const digits = ('0'.repeat(Math.max(0, -point)) + whole + (match.groups?.fraction ?? '')).padEnd(point, '0');
  const fraction = digits.slice(Math.max(0, point));
  const integer = digits.slice(0, Math.max(0, point)).replace(/^0+/, '') || '0';
  return (negative && /[1-9]/.test(digits) ? '-' : '') + integer + (fraction && `.${fraction}`);
}

export function readNumber(text: string): NumberReading | undefined {
  const [, before = '', digits = '', exponent = 0, after = ''] = PARTS.exec(plainSpelling(text)) ?? [];
  if (!/\d/.test(digits)) return undefined;
  const around = `${before}#${after}`.replace(/\s/g, '').replace(/[−–]/g, '-');
  const bracketed = /\(.*#.*\)/.test(around);
  const unbracketed = bracketed ? around.replace('(', '').replace(')', '') : around;
  const sign = /[-+]|(?<![A-Z])[CD]R$/i.exec(unbracketed)?.[0] ?? '';
  const [prefix = '', suffix = '', extra] = unbracketed.replace(sign, '').split('#');
  // EUR-100 is a code, not minus a hundred euros.
  const isCode = /^[A-Z]+-$/.test(before) && !/\.\d\d$/.test(digits);
  if (extra !== undefined || (bracketed && sign) || isCode || after.trim() === '+') return undefined;

  const unit = !prefix && UNIT.test(suffix) ? suffix : undefined;
  const currencies = unit ? [] : [prefix, suffix].filter(Boolean).map(currencyOf);
  if (currencies.includes(undefined)) return undefined;
  const negative = bracketed || /^(-|DR)$/i.test(sign);
  const shift = Number(exponent) - (unit === '%' ? 2 : 0);
  const point = plainDigits(digits.trim(), 'point', shift, negative);
  // Programs write 1.234E+3, and never with a point between thousands.
  const comma = exponent && point ? undefined : plainDigits(digits.trim(), 'comma', shift, negative);
  return (point ?? comma) ? { point, comma, unit, currency: currencies.at(-1) } : undefined;
}
