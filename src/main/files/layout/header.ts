import { namesDate, namesMeasure, periodOf } from '../meaning/names.ts';
import { currencyOf } from '../values/numbers.ts';
import { columnKinds, isValue, kindOf, type Row } from './rows.ts';

const LOOK_AHEAD = 20;
const UNIT = /^[([]?(?:in )?([-–%#]|\p{Sc}|k?g|lbs?|[kcm]?m|m?l|h|hrs|min|m?s|kwh|pcs|units?|'?000s?)[)\]]?$/iu;

export interface Header {
  /** One for each column of the grid; null where it has no heading. */
  names: (string | null)[];
  /** Absent where the table starts straight with its data. */
  row?: Row;
  /** Positions among the rows given: of the header's first row, and of the first row of data. */
  start: number;
  dataStart: number;
}

/** Rows such as 1, 2, 3, 4… are month or day numbers across the top. */
function countsUp({ cells }: Row): boolean {
  const start = cells.indexOf('1');
  return start > 0 && [2, 3, 4, 5].every((number, step) => cells[start + 1 + step] === `${number}`);
}

function looksLikeData(row: Row, below: Row[]): boolean {
  if (row.filled * 2 <= Math.max(0, ...below.map(({ filled }) => filled))) return false;
  const kinds = columnKinds(below);
  const own = row.cells.map(kindOf);
  const fitting = own.filter(
    (kind, column) => isValue(kind) && (kind === kinds[column] || (below.length === 0 && kind !== 'year')),
  );
  const headings = own.filter((kind, column) => kind === 'text' && isValue(kinds[column]));
  return fitting.length > 0 && fitting.length >= headings.length;
}

const labelCount = ({ cells }: Row) =>
  new Set(cells.filter((cell) => cell && (kindOf(cell) === 'text' || periodOf(cell)))).size;

const isUnitsRow = (row: Row | undefined, header: Row): boolean =>
  row !== undefined &&
  row.filled <= header.filled &&
  row.cells.every((cell) => !cell || UNIT.test(cell) || currencyOf(cell));

/** A group's name stands over its first column only. It is needed where the names below it are blank or repeat. */
function withGroups(groups: Row | undefined, { cells }: Row): (string | null)[] {
  let group: string | null = null;
  const repeats = new Set(cells.filter(Boolean)).size < cells.filter(Boolean).length;
  return cells.map((name, column) => {
    const above = groups?.cells[column] ?? null;
    group = above ?? group;
    if (!name) return above;
    const needsGroup = repeats && group && group !== name && cells.indexOf(name) !== cells.lastIndexOf(name);
    return needsGroup ? `${group} ${name}` : name;
  });
}

function headerPosition(rows: Row[]): { at: number; headless?: true } {
  const firstData = rows.findIndex((row, at) => looksLikeData(row, rows.slice(at + 1, at + 1 + LOOK_AHEAD)));
  const data = rows[firstData];
  if (!data) {
    const widest = Math.max(...rows.map(({ filled }) => filled));
    return { at: rows.findIndex(({ filled }) => filled * 3 > widest * 2) };
  }
  // The fullest row of labels above the data: the first of its block, so that a record of text cannot win a tie.
  let best = -1;
  let bestCount = 0;
  rows.slice(0, firstData).forEach((row, at) => {
    const namesAValue = row.cells.some(
      (cell, column) => cell && isValue(kindOf(data.cells[column])) && (namesDate(cell) || namesMeasure(cell)),
    );
    const count = labelCount(row) + Number(namesAValue) / 2;
    const laterBlock = rows.slice(best + 1, at + 1).some(({ afterGap }) => afterGap);
    if (count > bestCount || (count === bestCount && laterBlock && row.filled >= data.filled))
      [best, bestCount] = [at, count];
  });
  const overValues = rows[best]?.cells.some((cell, column) => cell && isValue(kindOf(data.cells[column])));
  if (overValues && (bestCount >= 2 || data.filled <= 2)) return { at: best };
  return countsUp(data) ? { at: firstData } : { at: firstData, headless: true };
}

/** The header of the first table among these rows, below whatever titles and notes come first. */
export function findHeader(rows: Row[]): Header {
  const { at, headless } = headerPosition(rows);
  const row = rows[at];
  if (!row || headless) return { names: [], start: at, dataStart: at };

  const [above, below] = [rows[at - 1], rows[at + 1]];
  const isSubheading = (next: Row) =>
    next.filled > 1 &&
    !next.afterGap &&
    columnKinds(rows.slice(at + 2, at + LOOK_AHEAD)).filter(
      (kind, column) => isValue(kind) && !row.cells[column] && kindOf(next.cells[column]) === 'text',
    ).length > 0 &&
    next.cells.every((cell) => !isValue(kindOf(cell)));
  if (below && !isUnitsRow(below, row) && isSubheading(below)) {
    return { names: withGroups(row, below), row: below, start: at, dataStart: at + 2 };
  }
  const groups = above && above.filled > 1 && !row.afterGap ? above : undefined;
  const hasUnits =
    rows.length > at + 2 && isUnitsRow(below, row) && columnKinds(rows.slice(at + 2, at + LOOK_AHEAD)).some(isValue);
  return { names: withGroups(groups, row), row, start: at, dataStart: at + (hasUnits ? 2 : 1) };
}
