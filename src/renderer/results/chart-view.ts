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
import { useCall } from '../bridge/calls.ts';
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

/** Null where the view is a table, no chart fits, or some of the rows are out of reach. */
export function useChartData(answer: Answer, view: TileView, at?: number): ChartData | null {
  const { chart, truncated, resultId } = answer;
  const enabled = Boolean(chart && truncated && resultId);
  const { data: page } = useCall(
    'results:page',
    { resultId: resultId ?? '', offset: 0, limit: 10_000 },
    { enabled, staleTime: Infinity },
  );
  const rows = !truncated ? answer.rows : page?.complete && page.total === page.rows.length ? page.rows : null;
  return useMemo(() => {
    if (!chart || !rows || view === 'table') return null;
    return chartData(answer, rows, chart, chart.kinds.find((kind) => kind === view) ?? chart.kind, at);
  }, [answer, chart, rows, view, at]);
}
