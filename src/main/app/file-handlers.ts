import { writeFile } from 'node:fs/promises';
import type { HandlersOf } from '../../shared/call.ts';
import type { Cell } from '../../shared/cells.ts';
import type { fileCalls } from '../../shared/files.ts';
import type { PageRequest } from '../../shared/sources.ts';
import { exportResult } from '../files/export/export-result.ts';
import type { ResultRows } from '../files/export/rows.ts';
import { Imports } from '../files/imports.ts';
import { writeWhole } from '../files/write-whole.ts';
import type { Parts } from './parts.ts';

const PAGE_ROWS = 10_000;

export function fileHandlers(parts: Parts): HandlersOf<typeof fileCalls> {
  const imports = new Imports(parts);
  parts.onClose(() => imports.close());

  function resultRows(request: Pick<PageRequest, 'resultId' | 'sort' | 'filters'>): ResultRows {
    const { results } = parts.sources;
    async function* arranged(): AsyncGenerator<Cell[][]> {
      for (let offset = 0, total = 1; offset < total; offset += PAGE_ROWS) {
        const page = await results.page({ ...request, offset, limit: PAGE_ROWS });
        total = page.total;
        yield page.rows;
      }
    }
    const all = results.rows(request.resultId);
    return request.sort.length + request.filters.length > 0 ? { ...all, batches: arranged() } : all;
  }

  return {
    'files:preview': (request) => imports.preview(request),
    'files:commit': ({ importId }) => imports.commit(importId),
    'files:cancel': ({ importId }) => imports.cancel(importId),
    'files:undo': ({ sourceId }) => imports.undo(sourceId),
    'files:receipt': ({ sourceId }) => imports.receipt(sourceId),
    'files:open': ({ path }) => imports.open(path),
    'files:export': (request) =>
      parts.stoppable(request.requestId, async (signal) => {
        const rows =
          'resultId' in request ? resultRows(request) : { columns: request.columns, batches: [request.rows] };
        return { rows: await exportResult(rows, request.format, request.path, signal) };
      }),
    'files:save-png': ({ path, base64 }) => writeWhole(path, (partial) => writeFile(partial, base64, 'base64')),
  };
}
