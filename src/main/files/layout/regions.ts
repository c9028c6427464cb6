import { periodOf } from '../meaning/names.ts';
import { findHeader, type Header } from './header.ts';
import { columnKinds, isValue, kindOf, rowsWithin, textOf, usualFill, type PlacedCells, type Row } from './rows.ts';
import { hasTotalLabel } from './total-rows.ts';

const WINDOW = 60;
const NOTE =
  /^(#\s|[*`]|\/\/|(notes?|source|generated|exported|printed|report|page|end of|copyright|applied filters|disclaimer)\b|©|\(?\d+ (rows?|records?)\b)/i;

const DETAIL = /:$|^total\b|\bbalance\b/i;

/** One table on a sheet. */
export interface Region {
  /** The grid's columns that it may use: `from` up to, but without, `to`. */
  from: number;
  to: number;
  header: Header;
  /** Of a long table, the first and the last. */
  rows: Row[];
  above: Row[];
  below: Row[];
}

/** A block that is a table by itself is judged alone, so that a wider table further down does not hide it. */
function windowAt(rows: Row[], start: number): Row[] {
  const ahead = rows.slice(start, start + WINDOW);
  const blocks = ahead.flatMap(({ afterGap }, at) => (afterGap && at > 0 ? [at] : []));
  const end = blocks.find(
    (at, index) => ahead.slice(blocks[index - 1] ?? 0, at).filter(({ filled }) => filled > 1).length >= 3,
  );
  return ahead.slice(0, end);
}

const isCaption = (row: Row | undefined) => row?.filled === 1;

/** Where the next table's captions or header begin, or the end of the rows. */
function nextTable(rows: Row[], dataStart: number, header: Header): number {
  const first = rows.slice(dataStart, dataStart + 20);
  const firstBlock = first.findIndex(({ afterGap }, at) => afterGap && at > 1);
  const body = firstBlock < 0 ? first : first.slice(0, firstBlock);
  const kinds = columnKinds(body);
  const width = Math.max(header.row?.filled ?? 0, ...body.map(({ filled }) => filled));

  for (let at = dataStart + 1; at < rows.length - 1; at++) {
    const [before, row, next] = rows.slice(at - 1, at + 2) as [Row, Row, Row];
    if (row.filled < 2 || !(row.afterGap || isCaption(before) || hasTotalLabel(before))) continue;
    if (!row.cells.every((cell) => !cell || kindOf(cell) === 'text' || periodOf(cell))) continue;
    const words = row.cells.flatMap((cell, column) => (kindOf(cell) === 'text' ? [column] : []));
    const starts =
      textOf(row) === (header.row && textOf(header.row))
        ? isCaption(before) || hasTotalLabel(before)
        : row.filled > width ||
          (words.some((column) => isValue(kindOf(next.cells[column]))) &&
            !row.cells.some((cell, column) => cell && isValue(kinds[column]) && kindOf(cell) === kinds[column])) ||
          (row.afterGap &&
            words.filter((column) => isValue(kinds[column])).length * 2 > kinds.filter(isValue).length &&
            next.filled > 1);
    if (!starts) continue;
    let start = at;
    while (start > dataStart + 1 && isCaption(rows[start - 1]) && !hasTotalLabel(rows[start - 1] as Row)) start--;
    return start;
  }
  return rows.length;
}

/** How many rows at the end are notes. A short row that follows the data directly is a record, unless it reads as a note. */
function footerLength(rows: Row[]): number {
  const usual = usualFill(rows);
  const kinds = columnKinds(rows.slice(0, 20));
  const misplaced = ({ cells }: Row) => cells.some((cell, column) => isValue(kinds[column]) && kindOf(cell) === 'text');
  const isShort = (row: Row) => row.filled * 2 <= usual && (row.filled <= 2 || misplaced(row));
  const isNote = (row: Row) => isShort(row) && !hasTotalLabel(row) && row.cells.some((cell) => kindOf(cell) === 'text');
  const shortFrom = rows.findLastIndex((row) => !isNote(row) && textOf(row) !== '```') + 1;
  const start = rows.findIndex(
    (row, at) =>
      at >= Math.max(1, shortFrom) &&
      (row.afterGap ||
        hasTotalLabel(rows[at - 1] as Row) ||
        NOTE.test(textOf(row)) ||
        (row.filled === 1 && misplaced(row))),
  );
  return start < 0 ? 0 : rows.length - start;
}

function regionsDown(rows: Row[], from: number, to: number): Region[] {
  const regions: Region[] = [];
  for (let start = 0; start < rows.length;) {
    const header = findHeader(windowAt(rows, start));
    const end = nextTable(rows, start + header.dataStart, header);
    const body = rows.slice(start + header.dataStart, end);
    const below = body.splice(body.length - footerLength(body));
    regions.push({ from, to, header, rows: body, above: rows.slice(start, start + header.start), below });
    start = end;
  }
  return regions;
}

/** An empty column parts two tables only if they do not read as one: their headers or their ends differ. */
function standApart(left: Row[], right: Row[]): boolean {
  const [one, other] = [left, right].map((rows) => {
    const wide = rows.filter(({ filled }) => filled > 1);
    const header = wide.length > 1 ? findHeader(windowAt(rows, 0)).row : undefined;
    const body = wide.filter(({ place }) => header && place > header.place);
    return (
      header && {
        header,
        end: body.at(-1)?.place ?? 0,
        solid: body.length > 1 && !body.some(({ afterGap }) => afterGap),
      }
    );
  });
  if (!one || !other) return false;
  if (one.header.place !== other.header.place) return true;
  if (one.header.cells.some((name) => name && other.header.cells.includes(name))) return true;
  return Math.abs(one.end - other.end) > 1 && (one.end < other.end ? one : other).solid;
}

export function findRegions(placed: PlacedCells[]): Region[] {
  const width = (placed[0]?.length ?? 1) - 1;
  const used = Array.from({ length: width }, (_, column) =>
    placed.some((row) => (row[column + 1] as string | null)?.trim()),
  );
  const regions: Region[] = [];
  let from = 0;
  for (let column = 1; column < width; column++) {
    if (!used[column] || used[column - 1]) continue;
    const left = rowsWithin(placed, from, column);
    if (!standApart(left, rowsWithin(placed, column))) continue;
    regions.push(...regionsDown(left, from, column));
    from = column;
  }
  return [...regions, ...regionsDown(rowsWithin(placed, from), from, width)];
}

/** Export details such as "Account: 123", a statement's totals and balances, or a page of prose. */
export function isNotes({ header, rows }: Region): boolean {
  const all = header.row ? [header.row, ...rows] : rows;
  const widest = Math.max(0, ...all.map(({ filled }) => filled));
  if (all.length > 40 || widest > 2) return false;
  if (widest < 2)
    return all.length < 2 || textOf(all[0] as Row).split(' ').length > 2 || all.some((row) => textOf(row).length > 60);
  const values = new Set(rows.map(({ cells }) => kindOf(cells.findLast(Boolean))));
  const labelled = all.filter(({ cells }) => DETAIL.test(cells.find(Boolean) ?? '')).length * 2 > all.length;
  return labelled || !header.row || (values.has('date') && values.size > 1);
}
