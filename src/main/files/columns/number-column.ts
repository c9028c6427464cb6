import type { DecimalMark } from '../../../shared/files.ts';
import { namesBalance, namesIdentifier, namesMoney, namesPrice, namesQuantity } from '../meaning/names.ts';
import { isMissing, plainSpelling } from '../values/markers.ts';
import { currencyInHeader, readNumber, type NumberReading } from '../values/numbers.ts';
import { occurrences, oddCells, type Conversion, type OddCell, type Survey, type TextColumn } from './column.ts';

const ANY_PLAIN = String.raw`-?(0|[1-9]\d*)(\.\d+)?`;
/** Without 1.234, which may mean over a thousand. */
const CERTAIN_PLAIN = String.raw`-?(0(\.\d+)?|[1-9]\d{0,2}(\.(\d\d?|\d{4,}))?|[1-9]\d{3,}(\.\d+)?)`;
/** More decimals than this come from binary arithmetic or from measuring. */
const MAX_EXACT_SCALE = 6;
const LONG_ID_DIGITS = 12;

interface Plain {
  count: number;
  fractions: number;
  digits: number;
  scale: number;
}

type ReadCell = OddCell & { reading?: NumberReading };

/** Where the sample has one spelling throughout, such as $1,234.50, DuckDB strips it and only other cells come to be read one by one. */
function strippedCell({ cell, sample }: TextColumn): { text: string; test: string } | undefined {
  const spelling = /^-?([$£€]?)\d{1,3}(,\d{3})*\.\d\d$/;
  const sign = spelling.exec(sample[0] ?? '')?.[1];
  if (
    sign === undefined ||
    !sample.some((text) => /[$£€,]/.test(text)) ||
    !sample.every((text) => spelling.exec(text)?.[1] === sign)
  )
    return undefined;
  return {
    text: `replace(replace(${cell}, ',', ''), '${sign}', '')`,
    test: String.raw`-?${sign && `[${sign}]`}(0|[1-9]\d{0,2}(,\d{3})*)\.\d\d`,
  };
}

async function readCells(
  column: TextColumn,
  pattern: string,
  text = column.cell,
): Promise<{ plain: Plain; odd: ReadCell[] }> {
  const { bench, tally, cell } = column;
  const isPlain = `regexp_full_match(${cell}, '${pattern}')`;
  const [count = 0, fractions = 0, digits = 0, scale = 0, filled] = await bench.numbers(
    `SELECT sum(often), sum(often) FILTER (point > 0), max(coalesce(point - 1, size)), max(size - point), (SELECT sum(often) FROM ${tally})
     FROM (SELECT often, strlen(${text}) AS size, nullif(instr(${text}, '.'), 0) AS point FROM ${tally} WHERE ${isPlain})`,
  );
  const odd = filled === count ? [] : await oddCells(column, isPlain);
  return {
    plain: { count, fractions, digits, scale },
    odd: odd.map((one) => ({ ...one, reading: readNumber(one.text) })),
  };
}

function numberType(digits: number, scale: number, isMoney: boolean): string {
  if (digits > 28 || (scale > MAX_EXACT_SCALE && !isMoney)) return 'DOUBLE';
  if (scale === 0 && digits <= 18) return 'BIGINT';
  // A narrow decimal overflows when it is multiplied by another.
  return `DECIMAL(${digits + 2 * scale <= 14 ? 18 : 38},${Math.min(scale, 10)})`;
}

function commonest<Value>(cells: ReadCell[], valueOf: (reading: NumberReading) => Value): [Value | undefined, number] {
  const groups = Map.groupBy(cells, ({ reading }) => reading && valueOf(reading));
  const counted = [...groups].flatMap(([value, group]) =>
    value ? [[value, occurrences(group)] as [Value, number]] : [],
  );
  return counted.sort((a, b) => b[1] - a[1])[0] ?? [undefined, 0];
}

