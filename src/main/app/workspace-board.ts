import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { findSeed } from '../../../seeds/index.ts';
import type { HandlersOf } from '../../shared/call.ts';
import { ShoptalkError } from '../../shared/errors.ts';
import { Tile, TileResult, type boardCalls } from '../../shared/workspace.ts';
import { storedAnswer } from '../store/stored-answer.ts';
import type { Parts } from './parts.ts';
import { rerun } from './workspace-rerun.ts';

const MAX_TILES = 60;
const PATIENCE_MS = 200;

/** Quick queries end sooner in turn, on one worker, than each on a new one. A slow one holds up the next only briefly. */
function takingTurns() {
  let turn: Promise<unknown> = Promise.resolve();
  return <Value>(work: () => Promise<Value>): Promise<Value> => {
    const done = turn.then(work);
    turn = turn.then(() => Promise.race([done.catch(() => {}), sleep(PATIENCE_MS)]));
    return done;
  };
}

function tileIn(tiles: Tile[], tileId: string): Tile {
  const tile = tiles.find(({ id }) => id === tileId);
  if (!tile) throw new ShoptalkError('not-found', 'That tile is no longer on the board.');
  return tile;
}

export function boardHandlers(parts: Parts): HandlersOf<typeof boardCalls> {
  const { store, sources, emit } = parts;
  const boards = store.collection('boards', z.array(Tile));
  const results = store.collection('tile-results', TileResult);
  const inTurn = takingTurns();

  /** A sample's board is its own until the user changes it. */
  const tilesOf = (sourceId: string): Tile[] =>
    boards.get(sourceId) ??
    (findSeed(sourceId)?.tiles ?? []).map((tile, index) => Tile.parse({ ...tile, id: `${sourceId}-${index}` }));

  function change(sourceId: string, next: (tiles: Tile[]) => Tile[]): void {
    store.transaction(() => boards.put(sourceId, next(tilesOf(sourceId)), sources.saved.get(sourceId).id));
    emit('board:changed', { sourceId });
  }

  return {
    'board:get': ({ sourceId }) => tilesOf(sourceId).map((tile) => ({ ...tile, last: results.get(tile.id) ?? null })),

    'board:pin': ({ sourceId, position = MAX_TILES, ...tile }) =>
      change(sourceId, (tiles) => {
        if (tiles.some(({ sql, view }) => sql === tile.sql && view === tile.view)) return tiles;
        if (tiles.length >= MAX_TILES)
          throw new ShoptalkError('limit', `A board holds ${MAX_TILES} tiles. Remove one to pin another.`);
        return tiles.toSpliced(position, 0, { ...tile, id: randomUUID() });
      }),

    'board:update': ({ sourceId, tileId, ...changes }) =>
      change(sourceId, (tiles) => {
        const tile = tileIn(tiles, tileId);
        const { title = tile.title, view = tile.view, wide = tile.wide, position = tiles.indexOf(tile) } = changes;
        return tiles.filter((other) => other !== tile).toSpliced(position, 0, { ...tile, title, view, wide });
      }),

    'board:unpin': ({ sourceId, tileId }) =>
      change(sourceId, (tiles) => {
        results.delete(tileIn(tiles, tileId).id);
        return tiles.filter(({ id }) => id !== tileId);
      }),

    async 'board:refresh'({ sourceId, tileId }) {
      const { sql, asked } = tileIn(tilesOf(sourceId), tileId);
      const answer = await parts.stoppable(undefined, (closing) =>
        // A query begun while the app closes would start a worker that nothing ends.
        inTurn(async () => (closing.throwIfAborted(), rerun(parts, { sourceId, sql }, asked))),
      );
      const at = Date.now();
      if (tilesOf(sourceId).some(({ id }) => id === tileId))
        results.put(tileId, { answer: storedAnswer(answer), at }, sourceId);
      return { answer, at };
    },
  };
}
