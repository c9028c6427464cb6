import type { Cell, ResultColumn } from '../../../shared/cells.ts';
import { BATCH_CHARACTERS, BATCH_ROWS, type Batch } from './engine.ts';

export interface RowSink {
  columns(columns: ResultColumn[]): void;
  row(row: Cell[]): void;
  end(error?: unknown): void;
}

export interface RowFlow {
  pause(): void;
  resume(): void;
  /** Asks the server to stop. The driver still has to call `end`. */
  cancel(): void;
}

/** Turns a driver's row events into batches, holding the server back while they are not being taken. */
export async function* streamRows(start: (sink: RowSink) => RowFlow, signal: AbortSignal): AsyncGenerator<Batch> {
  const full: Cell[][][] = [];
  let columns: ResultColumn[] = [];
  let rows: Cell[][] = [];
  let characters = 0;
  let ending: { error?: unknown } | undefined;
  let cancelled = false;
  let wake = () => {};
  const changed = () => new Promise<void>((resolve) => (wake = resolve));

  const flow = start({
    columns: (given) => void (columns = given),
    row(row) {
      if (cancelled) return;
      for (const cell of row) if (typeof cell === 'string') characters += cell.length;
      if (rows.push(row) < BATCH_ROWS && characters < BATCH_CHARACTERS) return;
      if (full.push(rows) > 1) flow.pause();
      [rows, characters] = [[], 0];
      wake();
    },
    end(error) {
      ending ??= { error };
      wake();
    },
  });

  function cancel(): void {
    if (ending || cancelled) return;
    cancelled = true;
    flow.cancel();
    flow.resume();
  }

  signal.addEventListener('abort', cancel);
  if (signal.aborted) cancel();
  try {
    while (full.length > 0 || !ending) {
      if (full.length === 0) flow.resume();
      const next = full.shift();
      if (next) yield { columns, rows: next };
      else if (!ending) await changed();
    }
    signal.throwIfAborted();
    if (ending.error) throw ending.error;
    yield { columns, rows };
  } finally {
    signal.removeEventListener('abort', cancel);
    cancel();
    flow.resume();
    while (!ending) await changed();
  }
}