/** Undefined where the digits turn out to be codes, unless the user asked for numbers. */
export async function surveyNumbers(column: TextColumn, forced: boolean): Promise<Survey | undefined> {
  const { name, separator, sample } = column;
  const stripped = strippedCell(column);
  let { plain, odd } = await readCells(
    column,
    stripped?.test ?? (separator ? CERTAIN_PLAIN : ANY_PLAIN),
    stripped?.text,
  );
  const [unit, withUnit] = commonest(odd, (reading) => reading.unit);
  const isPercent = unit === '%' && withUnit * 2 >= plain.count;
  // Beside 30%, a bare 30 or 0.3 in a text file could be either.
  if (isPercent && separator && plain.count > 0) ({ plain, odd } = await readCells(column, '0'));

  const plainCurrency = stripped && readNumber(sample[0] ?? '')?.currency;
  const currency = plainCurrency ?? commonest(odd, (reading) => reading.currency)[0] ?? currencyInHeader(name);
  const isMoney =
    Boolean(currency) || (!namesIdentifier(name) && [namesMoney, namesPrice, namesBalance].some((test) => test(name)));
  const measures = !namesIdentifier(name) && (isMoney || namesQuantity(name));
  const spelledAsCode = odd.some(
    ({ text }) => /^(0\d+|\+\d{7}[\d ]*)$/.test(plainSpelling(text)) || (namesIdentifier(name) && /\de/i.test(text)),
  );
  const idDigits = namesIdentifier(name) ? LONG_ID_DIGITS : 16;
  const longWholes =
    plain.fractions === 0 &&
    (plain.digits >= idDigits ||
      odd.some(({ text }) => (/^\d+$/.exec(plainSpelling(text))?.[0].length ?? 0) >= idDigits));
  if (!forced && !measures && (spelledAsCode || longWholes)) return undefined;

  const only = (mark: DecimalMark, other: DecimalMark) =>
    occurrences(odd.filter(({ reading }) => reading?.[mark] && !reading[other]));
  const commas = only('comma', 'point');
  // In a workbook, real numbers say nothing of how the text beside them was typed.
  const points = only('point', 'comma') + (separator || commas === 0 ? plain.fractions : 0);
  const own = points + commas === 0 ? undefined : commas > points ? 'comma' : 'point';
  const twoWays = odd.filter(({ reading }) => reading?.point && reading.comma && reading.point !== reading.comma);

  /** Programs that separate fields with commas write points; and 1,234 beside 567, or after $ or £, is over a thousand. */
  function likelyMark(): DecimalMark | undefined {
    if (currency === '$' || currency === 'GBP') return 'point';
    const grouped = twoWays.some(({ text }) => text.includes(','));
    return separator === ',' && (!grouped || (plain.count > 0 && plain.digits <= 4)) ? 'point' : undefined;
  }

  const allWhole =
    !isMoney &&
    plain.scale > 0 &&
    sample.every((text) => !/[.,]\d*[1-9]/.test(text)) &&
    (await column.bench.count(`${column.tally} WHERE regexp_matches(${column.cell}, '[.,]\\d*[1-9]')`)) === 0;

  function convert(mark: DecimalMark | undefined): Conversion {
    let { digits, scale } = plain;
    let [fitting, misfits] = [plain.count, 0];
    const translations = odd.map(({ text, count, reading }) => {
      const bareInPercent = isPercent && separator && !reading?.unit && Number(reading?.point) !== 0;
      const otherUnit = reading?.unit && (reading.unit !== unit || (unit === '%' && !isPercent && separator));
      const value = bareInPercent || otherUnit ? undefined : reading?.[mark ?? 'point'];
      if (value === undefined) {
        if (!isMissing(text)) misfits += count;
        return { text, misfit: !isMissing(text) };
      }
      const [whole = '', fraction = ''] = value.split('.');
      fitting += count;
      digits = Math.max(digits, whole.length);
      scale = Math.max(scale, fraction.replace(/(?<=..)0+$/, '').length);
      return { text, value, currency: reading?.currency };
    });
    return {
      type: numberType(digits, allWhole && !isPercent ? 0 : scale, isMoney),
      plain: stripped?.text ?? column.cell,
      translations,
      misfits,
      fit: fitting / (fitting + misfits),
      currency,
      percent: isPercent || undefined,
      comment: isPercent ? 'A fraction: 0.25 is 25%' : unit && unit !== '%' ? `In ${unit}` : undefined,
      unsettled: mark ? undefined : twoWays[0]?.text.trim(),
    };
  }
  return { evidence: { decimalMark: own }, convert: ({ decimalMark }) => convert(own ?? decimalMark ?? likelyMark()) };
}
