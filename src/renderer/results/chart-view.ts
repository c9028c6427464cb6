import {
  ChartColumn,
  ChartColumnBig,
  ChartColumnStacked,
  ChartLine,
  ChartPie,
  ChartScatter,
  Table2,
} from 'lucide-react';
import { useMemo } from 'react';
import type { Answer } from '../../shared/answer.ts';
import type { TileView } from '../../shared/workspace.ts';
import { chartData, type ChartData } from './chart-data.ts';

export const views = {
  bar: { label: 'Bar chart', icon: ChartColumnBig },
  grouped: { label: 'Grouped bars', icon: ChartColumn },
  stacked: { label: 'Stacked bars', icon: ChartColumnStacked },
  line: { label: 'Line chart', icon: ChartLine },
  pie: { label: 'Pie chart', icon: ChartPie },
  scatter: { label: 'Scatter chart', icon: ChartScatter },
  table: { label: 'Table', icon: Table2 },
};

/** Null where the view is a table or no chart fits. Only an answer that holds all of its rows has a chart. */
export function useChartData(answer: Answer, view: TileView, at?: number): ChartData | null {
  return useMemo(() => {
    const { chart, rows } = answer;
    if (!chart || view === 'table') return null;
    return chartData(answer, rows, chart, chart.kinds.find((kind) => kind === view) ?? chart.kind, at);
  }, [answer, view, at]);
}
