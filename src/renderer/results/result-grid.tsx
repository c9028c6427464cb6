import {
  CellStyleModule,
  ClientSideRowModelApiModule,
  ClientSideRowModelModule,
  InfiniteRowModelModule,
  NumberFilterModule,
  TextFilterModule,
  themeQuartz,
  TooltipModule,
  type CellKeyDownEvent,
  type GridApi,
  type IDatasource,
} from 'ag-grid-community';
import { AgGridReact } from 'ag-grid-react';
import { useEffect, useMemo, useRef } from 'react';
import type { Answer } from '../../shared/answer.ts';
import type { Cell } from '../../shared/cells.ts';
import { call } from '../bridge/calls.ts';
import { toastError } from '../kit/index.ts';
import { arrangement, gridColumns } from './grid-columns.ts';
import { allRows, clipboardText, ROW_HEIGHT, type ShownRows } from './rows.ts';

const modules = [
  CellStyleModule,
  ClientSideRowModelApiModule,
  ClientSideRowModelModule,
  InfiniteRowModelModule,
  NumberFilterModule,
  TextFilterModule,
  TooltipModule,
];

const theme = themeQuartz.withParams({
  accentColor: 'var(--accent)',
  backgroundColor: 'var(--surface)',
  foregroundColor: 'var(--text)',
  borderColor: 'var(--border)',
  browserColorScheme: 'inherit',
  headerBackgroundColor: 'var(--surface)',
  headerTextColor: 'var(--text-muted)',
  headerFontSize: 12,
  headerFontWeight: 500,
  headerHeight: ROW_HEIGHT + 2,
  rowHeight: ROW_HEIGHT,
  rowHoverColor: 'var(--hover)',
  fontFamily: 'inherit',
  fontSize: 13,
  iconSize: 14,
  spacing: 6,
  cellHorizontalPadding: 14,
  wrapperBorder: false,
  wrapperBorderRadius: 0,
});

/** Has the scroll bar span the whole result, as soon as its size is known. */
function spanAllRows(api: GridApi | undefined, rowCount: number | null): void {
  if (rowCount !== null && api?.isLastRowIndexKnown() === false && !api.isAnyFilterPresent())
    api.setRowCount(rowCount, true);
}

interface Props {
  answer: Answer;
  /** Null while rows still arrive. */
  rowCount: number | null;
  /** Sorting or filtering changed what is shown. `count` is null where it is that of the whole result. */
  onShown(shown: ShownRows, count: number | null): void;
  onDrill?(row: Cell[]): void;
}

export function ResultGrid({ answer, rowCount, onShown, onDrill }: Props) {
  const grid = useRef<AgGridReact<Cell[]>>(null);
  const columns = useMemo(() => gridColumns(answer), [answer]);

  const datasource = useMemo((): IDatasource | undefined => {
    const whole = allRows(answer);
    if ('rows' in whole) return undefined;
    return {
      async getRows({ startRow, endRow, sortModel, filterModel, successCallback, failCallback }) {
        const shown = { ...whole, ...arrangement(sortModel, filterModel) };
        // The first rows came with the answer.
        if (shown.sort.length + shown.filters.length === 0 && endRow <= answer.rows.length) {
          onShown(shown, null);
          return successCallback(answer.rows.slice(startRow, endRow));
        }
        try {
          const page = await call('results:page', { ...shown, offset: startRow, limit: endRow - startRow });
          successCallback(page.rows, page.complete ? page.total : undefined);
          onShown(shown, page.complete ? page.total : null);
        } catch (error) {
          failCallback();
          toastError(error);
        }
      },
    };
  }, [answer, onShown]);

  useEffect(() => {
    if (datasource) spanAllRows(grid.current?.api, rowCount);
  }, [datasource, rowCount]);

  function reportRows({ api }: { api: GridApi<Cell[]> }) {
    const rows: Cell[][] = [];
    api.forEachNodeAfterFilterAndSort(({ data }) => rows.push(data!));
    onShown({ rows }, rows.length);
  }

  function onKey({ event, data, value }: CellKeyDownEvent<Cell[]>) {
    const { key, ctrlKey, metaKey } = event as KeyboardEvent;
    if (key === 'Enter' && data) onDrill?.(data);
    if (key === 'c' && (ctrlKey || metaKey) && getSelection()?.isCollapsed !== false)
      navigator.clipboard.writeText(clipboardText([[value]])).catch(toastError);
  }

  return (
    <AgGridReact<Cell[]>
      ref={grid}
      modules={modules}
      popupParent={document.body}
      theme={theme}
      columnDefs={columns}
      {...(datasource
        ? {
            rowModelType: 'infinite',
            datasource,
            cacheBlockSize: 200,
            maxBlocksInCache: 20,
            blockLoadDebounceMillis: 30,
            onModelUpdated: ({ api }) => spanAllRows(api, rowCount),
          }
        : { rowData: answer.rows, onSortChanged: reportRows, onFilterChanged: reportRows })}
      animateRows={false}
      enableCellTextSelection
      ensureDomOrder
      suppressDragLeaveHidesColumns
      suppressMovableColumns
      tooltipShowDelay={500}
      // Tab leaves the grid, as it leaves any other control; the arrow keys move inside it.
      tabToNextCell={() => false}
      tabToNextHeader={() => false}
      onRowClicked={({ data }) => data && getSelection()?.isCollapsed !== false && onDrill?.(data)}
      onCellKeyDown={(event) => onKey(event as CellKeyDownEvent<Cell[]>)}
    />
  );
}
