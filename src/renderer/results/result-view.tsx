import { SearchX } from 'lucide-react';
import { useCallback, useState } from 'react';
import type { Answer } from '../../shared/answer.ts';
import type { Cell } from '../../shared/cells.ts';
import type { TileView } from '../../shared/workspace.ts';
import { Notice, Segmented, Spinner, onDemand } from '../kit/index.ts';
import { liesDown } from './chart-data.ts';
import { useChartData, views } from './chart-view.ts';
import { Figures, fitsAsFigures } from './figures.tsx';
import { ResultActions } from './result-actions.tsx';
import { rowsInWords, useRowCount } from './row-count.ts';
import { allRows, ROW_HEIGHT, type ShownRows } from './rows.ts';
import { WhenVisible } from './when-visible.tsx';
import './results.css';

const SCROLL_BAR_HEIGHT = 11;

const ChartCanvas = onDemand(async () => (await import('./chart-canvas.tsx')).ChartCanvas);
const ResultGrid = onDemand(async () => (await import('./result-grid.tsx')).ResultGrid);

/** Reads the two libraries ahead, so that the first answer does not wait for them. */
export const preloadResults = () => ResultGrid.preload().then(ChartCanvas.preload);

interface Props {
  answer: Answer;
  /** When its query ran, if not just now. */
  at?: number;
  /** Names the files that it is saved to. */
  title?: string;
  view?: TileView;
  onViewChange?(view: TileView): void;
  /** One figure, chart or grid with no frame or buttons, filling its flex parent. */
  compact?: boolean;
  /** The grid takes the height of a flex parent. */
  fill?: boolean;
  onDrill?(row: Cell[]): void;
}

export function ResultView(props: Props) {
  // Sorting and filters belong to one result.
  return <Result key={props.answer.resultId} {...props} />;
}

function Result({ answer, title = 'Result', compact, fill, onDrill, ...props }: Props) {
  const [ownView, setOwnView] = useState<TileView>('auto');
  const view = props.view ?? ownView;
  const chart = useChartData(answer, view, props.at);
  const { total, complete, failure } = useRowCount(answer);
  const [arranged, setArranged] = useState<{ shown: ShownRows; count: number | null }>();
  const onShown = useCallback((shown: ShownRows, count: number | null) => setArranged({ shown, count }), []);

  const shown = arranged?.shown ?? allRows(answer);
  const isPart = answer.truncated && !answer.resultId;
  const actions = <ResultActions answer={answer} shown={shown} chart={chart} title={title} />;
  const className = `result ${compact ? 'result-compact' : 'result-framed'} ${fill || compact ? 'result-fill' : ''}`;

  if (answer.rows.length === 0) {
    return (
      <div className={className}>
        <p className="result-empty row muted">
          <SearchX aria-hidden /> No rows to show
        </p>
      </div>
    );
  }
  if (view !== 'table' && !fill && fitsAsFigures(answer)) {
    return (
      <div className={`${className} result-single`}>
        <Figures answer={answer} titled={compact} />
        {!compact && actions}
      </div>
    );
  }

  function countInWords(): string {
    if (isPart) return `First ${rowsInWords(answer.rows.length)}${complete ? ` of ${total.toLocaleString()}` : ''}`;
    if (failure) return 'Incomplete';
    if (!complete) return `${rowsInWords(total)} so far`;
    const count = arranged?.count ?? total;
    return count === total ? rowsInWords(total) : `${count.toLocaleString()} of ${rowsInWords(total)}`;
  }

  const visibleRows = Math.min(answer.rows.length, chart ? 5.5 : 10.5);
  const gridHeight = (visibleRows + 1) * ROW_HEIGHT + (answer.columns.length > 3 ? 3 + SCROLL_BAR_HEIGHT : 3);
  const chartHeight =
    chart && liesDown(chart)
      ? Math.max(160, chart.slots.length * (chart.kind === 'grouped' ? 8 + chart.series.length * 9 : 24) + 60)
      : 250;
  return (
    <div className={className}>
      <div className={`result-body ${chart && !compact && answer.columns.length === 2 ? 'result-beside' : ''}`}>
        {chart && (
          <figure className="result-figure">
            <WhenVisible always={compact} className="result-chart" height={compact ? undefined : chartHeight}>
              <ChartCanvas data={chart} onDrill={onDrill} />
            </WhenVisible>
            {chart.remarks.length > 0 && <figcaption className="muted small">{chart.remarks.join(' ')}</figcaption>}
          </figure>
        )}
        {!(compact && chart) && (
          <WhenVisible
            always={compact}
            className={`result-grid ${onDrill ? 'result-drillable' : ''}`}
            height={fill || compact ? undefined : gridHeight}
          >
            <ResultGrid answer={answer} rowCount={complete ? total : null} onShown={onShown} onDrill={onDrill} />
          </WhenVisible>
        )}
      </div>
      {failure && (
        <Notice tone="danger" title="These are not all of the rows">
          {failure}
        </Notice>
      )}
      {(!compact || (answer.truncated && !chart)) && (
        <div className="result-bar row">
          {!complete && !isPart && !failure && <Spinner />}
          <span className="grow truncate muted small">
            {countInWords()}
            {onDrill && ` · Click ${chart ? 'the chart or ' : ''}a row to see what is behind it`}
          </span>
          {!compact && answer.chart && (
            <Segmented
              compact
              label="Show as"
              value={chart?.kind ?? 'table'}
              onChange={props.onViewChange ?? setOwnView}
              options={[...answer.chart.kinds, 'table' as const].map((value) => ({ value, ...views[value] }))}
            />
          )}
          {!compact && actions}
        </div>
      )}
    </div>
  );
}
