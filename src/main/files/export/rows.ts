import type { Cell, ResultColumn } from '../../../shared/cells.ts';

/** All the rows of a result, a batch at a time. */
export interface ResultRows {
  columns: ResultColumn[];
  batches: AsyncIterable<Cell[][]> | Iterable<Cell[][]>;
}
