import { isNumeric } from '../columns/column.ts';
import type { Typed } from '../columns/typed-table.ts';
import type { SheetTable } from '../layout/sheet-tables.ts';
import { PART_STRIDE, placesIn, type Stack } from '../layout/stacks.ts';
import { namesBalance, namesIdentifier, namesPrice, namesRate } from '../meaning/names.ts';
import { readNumber } from '../values/numbers.ts';
import { id, ROW, type Workbench } from '../workbench.ts';

/** A row that may be a total, with the figures that it states. */
export interface StatedTotal {
  row: number;
  part: SheetTable;
  certain: boolean;
  cells: (string | null | undefined)[];
}

export interface CheckedTotal extends StatedTotal {
  agreeing: string[];
  differing: { column: string; stated: string; sum: number }[];
}

export function statedTotals({ parts }: Stack): StatedTotal[] {
  return parts.flatMap((part, at) => {
    const places = placesIn(part, parts[0] as SheetTable).map((place) => part.gridPlaces[place] ?? -1);
    return part.totals.map(({ place, certain, cells }) => ({
      row: at * PART_STRIDE + place,
      part,
      certain,
      cells: places.map((one) => cells[one]),
    }));
  });
}

/** A figure that is shown rounded agrees within its last digit. */
function agreementWith(stated: string): (sum: number) => boolean {
  const { point, comma } = readNumber(stated) ?? {};
  const readings = [point, comma].flatMap((figure) =>
    figure ? [{ value: Number(figure), rounding: 0.5 * 10 ** -(figure.split('.')[1]?.length ?? 0) }] : [],
  );
  return (sum) =>
    readings.some(({ value, rounding }) => Math.abs(value - sum) <= Math.max(Math.abs(sum) * 1e-12, rounding));
}

/** Compares each total with our own sums: back to any earlier total on its sheet, or over the whole sheet. */
export async function checkTotals(
  bench: Workbench,
  typed: Typed,
  names: string[],
  totals: StatedTotal[],
): Promise<CheckedTotal[]> {
  if (totals.length === 0) return [];
  const summed = typed.columns.filter(
    ({ name, type }) => isNumeric(type) && names.includes(name) && !namesIdentifier(name),
  );
  const partEnd = (row: number) => (Math.floor(row / PART_STRIDE) + 1) * PART_STRIDE - 1;
  const ends = new Set(totals.flatMap(({ row }) => [row, partEnd(row), partEnd(row) - PART_STRIDE]));
  const stretches = (
    await bench.rows(
      `SELECT ${['"#end"', ...summed.map(({ name }) => `sum(${id(name)})`)]} FROM ${typed.relation}
       ASOF JOIN (SELECT unnest([${[...ends]}]::BIGINT[]) AS "#end") ON ${ROW} <= "#end" GROUP BY 1 ORDER BY 1 DESC`,
    )
  ).map((row) => row.map(Number));

  const sheets = new Map(
    Map.groupBy(stretches, ([end = 0]) => partEnd(end))
      .entries()
      .map(([end, own]) => [end, summed.map((_, at) => own.reduce((sum, stretch) => sum + (stretch[at + 1] ?? 0), 0))]),
  );
  const lastOfPart = new Map(totals.map((total) => [total.part, total]));

  return totals.map((total) => {
    const nearest = stretches.findIndex(([end = 0]) => end <= total.row);
    const sheetStart = partEnd(total.row) - PART_STRIDE;
    /** The sums from the total back to each earlier one, made only as far as they are needed. */
    function* sumsBack(at: number) {
      for (let index = nearest, sum = 0; (stretches[index]?.[0] ?? sheetStart) > sheetStart; index++)
        yield (sum += stretches[index]?.[at + 1] ?? 0);
    }
    const checked: CheckedTotal = { ...total, agreeing: [], differing: [] };
    summed.forEach(({ name, percent }, at) => {
      const stated = total.cells[names.indexOf(name)];
      if (!stated || !readNumber(stated)) return;
      const agrees = agreementWith(stated);
      const whole = sheets.get(partEnd(total.row))?.[at] ?? 0;
      if (agrees(whole) || sumsBack(at).some(agrees)) checked.agreeing.push(name);
      else if (!percent && ![namesPrice, namesRate, namesBalance].some((test) => test(name))) {
        const [own = whole] = total === lastOfPart.get(total.part) ? [] : sumsBack(at);
        checked.differing.push({ column: name, stated, sum: Number(own.toPrecision(14)) });
      }
    });
    return checked;
  });
}
