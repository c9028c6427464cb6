import type { Answer } from '../../../shared/answer.ts';
import type { Cell } from '../../../shared/cells.ts';
import type { Chart, ChartKind } from '../../../shared/chart.ts';
import { isNumeric } from '../../sql/fields.ts';
import { isPatchy, timeUnitOf } from './chart-time.ts';

/** More bars or series than these can be read only if the small ones can be added up as "other". */
const MAX_BARS = 40;
const MAX_SERIES = 8;
/** Up to this many periods, groups of bars compare series better than lines do. */
const FEW_PERIODS = 6;
/** Figures further apart than this cannot share an axis. */
const MAX_SCALE_RATIO = 20;
const MIN_SCATTER_POINTS = 8;
/** With more descriptive columns than this, the result is a list of records. */
const MAX_DIMENSIONS = 3;

type ColumnInfo = Answer['columnInfo'][number];

interface Field extends ColumnInfo {
  index: number;
  cells: Cell[];
  distinct: number;
  timeUnit: Chart['timeUnit'];
}

const isMeasure = (field: Field) => isNumeric(field) && field.format !== 'plain' && !field.timeUnit;
const isIdentifier = ({ label }: Field) => /(\b|_)(id|key|code|number|no)$/i.test(label);
const numbersOf = ({ cells }: Field) => cells.filter((cell) => cell !== null).map(Number);

/** Whether the figures are shares of a whole. Amounts in different currencies are not. */
function arePartsOfWhole(measure: Field, dimensions: Field[]): boolean {
  const numbers = numbersOf(measure);
  if (dimensions.some(({ label }) => /currency/i.test(label))) return false;
  return measure.additive && numbers.every((number) => number >= 0) && numbers.some((number) => number > 0);
}

function isSorted(field: Field): boolean {
  const values = isNumeric(field) ? numbersOf(field) : field.cells.filter((cell) => cell !== null).map(String);
  const steps = values.slice(1).map((value, index) => [values[index]!, value] as const);
  return steps.every(([before, after]) => before <= after) || steps.every(([before, after]) => before >= after);
}

/** The chart that fits the shape of a whole result, or null where none helps. */
export function chooseChart(columnInfo: ColumnInfo[], rows: Cell[][]): Chart | null {
  if (rows.length < 2) return null;
  const fields = columnInfo
    .map((info, index): Field => {
      const cells = rows.map((row) => row[index] ?? null);
      return { ...info, index, cells, distinct: new Set(cells).size, timeUnit: timeUnitOf(info, cells) };
    })
    .filter((field) => !field.sensitive && field.type !== 'binary' && field.cells.some((cell) => cell !== null));
  const measures = fields.filter(isMeasure);
  const dimensions = fields.filter((field) => !isMeasure(field) && field.distinct > 1);
  if (measures.length === 0 || dimensions.length > MAX_DIMENSIONS) return null;
  if (dimensions.length === 0) return chartOfNumbers(measures);

  const key = keyOf(dimensions, rows.length);
  if (key) return chartByKey(key, measures);
  return chartByPair(dimensions, leadingMeasure(measures)) ?? (dimensions.length === 1 ? scatter(measures) : null);
}

/** The one column that tells the rows apart. A period or a number does so only if nothing else describes them. */
function keyOf(dimensions: Field[], rowCount: number): Field | undefined {
  const unique = dimensions.filter(({ distinct }) => distinct === rowCount);
  const name = unique.find((field) => field.type === 'text' && !field.timeUnit && !isIdentifier(field));
  const period = unique.find((field) => field.timeUnit);
  if (unique.length < dimensions.length) return name;
  if (period && isSorted(period) && (!name || period.index < name.index)) return period;
  return name ?? period ?? unique[0];
}

/** The figure that the rows are ranked by, or else the money, or else the last. */
function leadingMeasure(measures: Field[]): Field {
  const ranked = measures.filter((field) => field.distinct > 1 && isSorted(field));
  const candidates = ranked.length > 0 ? ranked : measures;
  return candidates.find(({ format }) => format === 'money') ?? candidates.at(-1)!;
}

