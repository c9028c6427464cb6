import {
  ArcElement,
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Filler,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PieController,
  PointElement,
  ScatterController,
  TimeScale,
  Title,
  Tooltip,
  type ChartConfiguration,
  type ChartDataset,
  type ScriptableLineSegmentContext,
  type TooltipItem,
} from 'chart.js';
import 'chartjs-adapter-date-fns';
import { formatCell, type ColumnInfo } from '../../shared/format-cell.ts';
import { periods, type ChartData } from './chart-data.ts';

Chart.register(ArcElement, BarController, BarElement, CategoryScale, Filler, Legend, LinearScale, LineController);
Chart.register(LineElement, PieController, PointElement, ScatterController, TimeScale, Title, Tooltip);
Chart.defaults.font.family = "'Inter Variable', system-ui, sans-serif";

/** Okabe and Ito's colours, which stay distinct under each common colour blindness. */
const PALETTE = ['#009e73', '#e69f00', '#0072b2', '#cc79a7', '#56b4e9', '#d55e00', '#f0e442'];
const OTHER = '#9a9d99';
const MAX_LABEL = 28;
const DAY_MS = 86_400_000;

const inks = {
  light: { text: '#605f58', strong: '#1d1d1a', grid: '#ecebe7', surface: '#ffffff' },
  dark: { text: '#a6aaa7', strong: '#ececea', grid: '#303333', surface: '#212323' },
};
type Ink = typeof inks.light;

const colourOf = ({ isOther }: { isOther?: boolean }, index: number, ink: Ink) =>
  isOther ? OTHER : (PALETTE[index] ?? ink.strong);
const shortened = (label: string) => (label.length > MAX_LABEL ? `${label.slice(0, MAX_LABEL - 1)}…` : label);

const daysSpanned = ({ slots }: ChartData) => (slots.at(-1)!.at! - slots[0]!.at!) / DAY_MS;

function datasets(chart: ChartData, ink: Ink): ChartDataset[] {
  const { kind, slots, series, timeUnit } = chart;
  // A day's true share of a long axis is under a pixel.
  const barThickness = timeUnit === 'day' && kind === 'bar' && daysSpanned(chart) > 150 ? 2 : undefined;
  return series.map((one, index) => {
    const colour = colourOf(one, index, ink);
    const values = one.points.map((point) => point?.value ?? null);
    const placed = timeUnit || kind === 'scatter';
    const data = placed ? values.map((y, slot) => ({ x: slots[slot]!.at!, y })) : values;
    const common = { label: one.label, data, backgroundColor: colour, borderColor: colour };
    if (kind === 'scatter') return { ...common, backgroundColor: `${colour}99`, pointRadius: 3.5 };
    if (kind === 'pie') {
      const backgroundColor = slots.map((slot, position) => colourOf(slot, position, ink));
      return { ...common, backgroundColor, borderColor: ink.surface, borderWidth: 2 };
    }
    if (kind === 'line') {
      const isAlone = (slot: number) => values[slot - 1] == null && values[slot + 1] == null;
      const pointRadius = values.map((_, slot) => (slots.length <= 40 || isAlone(slot) ? 2.5 : 0));
      const fill = series.length === 1 && { target: 'origin', above: `${colour}14`, below: `${colour}14` };
      const borderDash = ({ p1DataIndex }: ScriptableLineSegmentContext) =>
        slots[p1DataIndex]?.isUnfinished ? [4, 4] : undefined;
      return { ...common, borderWidth: 2, pointRadius, pointHitRadius: 8, fill, segment: { borderDash } };
    }
    const backgroundColor = series.length === 1 ? slots.map((slot) => colourOf(slot, 0, ink)) : colour;
    return { ...common, backgroundColor, borderRadius: kind === 'stacked' ? 0 : 3, barThickness, maxBarThickness: 64 };
  }) as ChartDataset[];
}

