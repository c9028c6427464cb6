import type { Answer } from '../../shared/answer.ts';
import { useCall } from '../bridge/calls.ts';

const POLL_MS = 400;

/** How many rows a result has so far. It is followed for as long as they arrive. */
export function useRowCount({ rowCount, resultId, rows }: Answer): { total: number; complete: boolean } {
  const input = { resultId: resultId ?? '', offset: 0, limit: 1 };
  const { data, error } = useCall('results:page', input, { enabled: false });
  useCall('results:page', input, {
    enabled: rowCount === null && resultId !== null && !data?.complete && !error,
    refetchInterval: POLL_MS,
  });
  return rowCount === null ? (data ?? { total: rows.length, complete: false }) : { total: rowCount, complete: true };
}

export const rowsInWords = (count: number) => `${count.toLocaleString()} ${count === 1 ? 'row' : 'rows'}`;
