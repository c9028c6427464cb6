import { addDays, addMonths, format, parseISO } from 'date-fns';
import type { Answer } from '../../shared/answer.ts';
import type { Cell } from '../../shared/cells.ts';
import type { Chart, ChartKind } from '../../shared/chart.ts';
import { formatCell, type ColumnInfo } from '../../shared/format-cell.ts';

const MAX_BARS = 16;
/** An Other this many times the largest bar would flatten them all. */
const MAX_OTHER_RATIO = 2;
const MAX_SLICES = 7;
const MAX_SERIES = 8;
const CHARACTER_WIDTH = 7;
/** The widest that a chart is sure to be in the chat. */
const USUAL_WIDTH = 630;

export interface Point {
  value: number;
  /** The row that it stands for. None where several were added up. */
  row?: Cell[];
}

/** A place along the axis. `at` is its time, or its figure in a scatter chart. */
interface Slot {
  label: string;
  at?: number;
  isOther?: boolean;
  /** A period that was still running when the query ran. */
  isUnfinished?: boolean;
}

interface Series {
  label: string;
  isOther?: boolean;
  /** One for each slot; null is a gap. */
  points: (Point | null)[];
}

export interface ChartData {
  kind: ChartKind;
  x: ColumnInfo;
  y: ColumnInfo;
  currency: string | null;
  timeUnit: Chart['timeUnit'];
  slots: Slot[];
  series: Series[];
  /** The pixels that the labels take side by side. In less room, the bars lie down. */
  uprightWidth: number;
  /** Where the scale ends, if Other runs off it. */
  scaleEnd?: number;
  /** What was added up or left out to draw it. */
  remarks: string[];
}

export const periods = {
  day: { pattern: 'd MMM yyyy', next: (date: number) => addDays(date, 1) },
  week: { pattern: 'd MMM yyyy', next: (date: number) => addDays(date, 7) },
  month: { pattern: 'MMM yyyy', next: (date: number) => addMonths(date, 1) },
  quarter: { pattern: 'QQQ yyyy', next: (date: number) => addMonths(date, 3) },
  year: { pattern: 'yyyy', next: (date: number) => addMonths(date, 12) },
};

/** The calendar day that the source gave, whatever its time zone. */
const timeOf = (cell: Cell) => parseISO(String(cell).slice(0, 10)).getTime();

const size = (points: (Point | null | undefined)[]) => points.reduce((sum, one) => sum + Math.abs(one?.value ?? 0), 0);

function addUp(points: (Point | null | undefined)[]): Point | null {
  const present = points.filter((point) => point != null);
  return present.length > 0 ? { value: present.reduce((sum, { value }) => sum + value, 0) } : null;
}

/** The positions of the `count` largest, and of the rest. */
function largest(sizes: number[], count: number): [number[], number[]] {
  const order = sizes.map((_, index) => index).sort((a, b) => sizes[b]! - sizes[a]!);
  return [order.slice(0, count), order.slice(count)];
}

function withFewerSeries(data: ChartData): ChartData {
  if (data.series.length <= MAX_SERIES || !data.y.additive) return data;
  const [top, rest] = largest(
    data.series.map(({ points }) => size(points)),
    MAX_SERIES - 1,
  );
  const points = data.slots.map((_, slot) => addUp(rest.map((index) => data.series[index]!.points[slot])));
  return {
    ...data,
    series: [...top.map((index) => data.series[index]!), { label: `Other (${rest.length})`, isOther: true, points }],
    remarks: [...data.remarks, `The ${top.length} largest series, with ${rest.length} more added up as Other.`],
  };
}

function withFewerSlots(data: ChartData, limit: number): ChartData {
  if (data.slots.length <= limit || !data.y.additive) return data;
  const [top, rest] = largest(
    data.slots.map((_, slot) => size(data.series.map(({ points }) => points[slot]))),
    limit - 1,
  );
  const others = rest.length.toLocaleString();
  return {
    ...data,
    slots: [...top.map((slot) => data.slots[slot]!), { label: `Other (${others})`, isOther: true }],
    series: data.series.map((series) => ({
      ...series,
      points: [...top.map((slot) => series.points[slot] ?? null), addUp(rest.map((slot) => series.points[slot]))],
    })),
    remarks: [...data.remarks, `The ${top.length} largest, with ${others} more added up as Other.`],
  };
}

function withOtherOffScale(data: ChartData): ChartData {
  const values = data.series[0]!.points.map((point) => point?.value ?? 0);
  const other = values.pop()!;
  const longest = Math.max(...values);
  const hasOther = data.series.length === 1 && data.slots.at(-1)!.isOther;
  if (!hasOther || longest <= 0 || other <= MAX_OTHER_RATIO * longest) return data;
  const label = `Other: ${formatCell(other, data.y, data.currency)}`;
  return {
    ...data,
    slots: data.slots.with(-1, { label, isOther: true }),
    scaleEnd: longest * 1.2,
    remarks: [...data.remarks, 'Its bar runs off the scale.'],
  };
}

