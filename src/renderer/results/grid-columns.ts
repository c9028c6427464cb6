import type { ColDef, IFilterOptionDef, SortModelItem } from 'ag-grid-community';
import type { Answer } from '../../shared/answer.ts';
import type { Cell } from '../../shared/cells.ts';
import type { CallInput } from '../../shared/contract.ts';
import { formatCell, isNumeric, type ColumnInfo } from '../../shared/format-cell.ts';

export type Arrangement = Required<Pick<CallInput<'results:page'>, 'sort' | 'filters'>>;
type Test = Arrangement['filters'][number]['test'];

const MAX_WIDTH = 320;
const PADDING = 32;
/** Room in a heading for the sort and filter icons. */
const ICONS_WIDTH = 24;
const MAX_SHOWN_CHARACTERS = 500;

const ruler = new OffscreenCanvas(1, 1).getContext('2d')!;
ruler.font = "13px 'Inter Variable', system-ui, sans-serif";
/** Figures are set in digits of one width, about that of a zero. */
const widthOf = (text: string) => ruler.measureText(text.slice(0, 60).replace(/\d/g, '0')).width;

const textOrder = new Intl.Collator(undefined, { numeric: true });

/** Figures too long for a double arrive as strings, and differ only in their text. */
const figureOrder = (a: Cell, b: Cell) =>
  Number(a) - Number(b) || textOrder.compare(String(a), String(b)) * (Number(a) < 0 ? -1 : 1);

function filterOptions(column: ColumnInfo): IFilterOptionDef[] {
  const option = (test: Test, displayName: string, passes: (cell: string, typed: string) => boolean) => ({
    displayKey: test,
    displayName,
    predicate: ([typed]: Cell[], cell: Cell) =>
      cell !== null && passes(String(cell).toLowerCase(), String(typed).toLowerCase()),
  });
  if (isNumeric(column))
    return [
      option('equals', 'Equals', (cell, typed) => Number(cell) === Number(typed)),
      option('at-least', 'At least', (cell, typed) => Number(cell) >= Number(typed)),
      option('at-most', 'At most', (cell, typed) => Number(cell) <= Number(typed)),
    ];
  const contains = option('contains', 'Contains', (cell, typed) => cell.includes(typed));
  if (column.type !== 'date' && column.type !== 'timestamp')
    return [contains, option('equals', 'Is exactly', (cell, typed) => cell === typed)];
  return [
    contains,
    option('at-least', 'On or after', (cell, typed) => cell >= typed),
    option('at-most', 'On or before', (cell, typed) => cell.slice(0, typed.length) <= typed),
  ];
}

export function gridColumns({ columnInfo, columns, rows, currency }: Answer): ColDef<Cell[], Cell>[] {
  return columnInfo.map((column, index) => {
    const show = (cell: Cell | undefined) =>
      cell === undefined ? '' : formatCell(cell, column, currency).slice(0, MAX_SHOWN_CHARACTERS);
    const widths = rows.slice(0, 50).map((row) => widthOf(show(row[index])));
    const width = Math.min(MAX_WIDTH, Math.ceil(Math.max(widthOf(column.label) + ICONS_WIDTH, ...widths)) + PADDING);
    const order = isNumeric(column) ? figureOrder : (a: Cell, b: Cell) => textOrder.compare(String(a), String(b));
    const isFigure = isNumeric(column) && column.format !== 'plain';
    const isDate = column.type === 'date' || column.type === 'timestamp';
    return {
      colId: String(index),
      headerName: column.label,
      headerTooltip: columns[index],
      headerClass: isFigure ? 'ag-right-aligned-header' : undefined,
      cellClass: ({ value }) => [isFigure ? 'ag-right-aligned-cell' : '', value === null ? 'result-null' : ''],
      cellDataType: false,
      flex: width,
      minWidth: width,
      valueGetter: ({ data }) => data?.[index],
      valueFormatter: ({ data }) => show(data?.[index]),
      // The whole of a long text, and the exact figure behind a rounded one.
      tooltipValueGetter: ({ value }) =>
        value != null && (String(value).length > 38 || /\.\d{3}/.test(String(value)))
          ? String(value).slice(0, 2000)
          : undefined,
      comparator: (a, b) => (a == null || b == null ? Number(b == null) - Number(a == null) : order(a, b)),
      filter: isNumeric(column) ? 'agNumberColumnFilter' : 'agTextColumnFilter',
      filterParams: {
        filterOptions: filterOptions(column),
        maxNumConditions: 1,
        buttons: ['reset'],
        debounceMs: 300,
        filterPlaceholder: isDate ? 'YYYY-MM-DD' : 'Filter…',
      },
    };
  });
}

/** The grid's sorting and filters, as `results:page` takes them. */
export function arrangement(
  sortModel: SortModelItem[],
  filterModel: Record<string, { type: Test; filter: Cell }>,
): Arrangement {
  return {
    sort: sortModel.map(({ colId, sort }) => ({ column: Number(colId), descending: sort === 'desc' })),
    filters: Object.entries(filterModel).map(([colId, { type, filter }]) => ({
      column: Number(colId),
      test: type,
      value: String(filter),
    })),
  };
}
