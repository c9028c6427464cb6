import { ShoptalkError } from '../../../shared/errors.ts';
import type { SetAside } from '../../../shared/files.ts';
import { gridColumns, type Grid } from '../read/grid.ts';
import type { ReadFile } from '../read/read-file.ts';
import { uniqueNames } from '../unique-names.ts';
import { literal, type Workbench } from '../workbench.ts';
import { findRegions, isNotes, type Region } from './regions.ts';
import { fetchEnds, hasDates, textOf, usualFill, type Row } from './rows.ts';
import { findTotalRows, type TotalRow } from './total-rows.ts';

/** One table on one sheet, still as text. */
export interface SheetTable {
  grid: Grid;
  /** The file and sheet, for messages. */
  origin: string;
  /** The line right above it, where a sheet has several tables. */
  caption?: string;
  columns: { name: string; unnamed: boolean }[];
  /** Its cells as `s0`, `s1`… and each row's `place`, total rows included. */
  view: string;
  rowCount: number;
  totals: TotalRow[];
  /** For each of `columns`, where it is in a total row's cells. */
  gridPlaces: number[];
  dated: boolean;
}

function columnLetters(index: number): string {
  return (index >= 26 ? columnLetters(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));
}

const tidyName = (name: string) =>
  name
    .normalize('NFC')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/\p{Cf}/gu, '')
    .trim();

/** A value that holds the separator but no quotes pushes the rest of its row into the wrong columns. */
async function checkRowLengths(
  bench: Workbench,
  grid: Grid,
  origin: string,
  { header }: Region,
  inRange: string,
): Promise<void> {
  const fields = header.row && grid.fieldCounts?.[header.row.place];
  if (!fields || fields >= grid.width) return;
  const overlong = `coalesce(${gridColumns(grid.width).slice(fields)}) IS NOT NULL`;
  const [all, long, first = 0] = await bench.numbers(
    `SELECT count(c0), count(*) FILTER (${overlong}), min(rowid) FILTER (${overlong}) FROM ${grid.table} WHERE ${inRange}`,
  );
  if (!long || (long === all && long > 5)) return;
  throw new ShoptalkError(
    'bad-file',
    `Row ${first + 1} of ${origin} has more values than the header has names (${fields}). A value that contains "${grid.separator}" needs quotation marks around it.`,
  );
}

/** In a report with subtotals, a line with one word on it heads the rows below. Returns that word's column. */
function headingColumn({ rows }: Region, totals: TotalRow[]): number | undefined {
  const totalPlaces = new Set(totals.map(({ place }) => place));
  const first = rows[0];
  if (!first || first.filled > 1 || usualFill(rows) < 2 || totalPlaces.size < 2) return undefined;
  return first.cells.findIndex(Boolean);
}

