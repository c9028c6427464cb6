import type { Answer } from '../../shared/answer.ts';
import { useCall } from '../bridge/calls.ts';

const POLL_MS = 400;
/** Asking for a row past the end waits until the last one has arrived, or the query has failed. */
const PAST_THE_END = 2 ** 32;

interface RowCount {
  total: number;
  complete: boolean;
  /** Why no more rows will come, although there are more. */
  failure?: string;
}

/** How many rows a result has so far. It is followed for as long as they arrive. */
export function useRowCount({ rowCount, resultId, rows }: Answer): RowCount {
  const enabled = rowCount === null && resultId !== null;
  const rowAt = (offset: number) => ({ resultId: resultId ?? '', offset, limit: 1 });
  const { data: whole, error } = useCall('results:page', rowAt(PAST_THE_END), { enabled, staleTime: Infinity });
  const { data: soFar } = useCall('results:page', rowAt(0), {
    enabled: enabled && !whole && !error,
    refetchInterval: POLL_MS,
  });
  if (rowCount !== null) return { total: rowCount, complete: true };
  return whole ?? { total: soFar?.total ?? rows.length, complete: false, failure: error?.message };
}

export const rowsInWords = (count: number) => `${count.toLocaleString()} ${count === 1 ? 'row' : 'rows'}`;
