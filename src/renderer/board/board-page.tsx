import { useIsFetching } from '@tanstack/react-query';
import { FileDown, LayoutDashboard, Printer, RefreshCw } from 'lucide-react';
import { Fragment, useState, type DragEvent } from 'react';
import type { SourceInfo } from '../../shared/sources.ts';
import { bridge } from '../bridge/bridge.ts';
import { refresh, useAction, useCall, useEvent } from '../bridge/calls.ts';
import { Button, EmptyState, Notice, Page, toastError } from '../kit/index.ts';
import { fileName } from '../results/saving.ts';
import { showPage } from '../state/view.ts';
import { BoardTile } from './board-tile.tsx';
import './board.css';

export function BoardPage({ source: { id: sourceId, name } }: { source: SourceInfo }) {
  const { data: tiles, error } = useCall('board:get', { sourceId });
  const isRefreshing = useIsFetching({ queryKey: ['board:refresh'] }) > 0;
  const update = useAction('board:update');
  const [drag, setDrag] = useState<{ tileId: string; position: number }>();
  useEvent('board:changed', () => void refresh('board:get'));

  const actions = tiles?.[0] && (
    <>
      <Button variant="ghost" icon={Printer} onClick={() => window.print()}>
        Print
      </Button>
      <Button
        variant="ghost"
        icon={FileDown}
        onClick={() => bridge.savePdf(fileName(`${name} board`, 'pdf')).catch(toastError)}
      >
        Save as PDF
      </Button>
      <Button icon={RefreshCw} aria-busy={isRefreshing} onClick={() => void refresh('board:refresh')}>
        Refresh
      </Button>
    </>
  );

  function dragOver(event: DragEvent, position: number) {
    if (!drag) return;
    event.preventDefault();
    if (drag.position !== position) setDrag({ ...drag, position });
  }

  return (
    <Page title="Board" subtitle={name} actions={actions} width="wide">
      {error && <Notice tone="danger">{error.message}</Notice>}
      {tiles?.length === 0 && (
        <EmptyState
          icon={LayoutDashboard}
          title="Nothing is pinned yet"
          action={
            <Button variant="primary" onClick={() => showPage('chat')}>
              Ask a question
            </Button>
          }
        >
          Pin an answer in the chat, and it is here with fresh figures each time you open the board.
        </EmptyState>
      )}
      <div className="board">
        {tiles?.map((tile, position) => (
          <Fragment key={tile.id}>
            {position > 0 && <div className="board-break" />}
            <BoardTile
              sourceId={sourceId}
              tile={tile}
              position={position}
              isLast={position === tiles.length - 1}
              dragRole={drag?.tileId === tile.id ? 'dragged' : drag?.position === position ? 'target' : undefined}
              dragEvents={{
                onDragStart: () => setDrag({ tileId: tile.id, position }),
                onDragOver: (event) => dragOver(event, position),
                onDrop: () => drag && update.mutate({ sourceId, tileId: drag.tileId, position }),
                onDragEnd: () => setDrag(undefined),
              }}
            />
          </Fragment>
        ))}
      </div>
    </Page>
  );
}