/** In order, with an empty slot wherever periods are missing, so that no line is drawn across them. */
function timeSlots(cells: Cell[], unit: keyof typeof periods, now: number): Map<Cell, Slot> {
  const { pattern, next } = periods[unit];
  const times = [...new Set(cells.map(timeOf))].sort((a, b) => a - b);
  const withGaps = times.flatMap((at, index) => {
    const due = next(at).getTime();
    return (times[index + 1] ?? 0) >= next(due).getTime() - (due - at) / 2 ? [at, due] : [at];
  });
  const isUnfinished = (at: number) => unit !== 'day' && at <= now && now < next(at).getTime();
  return new Map(withGaps.map((at) => [at, { at, label: format(at, pattern), isUnfinished: isUnfinished(at) }]));
}

type Described = Pick<Answer, 'columnInfo' | 'currency'>;

export const liesDown = ({ uprightWidth }: ChartData, width = USUAL_WIDTH): boolean =>
  uprightWidth > Math.min(width, USUAL_WIDTH);

/** Turns a whole result into what is drawn. `now` is when its query ran. */
export function chartData(
  { columnInfo, currency }: Described,
  allRows: Cell[][],
  chart: Chart,
  kind: ChartKind,
  now = Date.now(),
): ChartData {
  const timeUnit = kind === 'pie' || kind === 'scatter' ? null : chart.timeUnit;
  const x = columnInfo[chart.x]!;
  const cellOf = (row: Cell[], column = chart.x) => row[column] ?? null;
  const labelOf = (cell: Cell, column = x) =>
    cell === null ? '(none)' : formatCell(cell, column, currency) || '(empty)';
  const hasPlace = (row: Cell[]) =>
    timeUnit ? !Number.isNaN(timeOf(cellOf(row))) : kind !== 'scatter' || cellOf(row) !== null;
  const rows = allRows.filter(hasPlace);
  const keyOf = (row: Cell[], index: number) =>
    timeUnit ? timeOf(cellOf(row)) : kind === 'scatter' ? index : cellOf(row);
  const slots = timeUnit
    ? timeSlots(
        rows.map((row) => cellOf(row)),
        timeUnit,
        now,
      )
    : new Map<Cell, Slot>(
        rows.map((row, index) => [keyOf(row, index), { label: labelOf(cellOf(row)), at: Number(cellOf(row)) }]),
      );
  const positions = new Map([...slots.keys()].map((key, position) => [key, position]));

  const series = new Map<Cell, Series>();
  rows.forEach((row, index) => {
    for (const y of chart.y) {
      const key = chart.series === null ? y : cellOf(row, chart.series);
      if (!series.has(key)) {
        const label = chart.series === null ? columnInfo[y]!.label : labelOf(key, columnInfo[chart.series]);
        series.set(key, { label, points: Array.from(slots, () => null) });
      }
      const value = Number(row[y] ?? NaN);
      if (Number.isFinite(value)) series.get(key)!.points[positions.get(keyOf(row, index))!] = { value, row };
    }
  });

  const missing = allRows.length - rows.length;
  const y = { ...columnInfo[chart.y[0]!]!, additive: chart.y.every((column) => columnInfo[column]!.additive) };
  const last = [...slots.values()].at(-1);
  const remarks = [
    missing > 0 && `Not drawn: ${missing} ${missing === 1 ? 'row' : 'rows'} with no ${x.label.toLowerCase()}.`,
    last?.isUnfinished && y.additive && `${timeUnit === 'week' ? 'The week of ' : ''}${last.label} is not over yet.`,
  ].filter((remark) => typeof remark === 'string');
  const whole = { kind, x, y, currency, timeUnit, remarks, uprightWidth: 0 };
  const data = withFewerSeries({ ...whole, slots: [...slots.values()], series: [...series.values()] });
  if (kind === 'pie') return withFewerSlots(data, MAX_SLICES);
  if (timeUnit || kind === 'line' || kind === 'scatter') return data;

  // Hours of the day and the like keep their order and all their bars.
  const bars = chart.kinds.includes('line') ? data : withOtherOffScale(withFewerSlots(data, MAX_BARS));
  const longest = Math.max(...bars.slots.map(({ label }) => label.length));
  return { ...bars, uprightWidth: longest > 5 ? bars.slots.length * (longest + 2) * CHARACTER_WIDTH : 0 };
}
