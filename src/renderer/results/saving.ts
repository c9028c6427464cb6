import type { Answer } from '../../shared/answer.ts';
import type { Cell } from '../../shared/cells.ts';
import { ShoptalkError } from '../../shared/errors.ts';
import type { ExportFormat } from '../../shared/files.ts';
import { bridge } from '../bridge/bridge.ts';
import { call } from '../bridge/calls.ts';
import { toast } from '../kit/index.ts';
import type { ChartData } from './chart-data.ts';
import { rowsInWords } from './row-count.ts';
import { clipboardText, type ShownRows } from './rows.ts';

const PAGE_ROWS = 10_000;
const MAX_COPIED_ROWS = 100_000;

/** A name that every file system takes. */
export function fileName(title: string, extension: string): string {
  const words = title.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, ' ').trim();
  return `${[...words].slice(0, 60).join('').trim() || 'Result'}.${extension}`;
}

function requireEveryRow({ truncated, resultId }: Answer): void {
  if (truncated && !resultId)
    throw new ShoptalkError(
      'partial-result',
      'Only the first rows of this answer were kept. Refresh it to get them all.',
    );
}

async function readRows(shown: ShownRows): Promise<Cell[][]> {
  if ('rows' in shown) return shown.rows;
  const rows: Cell[][] = [];
  for (;;) {
    const page = await call('results:page', { ...shown, offset: rows.length, limit: PAGE_ROWS });
    if (page.total > MAX_COPIED_ROWS)
      throw new ShoptalkError(
        'too-many-rows',
        `At most ${rowsInWords(MAX_COPIED_ROWS)} can be copied. Filter them, or use Export.`,
      );
    if (!page.complete)
      throw new ShoptalkError('partial-result', 'Rows are still arriving. Copy them once they are all here.');
    rows.push(...page.rows);
    if (rows.length >= page.total) return rows;
  }
}

export async function copyRows(answer: Answer, shown: ShownRows): Promise<void> {
  requireEveryRow(answer);
  const rows = await readRows(shown);
  await navigator.clipboard.writeText(clipboardText([answer.columns, ...rows]));
  toast(`Copied ${rowsInWords(rows.length)}.`);
}

export async function exportRows(
  answer: Answer,
  shown: ShownRows,
  title: string,
  format: ExportFormat,
  requestId?: string,
): Promise<void> {
  requireEveryRow(answer);
  const columns = answer.columnInfo.map(({ type }, index) => ({ name: answer.columns[index]!, type }));
  const result = 'rows' in shown ? { columns, rows: shown.rows } : shown;
  await bridge.saveFile(fileName(title, format), async (path) => {
    const { rows } = await call('files:export', { ...result, format, path, requestId });
    toast(`Exported ${rowsInWords(rows)}.`);
  });
}

export async function savePicture(chart: ChartData, title: string): Promise<void> {
  const { chartPicture } = await import('./chart-picture.ts');
  const base64 = chartPicture(chart, title);
  if (await bridge.saveFile(fileName(title, 'png'), (path) => call('files:save-png', { path, base64 })))
    toast('Saved the chart.');
}