function figureAxis(column: ColumnInfo, { currency, kind, scaleEnd }: ChartData, ink: Ink) {
  const money = column.format === 'money' && currency ? ({ style: 'currency', currency } as const) : {};
  const percent = column.format === 'percent' ? ({ style: 'unit', unit: 'percent' } as const) : {};
  const short = new Intl.NumberFormat(undefined, {
    notation: 'compact',
    maximumSignificantDigits: 6,
    ...money,
    ...percent,
  });
  return {
    type: 'linear',
    max: scaleEnd,
    beginAtZero: kind !== 'scatter',
    stacked: kind === 'stacked',
    border: { display: false },
    grid: { color: ink.grid, drawTicks: false },
    title: { display: kind === 'scatter', text: column.label, color: ink.text },
    ticks: {
      color: ink.text,
      padding: 8,
      maxTicksLimit: 7,
      includeBounds: scaleEnd === undefined,
      precision: column.type === 'integer' ? 0 : undefined,
      callback: (value: number) => short.format(value),
    },
  };
}

function slotAxis(data: ChartData, ink: Ink, horizontal: boolean) {
  const { kind, slots, timeUnit } = data;
  if (kind === 'scatter') return figureAxis(data.x, data, ink);
  const common = { stacked: kind === 'stacked', grid: { display: false }, border: { color: ink.grid } };
  if (!timeUnit) {
    const callback = (slot: number) => shortened(slots[slot]?.label ?? '');
    return { ...common, ticks: { color: ink.text, autoSkip: !horizontal, callback } };
  }
  // Over a long time, months and quarters make better landmarks than every nth day.
  const days = daysSpanned(data);
  const unit = days > 120 && (timeUnit === 'day' || timeUnit === 'week') ? 'month' : timeUnit;
  return {
    ...common,
    type: 'time',
    offset: kind !== 'line',
    time: { unit, isoWeekday: true, displayFormats: { [unit]: periods[unit].pattern } },
    ticks: { color: ink.text, maxRotation: 0, autoSkipPadding: 24, stepSize: unit === 'month' && days > 400 ? 3 : 1 },
  };
}

export function chartConfig(data: ChartData, theme: keyof typeof inks, horizontal: boolean): ChartConfiguration {
  const { kind, slots, series } = data;
  const ink = inks[theme];
  const [along, across] = horizontal ? (['y', 'x'] as const) : (['x', 'y'] as const);
  const total = series[0]?.points.reduce((sum, point) => sum + (point?.value ?? 0), 0) ?? 0;
  const share = (slot: number) =>
    formatCell(Math.round(((series[0]?.points[slot]?.value ?? 0) / total) * 1000) / 10, { format: 'percent' }, null);
  const isPlaced = data.timeUnit || kind === 'scatter';
  const labels = slots.map(({ label }, slot) => (kind === 'pie' ? `${shortened(label)}  ${share(slot)}` : label));

  function tooltipLine({ datasetIndex, dataIndex }: TooltipItem<'bar'>): string {
    const { label, points } = series[datasetIndex]!;
    return ` ${label}: ${formatCell(points[dataIndex]?.value ?? null, data.y, data.currency)}`;
  }

  return {
    type: kind === 'grouped' || kind === 'stacked' ? 'bar' : kind,
    data: { labels: isPlaced ? undefined : labels, datasets: datasets(data, ink) },
    options: {
      animation: false,
      maintainAspectRatio: false,
      indexAxis: along,
      interaction: kind === 'pie' || kind === 'scatter' ? {} : { mode: 'index', axis: along, intersect: false },
      scales:
        kind === 'pie' ? {} : { [along]: slotAxis(data, ink, horizontal), [across]: figureAxis(data.y, data, ink) },
      plugins: {
        legend: {
          display: kind === 'pie' || series.length > 1,
          position: kind === 'pie' ? 'right' : 'bottom',
          labels: { color: ink.text, usePointStyle: true, boxWidth: 8, boxHeight: 8, padding: 12 },
        },
        tooltip: {
          backgroundColor: ink.strong,
          titleColor: ink.surface,
          bodyColor: ink.surface,
          padding: 10,
          usePointStyle: true,
          boxWidth: 8,
          boxHeight: 8,
          filter: ({ datasetIndex, dataIndex }: TooltipItem<'bar'>) => series[datasetIndex]!.points[dataIndex] !== null,
          callbacks: {
            title: ([item]: TooltipItem<'bar'>[]) =>
              item && `${kind === 'scatter' ? `${data.x.label}: ` : ''}${slots[item.dataIndex]!.label}`,
            label: tooltipLine,
          },
        },
      },
    },
  } as ChartConfiguration;
}