async function tableOf(
  bench: Workbench,
  grid: Grid,
  origin: string,
  region: Region,
  aside: SetAside[],
): Promise<SheetTable> {
  const { header, rows, from, to } = region;
  const inRange = grid.names ? 'true' : `rowid BETWEEN ${rows[0]?.place} AND ${rows.at(-1)?.place}`;
  await checkRowLengths(bench, grid, origin, region, inRange);
  const totals = await findTotalRows(bench, grid, region);
  const all = gridColumns(to).slice(from);
  const onlyIn = (column: string) =>
    ['true', ...all.filter((other) => other !== column).map((other) => `${other} IS NULL`)].join(' AND ');

  const heading = headingColumn(region, totals);
  const named = header.row?.cells.flatMap((cell, column) => (cell ? [[`c${column}`, literal(cell)]] : [])).slice(0, 3);
  const leftOut = [
    { reason: undefined, test: `${onlyIn(all[0] ?? '')} AND trim(coalesce(${all[0]}, '')) = ''` },
    {
      reason: 'The header again',
      test:
        named
          ?.map(([column, name]) => `CASE WHEN contains(${column}, ${name}) THEN trim(${column}) = ${name} END`)
          .join(' AND ') ?? 'false',
    },
    {
      reason: 'Section headings, now the column Section',
      test: heading === undefined ? 'false' : `c${heading} IS NOT NULL AND ${onlyIn(`c${heading}`)}`,
    },
  ];
  const inAll = await bench.count(`${grid.table} WHERE ${inRange}`);
  const counts: number[] = [];
  for (const { test } of leftOut) counts.push(await bench.count(`${grid.table} WHERE ${inRange} AND ${test}`));
  leftOut.forEach(({ reason }, at) => reason && counts[at] && aside.push({ origin, rows: counts[at], reason }));
  const kept = leftOut.flatMap(({ test }, at) => (counts[at] ? [`(${test}) IS NOT TRUE`] : []));

  const gridPlaces = all.map((_, at) => from + at);
  const cells = gridPlaces.map((column) => `c${column}`);
  const given = gridPlaces.map((column) => tidyName(header.names[column] ?? ''));
  let source = `(SELECT rowid AS place, * FROM ${grid.table} WHERE ${inRange})`;
  if (heading !== undefined) {
    source = `(SELECT *, last_value(CASE WHEN ${leftOut[2]?.test} THEN c${heading} END IGNORE NULLS) OVER (ORDER BY place) AS section FROM ${source})`;
    cells.push('section');
    given.push('Section');
  }
  const names = uniqueNames(given.map((name, at) => name || `Column ${columnLetters(from + at)}`));
  const body = `${source} WHERE ${['true', ...kept].join(' AND ')}`;
  const filled = given.includes('')
    ? await bench.numbers(
        `SELECT ${cells.map((cell, at) => (given[at] ? 1 : `count(${cell})`))} FROM ${body} AND place NOT IN (${[-1, ...totals.map(({ place }) => place)]})`,
      )
    : [];
  const used = <Item>(items: Item[]) => items.filter((_, at) => filled[at] !== 0);
  return {
    grid,
    origin,
    totals,
    columns: used(names.map((name, at) => ({ name, unnamed: !given[at] }))),
    gridPlaces: used(gridPlaces),
    view: await bench.create(
      'VIEW',
      `SELECT ${['place', ...used(cells).map((cell, at) => `${cell} AS s${at}`)]} FROM ${body}`,
    ),
    rowCount: counts.reduce((left, count) => left - count, inAll),
    dated: hasDates(rows),
  };
}

const quoted = (rows: Row[]) =>
  `“${textOf(rows[0] as Row)
    .replace(/\s+/g, ' ')
    .slice(0, 60)}”`;

async function regionsOf(bench: Workbench, grid: Grid): Promise<Region[]> {
  if (!grid.names) return findRegions(await fetchEnds(bench, grid));
  const header = { names: grid.names, start: 0, dataStart: 0 };
  return [{ from: 0, to: grid.width, header, rows: [], above: [], below: [] }];
}

/** The tables of a file. Titles, notes and the like go to `aside`. */
export async function sheetTables(bench: Workbench, file: ReadFile, aside: SetAside[]): Promise<SheetTable[]> {
  const found: { grid: Grid; region: Region; notes: boolean; origin: string }[] = [];
  for (const grid of file.grids) {
    const origin = file.grids.length > 1 ? `${file.name}, sheet ${grid.sheet}` : file.name;
    for (const region of await regionsOf(bench, grid))
      found.push({ grid, region, origin, notes: !grid.names && isNotes(region) });
  }
  const withRows = found.filter(({ grid, region }) => grid.names?.length || region.rows.length > 0);
  const visible = withRows.filter(({ grid, notes }) => !notes && !grid.hidden);
  const chosen = [visible, withRows.filter(({ notes }) => !notes), withRows].find(({ length }) => length > 0);
  if (!chosen)
    throw new ShoptalkError(
      'bad-file',
      `${file.name} has no rows of data${found.length > 0 ? ' below its header' : ''}.`,
    );

  const tables: SheetTable[] = [];
  for (const entry of found) {
    const { grid, region, origin } = entry;
    const { above, below, header, rows } = region;
    if (!chosen.includes(entry)) {
      const lines = [...above, ...(header.row ? [header.row] : []), ...rows, ...below];
      const reason = grid.hidden ? 'The sheet is hidden. Unhide it to import it' : 'Notes, or a header without rows';
      if (lines.length > 0) aside.push({ origin, rows: lines.length, reason: `${reason}: ${quoted(lines)}` });
      continue;
    }
    if (above.length > 0)
      aside.push({ origin, rows: above.length, reason: `Title or notes above the header: ${quoted(above)}` });
    if (below.length > 0) aside.push({ origin, rows: below.length, reason: `Notes below the table: ${quoted(below)}` });
    const shared = chosen.filter((other) => other.grid === grid).length > 1;
    const caption = shared && above.at(-1)?.filled === 1 ? tidyName(textOf(above.at(-1) as Row)) : undefined;
    const table = await tableOf(bench, grid, caption ? `${origin}, under “${caption}”` : origin, region, aside);
    if (table.columns.length > 0) tables.push({ ...table, caption });
  }
  return tables;
}
