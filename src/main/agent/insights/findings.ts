import type { Chart } from '../../../shared/chart.ts';
import { formatCell } from '../../../shared/format-cell.ts';
import { spokenDay } from '../../sql/spoken-days.ts';
import { listed } from '../../sql/words.ts';
import { shift } from '../ground/dates.ts';
import type { Coverage } from './coverage.ts';

export type TimeUnit = NonNullable<Chart['timeUnit']>;

export interface Point {
  label: string;
  value: number;
}

export interface Series {
  points: Point[];
  /** What the values are, in lower case. */
  measure: string;
  additive: boolean;
  /** The query keeps only its first rows, so they are not the whole. */
  limited: boolean;
  format(value: number): string;
}

const FEWEST_FOR_OUTLIERS = 8;
const MOST_OUTLIERS = 2;
/** Tukey's "far out": this many interquartile ranges beyond a quartile. */
const FENCE = 3;

const percent = (fraction: number) => formatCell((fraction * 100).toFixed(1), { format: 'percent' }, null, 'en');

export function leader({ points, measure, additive, limited, format }: Series): string[] {
  const [top, second] = points.toSorted((a, b) => b.value - a.value);
  if (!top || !second) return [];
  const tied = points.filter(({ value }) => value === top.value);
  if (tied.length > 1) {
    if (tied.length === points.length || tied.length > 3) return [];
    return [`${listed(tied.map(({ label }) => label))} share the highest ${measure} here, ${format(top.value)}.`];
  }
  const total = points.reduce((sum, { value }) => sum + value, 0);
  const whole = limited ? `these ${points.length} rows` : 'the total';
  const share =
    additive && points.every(({ value }) => value >= 0) ? `, ${percent(top.value / total)} of ${whole}` : '';
  return [`${top.label} has the highest ${measure}${limited ? ' here' : ''}: ${format(top.value)}${share}.`];
}

export function outliers({ points, format }: Series): string[] {
  if (points.length < FEWEST_FOR_OUTLIERS) return [];
  const sorted = points.map(({ value }) => value).sort((a, b) => a - b);
  const [low, middle, high] = [0.25, 0.5, 0.75].map((at) => sorted[Math.round(at * (sorted.length - 1))]!) as [
    number,
    number,
    number,
  ];
  // Where most values are the same, a slightly different one is no outlier.
  const reach = FENCE * Math.max(high - low, Math.abs(middle) / 10, 1 / 3);
  const far = points
    .filter(({ value }) => value > high + reach || value < low - reach)
    .toSorted((a, b) => Math.abs(b.value - middle) - Math.abs(a.value - middle))
    .slice(0, MOST_OUTLIERS);
  return far.map(({ label, value }, index) => {
    const typical = index === far.length - 1 ? `; a typical value is ${format(middle)}` : '';
    return `${label} is unusually ${value > middle ? 'high' : 'low'} at ${format(value)}${typical}.`;
  });
}

/** The first day of a period written as 2026, 2026-03, 2026-W09 or a date. */
function firstDayOf(label: string): string {
  const week = /^(\d{4})-W(\d\d)$/.exec(label);
  if (!week) return `${label}-01-01`.slice(0, 10);
  const fourth = `${week[1]}-01-04`;
  return shift(fourth, 7 * (Number(week[2]) - 1) - ((new Date(fourth).getUTCDay() + 6) % 7));
}

function periodName(day: string, unit: TimeUnit): string {
  const names = {
    day: spokenDay(day),
    week: `The week of ${spokenDay(day)}`,
    month: spokenDay(day).replace(/^\d+ /, ''),
    quarter: `Q${Math.ceil(Number(day.slice(5, 7)) / 3)} ${day.slice(0, 4)}`,
    year: day.slice(0, 4),
  };
  return names[unit];
}

/** A period that is only partly covered is named, and then left out of every comparison. */
export function overTime(series: Series, unit: TimeUnit, { first, last, unsure }: Coverage, today: string): string[] {
  const periods = series.points
    .map(({ label, value }) => ({ from: firstDayOf(label), value }))
    .sort((a, b) => a.from.localeCompare(b.from))
    .map(({ from, value }) => ({ from, until: shift(from, 1, unit), value, label: periodName(from, unit) }));
  const cuts = periods.map(({ from, until }) => {
    if (from <= today && today < until && (!last || last >= today)) return 'it is not over yet';
    if (last && from <= last && shift(last, 1) < until) return `the data stops on ${spokenDay(last)}`;
    return first && from < first && first < until ? `the data starts on ${spokenDay(first)}` : undefined;
  });
  const whole = periods.filter(
    (_, index) => !cuts[index] && !(unsure && (index === 0 || index === periods.length - 1)),
  );
  const [before, latest] = whole.slice(-2);
  const changes: string[] = [];
  if (before && latest && before.until === latest.from) {
    const difference = latest.value - before.value;
    const size =
      series.additive && before.value > 0 && latest.value >= 0
        ? `${percent(Math.abs(difference) / before.value)} `
        : '';
    const move = difference === 0 ? 'level with' : `${difference > 0 ? 'up' : 'down'} ${size}on`;
    changes.push(
      `${latest.label} was ${move} ${before.label.replace(/^The/, 'the')}: ${series.format(latest.value)} against ${series.format(before.value)}.`,
    );
  }
  const compared = { ...series, points: whole };
  return [
    ...changes,
    ...(whole.length > 2 ? leader({ ...compared, additive: false }) : []),
    ...outliers(compared),
    ...periods.flatMap(({ label }, index) => (cuts[index] ? `${label} is only partly covered: ${cuts[index]}.` : [])),
  ];
}