function sharingAnAxis(measures: Field[]): Field[] {
  const leader = leadingMeasure(measures);
  const size = (field: Field) => Math.max(...numbersOf(field).map(Math.abs));
  const fits = (field: Field) =>
    field.format === leader.format &&
    Math.max(size(field), size(leader)) <= MAX_SCALE_RATIO * Math.min(size(field), size(leader));
  const fitting = measures.filter((field) => field === leader || fits(field));
  return fitting.length <= MAX_SERIES ? fitting : [leader];
}

function chart(kinds: (ChartKind | false)[], x: Field, y: Field[], series?: Field): Chart {
  const fitting = kinds.filter((kind) => kind !== false);
  return {
    kind: fitting[0]!,
    kinds: fitting,
    x: x.index,
    y: y.map(({ index }) => index),
    series: series?.index ?? null,
    timeUnit: x.timeUnit,
  };
}

function scatter([x, y]: Field[]): Chart | null {
  if (!x || !y || x.cells.length < MIN_SCATTER_POINTS || x.distinct < 2 || y.distinct < 2) return null;
  return chart(['scatter'], x, [y]);
}

/** A count for each of a few whole numbers, such as ratings, is a distribution. Other pairs of figures are points. */
function chartOfNumbers(measures: Field[]): Chart | null {
  const [x, y] = measures;
  const isKey = x?.type === 'integer' && x.distinct === x.cells.length && x.distinct <= MAX_BARS;
  return isKey && y?.additive ? chart(['bar', isSorted(x) && 'line'], x, [y]) : scatter(measures);
}

function chartByKey(x: Field, measures: Field[]): Chart | null {
  const y = sharingAnAxis(measures);
  const bars = y.length > 1 ? 'grouped' : 'bar';
  if (x.timeUnit)
    return chart(x.distinct > 2 && !isPatchy(x.timeUnit, x.cells) ? ['line', bars] : [bars, 'line'], x, y);
  if (x.type === 'timestamp' && !isSorted(x)) return null;

  const isSequence = isSorted(x) && !isIdentifier(x) && x.cells.every((cell) => /^(\d|Q\d)/.test(String(cell)));
  const isWhole = y.length === 1 && arePartsOfWhole(y[0]!, [x]);
  if (x.distinct <= MAX_BARS) return chart([bars, isSequence && 'line', isWhole && 'pie'], x, y);
  if (isSequence) return chart(['line'], x, y);
  return scatter(measures) ?? (isWhole && !isIdentifier(x) ? chart(['bar', 'pie'], x, y) : null);
}

/** A figure for each pair of values: one column goes along the axis, and the other makes the series. */
function chartByPair(dimensions: Field[], y: Field): Chart | null {
  const named = dimensions.length > 2 ? dimensions.filter((field) => !isIdentifier(field)) : dimensions;
  const [series, other, ...rest] = named.toSorted((a, b) => a.distinct - b.distinct || b.index - a.index);
  if (!series || !other || rest.length > 0) return null;
  const rowCount = y.cells.length;
  if (new Set(series.cells.map((cell, row) => JSON.stringify([cell, other.cells[row]]))).size < rowCount) return null;

  // With years and month numbers, the months go along the axis and each year is a series.
  const isTimeSeries = series.timeUnit && !other.timeUnit && !/month|quarter|week/i.test(other.label);
  const [x, by] = isTimeSeries ? [series, other] : [other, series];
  const isWhole = arePartsOfWhole(y, named);
  const isSparse = rowCount < 0.3 * x.distinct * by.distinct;
  if (by.distinct > MAX_SERIES && (!isWhole || isSparse)) return null;
  if (!x.timeUnit && (isIdentifier(x) || !isWhole) && x.distinct > MAX_BARS) return null;
  if (x.timeUnit && x.distinct > FEW_PERIODS) return chart(['line', isWhole && 'stacked', 'grouped'], x, [y], by);
  return chart(['grouped', isWhole && 'stacked', x.timeUnit !== null && 'line'], x, [y], by);
}
