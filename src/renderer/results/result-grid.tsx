import {
  CellStyleModule,
  ClientSideRowModelApiModule,
  ClientSideRowModelModule,
  createGrid,
  InfiniteRowModelModule,
  NumberFilterModule,
  TextFilterModule,
  themeQuartz,
  TooltipModule,
  type CellKeyDownEvent,
  type GridApi,
  type GridOptions,
} from 'ag-grid-community';
import { useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react';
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

const COMMON_OPTIONS: GridOptions<Cell[]> = {
  theme,
  animateRows: false,
  ensureDomOrder: true,
  suppressDragLeaveHidesColumns: true,
  suppressMovableColumns: true,
  tooltipShowDelay: 500,
  // Tab leaves the grid, as it leaves any other control; the arrow keys move inside it.
  tabToNextCell: () => false,
  tabToNextHeader: () => false,
};

interface Props {
  answer: Answer;
  /** Null while rows still arrive. */
  rowCount: number | null;
  /** Sorting or filtering changed what is shown. `count` is null where it is that of the whole result. */
  onShown(shown: ShownRows, count: number | null): void;
  onDrill?(row: Cell[]): void;
}

/** Where the grid's rows come from: the answer itself, or pages of its result. */
function rowOptions(answer: Answer, onShown: Props['onShown']): GridOptions<Cell[]> {
  const whole = allRows(answer);
  if ('rows' in whole) {
    const reportRows = ({ api }: { api: GridApi<Cell[]> }) => {
      const rows: Cell[][] = [];
      api.forEachNodeAfterFilterAndSort(({ data }) => rows.push(data!));
      onShown({ rows }, rows.length);
    };
    return { rowData: whole.rows, onSortChanged: reportRows, onFilterChanged: reportRows };
  }
  return {
    rowModelType: 'infinite',
    cacheBlockSize: 200,
    maxBlocksInCache: 20,
    blockLoadDebounceMillis: 30,
    datasource: {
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
    },
  };
}

/** The grid draws its own cells. With a React component for each, scrolling makes several times the garbage. */
export function ResultGrid({ answer, rowCount, onShown, onDrill }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const grid = useRef<GridApi<Cell[]>>(null);
  const drill = useEffectEvent((row?: Cell[]) => row && onDrill?.(row));

  /** Has the scroll bar span the whole result, as soon as its size is known. */
  const spanAllRows = useEffectEvent((api: GridApi | null) => {
    if (rowCount === null || api?.getGridOption('rowModelType') !== 'infinite') return;
    if (!api.isLastRowIndexKnown() && !api.isAnyFilterPresent()) api.setRowCount(rowCount, true);
  });

  const draw = useEffectEvent(() => {
    const isTextSelected = () => getSelection()?.isCollapsed === false;
    const options: GridOptions<Cell[]> = {
      ...COMMON_OPTIONS,
      ...rowOptions(answer, onShown),
      columnDefs: gridColumns(answer),
      popupParent: document.body,
      onModelUpdated: ({ api }) => spanAllRows(api),
      onRowClicked: ({ data }) => isTextSelected() || drill(data),
      onCellKeyDown(pressed) {
        const { event, data, value } = pressed as CellKeyDownEvent<Cell[]>;
        const { key, ctrlKey, metaKey } = event as KeyboardEvent;
        if (key === 'Enter') drill(data);
        if (key === 'c' && (ctrlKey || metaKey) && !isTextSelected())
          navigator.clipboard.writeText(clipboardText([[value]])).catch(toastError);
      },
    };
    return createGrid(box.current!, options, { modules });
  });

  useLayoutEffect(() => {
    const api = (grid.current = draw());
    return () => api.destroy();
  }, [answer.rows]);

  useEffect(() => spanAllRows(grid.current), [rowCount]);

  return <div ref={box} style={{ height: '100%' }} />;
}
