import { isNumeric } from '../columns/column.ts';
import type { Typed } from '../columns/typed-table.ts';
import type { SheetTable } from '../layout/sheet-tables.ts';
import { PART_STRIDE, placesIn, type Stack } from '../layout/stacks.ts';
import { namesBalance, namesPrice, namesRate } from '../meaning/names.ts';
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
function agrees(stated: string, sum: number): boolean {
  const { point, comma } = readNumber(stated) ?? {};
  const tolerance = (figure: string) =>
    Math.max(Math.abs(sum) * 1e-12, 0.5 * 10 ** -(figure.split('.')[1]?.length ?? 0));
  return [point, comma].some((figure) => figure && Math.abs(Number(figure) - sum) <= tolerance(figure));
}

/** Compares each total with our own sums: back to any earlier total on its sheet, or over the whole sheet. */
export async function checkTotals(
  bench: Workbench,
  typed: Typed,
  names: string[],
  totals: StatedTotal[],
): Promise<CheckedTotal[]> {
  if (totals.length === 0) return [];
  const summed = typed.columns.filter(({ name, type }) => isNumeric(type) && names.includes(name));
  const partEnd = (row: number) => (Math.floor(row / PART_STRIDE) + 1) * PART_STRIDE - 1;
  const ends = new Set(totals.flatMap(({ row }) => [row, partEnd(row), partEnd(row) - PART_STRIDE]));
  const stretches = (
    await bench.rows(
      `SELECT ${['"#end"', ...summed.map(({ name }) => `sum(${id(name)})`)]} FROM ${typed.relation}
       ASOF JOIN (SELECT unnest([${[...ends]}]::BIGINT[]) AS "#end") ON ${ROW} <= "#end" GROUP BY 1 ORDER BY 1 DESC`,
    )
  ).map((row) => row.map(Number));

  return totals.map((total) => {
    const onSheet = stretches.filter(([end = 0]) => partEnd(end) === partEnd(total.row));
    const above = onSheet.filter(([end = 0]) => end <= total.row);
    const checked: CheckedTotal = { ...total, agreeing: [], differing: [] };
    summed.forEach(({ name, percent }, at) => {
      const stated = total.cells[names.indexOf(name)];
      if (!stated || !readNumber(stated)) return;
      let running = 0;
      const sums = above.map((stretch) => (running += stretch[at + 1] ?? 0));
      const whole = onSheet.reduce((sum, stretch) => sum + (stretch[at + 1] ?? 0), 0);
      if ([...sums, whole].some((sum) => agrees(stated, sum))) checked.agreeing.push(name);
      else if (!percent && ![namesPrice, namesRate, namesBalance].some((test) => test(name))) {
        const isLast = total === totals.findLast(({ part }) => part === total.part);
        checked.differing.push({
          column: name,
          stated,
          sum: Number((isLast ? whole : (sums[0] ?? whole)).toPrecision(14)),
        });
      }
    });
    return checked;
  });
}
