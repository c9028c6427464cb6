import { CircleAlert, TriangleAlert } from 'lucide-react';
import { useState, type DOMAttributes } from 'react';
import type { Cell } from '../../shared/cells.ts';
import type { Tile, TileResult } from '../../shared/workspace.ts';
import { useCall } from '../bridge/calls.ts';
import { DrillDialog } from '../chat/drill-dialog.tsx';
import { Notice, Spinner, When } from '../kit/index.ts';
import { fitsAsFigures } from '../results/figures.tsx';
import { ResultView } from '../results/result-view.tsx';
import { TileMenu } from './tile-menu.tsx';

interface Props {
  sourceId: string;
  tile: Tile & { last: TileResult | null };
  position: number;
  isLast: boolean;
  dragRole?: 'dragged' | 'target';
  dragEvents: DOMAttributes<HTMLElement>;
}

/** Each tile runs its own query, and shows its last result until that ends, or if it fails. */
export function BoardTile({ sourceId, tile, position, isLast, dragRole, dragEvents }: Props) {
  const { data, error, isFetching } = useCall('board:refresh', { sourceId, tileId: tile.id });
  const result = data ?? tile.last;
  const answer = result?.answer;
  const [drilled, setDrilled] = useState<Cell[]>();
  const sql = data?.answer.sql ?? '';
  const { data: canDrill } = useCall('drill:offered', { sourceId, sql }, { enabled: sql !== '' });
  const isShort = answer && !error && tile.view !== 'table' && fitsAsFigures(answer) && answer.columns.length < 3;
  const doubts = answer?.notes.filter(({ level }) => level === 'doubt') ?? [];

  return (
    <section
      className={`card board-tile ${tile.wide ? 'board-wide' : ''} ${isShort && !doubts[0] ? 'board-short' : ''}`}
      aria-label={tile.title}
      aria-busy={isFetching}
      data-drag={dragRole}
      {...dragEvents}
    >
      <div className="board-tile-header row" draggable>
        <h2 className="grow truncate" title={[tile.title, answer?.counted].filter(Boolean).join('\n')}>
          {tile.title}
        </h2>
        <TileMenu sourceId={sourceId} tile={tile} answer={answer} position={position} isLast={isLast} />
      </div>
      {error && (
        <Notice tone="danger" title="This tile could not be refreshed">
          {error.message}
        </Notice>
      )}
      {doubts.map(({ message }) => (
        <p key={message} className="board-doubt row small">
          <TriangleAlert aria-hidden /> {message}
        </p>
      ))}
      <div className="board-tile-body">
        {answer && (
          <ResultView
            compact
            answer={answer}
            at={result.at}
            view={tile.view}
            onDrill={canDrill ? setDrilled : undefined}
          />
        )}
      </div>
      <p className="board-tile-time row muted small">
        {isFetching ? <Spinner /> : error && result && <CircleAlert aria-hidden />}
        {result && (
          <span>
            {error ? 'Out of date. Last updated' : 'Updated'} <When at={result.at} />
          </span>
        )}
      </p>
      {drilled && answer && (
        <DrillDialog sourceId={sourceId} answer={answer} row={drilled} onClose={() => setDrilled(undefined)} />
      )}
    </section>
  );
}
