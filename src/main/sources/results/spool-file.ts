import { closeSync, openSync, readSync } from 'node:fs';
import type { Cell } from '../../../shared/cells.ts';
import { ShoptalkError } from '../../../shared/errors.ts';

/** A stretch of a spool file that holds one JSON array of rows. */
export interface Block {
  firstRow: number;
  rows: number;
  offset: number;
  bytes: number;
}

export const resultGone = () =>
  new ShoptalkError('result-gone', 'The rows of this answer are no longer kept. Run it again to see all of them.');

/** Reads the blocks one at a time, so that memory stays flat. */
export function* readBlocks(path: string, blocks: Iterable<Block>): Generator<[Block, Cell[][]]> {
  let file;
  try {
    file = openSync(path, 'r');
  } catch {
    throw resultGone();
  }
  try {
    for (const block of blocks) {
      const bytes = Buffer.allocUnsafe(block.bytes);
      readSync(file, bytes, 0, block.bytes, block.offset);
      yield [block, JSON.parse(bytes.toString()) as Cell[][]];
    }
  } finally {
    closeSync(file);
  }
}

function blockOf(blocks: Block[], position: number): Block {
  let [low, high] = [0, blocks.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((blocks[middle] as Block).firstRow <= position) low = middle;
    else high = middle - 1;
  }
  return blocks[low] as Block;
}

/** The rows at these positions, in the order given. */
export function readRows(path: string, blocks: Block[], positions: number[]): Cell[][] {
  const wanted = Map.groupBy(positions.entries(), ([, position]) => blockOf(blocks, position));
  const found: Cell[][] = Array.from({ length: positions.length });
  for (const [block, rows] of readBlocks(path, wanted.keys())) {
    for (const [index, position] of wanted.get(block) ?? []) found[index] = rows[position - block.firstRow] as Cell[];
  }
  return found;
}
