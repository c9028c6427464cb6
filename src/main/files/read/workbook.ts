import { readFile } from 'node:fs/promises';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import type { CellValue, Sheet } from 'hucre';
import { readXlsx, streamXlsxRows } from 'hucre/xlsx';
import { errorInfo, ShoptalkError } from '../../../shared/errors.ts';
import type { Workbench } from '../workbench.ts';
import { writeGrid, type Cells, type Grid } from './grid.ts';
import { checkSize, MAX_UNPACKED_BYTES } from './limits.ts';

/** Reading formats and merged cells takes about twenty times the unpacked size in memory. */
const DETAILED_BYTES = 30_000_000;
const HEAD_BYTES = 200_000;
const FIRST_DAY = Date.UTC(1900, 0, 1);

function momentText(moment: Date): string {
  if (Number.isNaN(moment.getTime())) return '#NUM!';
  const text = new Date(Math.round(moment.getTime() / 1000) * 1000).toISOString();
  const time = text.slice(11, 19);
  if (moment.getTime() < FIRST_DAY || text.startsWith('1904-01-01')) return time;
  return time === '00:00:00' ? text.slice(0, 10) : `${text.slice(0, 10)} ${time}`;
}

/** A spreadsheet shows 15 digits; those after them are noise from binary arithmetic. */
const shown = (value: number) => (Number.isInteger(value) ? value : Number(value.toPrecision(15)));

/** 1.234 could be read as over a thousand, and 1.2340 cannot. */
const unambiguous = (value: number) => `${shown(value)}`.replace(/\.\d{3}$/, '$&0');

/** As the sheet shows it, as far as that bears on its meaning: 00123, 15% or £4.5. */
function numberText(value: number, format = ''): string {
  if (!format) return `${shown(value)}`;
  const [positive = ''] = format.split(';');
  if (/^00+$/.test(positive) && Number.isInteger(value) && value >= 0) return `${value}`.padStart(positive.length, '0');
  if (positive.replace(/"[^"]*"|\\./g, '').includes('%')) return `${unambiguous(value * 100)}%`;
  const sign = /\p{Sc}/u.exec(positive.replace(/\[\$|_./g, ''))?.[0];
  return sign ? `${sign}${unambiguous(value)}` : `${shown(value)}`;
}

function cellText(value: CellValue | undefined, format?: string): string | null {
  if (value == null) return null;
  if (typeof value === 'number') return numberText(value, format);
  if (value instanceof Date) return momentText(value);
  // The space keeps text that may mean 1234 apart from the number 1.234. It is trimmed later.
  return typeof value === 'string' && /^-?\d{1,3}\.\d{3}$/.test(value) ? `${value} ` : `${value}`;
}

function detailedRows({ rows, cells, merges = [] }: Sheet): Cells[] {
  const texts = rows.map((values, row) =>
    values.map((value, column) => {
      const cell = typeof value === 'string' ? undefined : cells?.get(`${row},${column}`);
      return value === null && cell?.formula ? `=${cell.formula}` : cellText(value, cell?.style?.numFmt);
    }),
  );
  // A label merged down several rows belongs to each of them. A number is left on the first, to be counted once.
  for (const { startRow, endRow, startCol, endCol } of merges) {
    if (startCol !== endCol || typeof rows[startRow]?.[startCol] === 'number') continue;
    for (const below of texts.slice(startRow + 1, endRow + 1)) {
      if (below.some(Boolean)) below[startCol] = texts[startRow]?.[startCol] ?? null;
    }
  }
  return texts;
}

/** The workbook with only the first rows of each sheet. */
function shortened(bytes: Uint8Array): Uint8Array {
  const parts = unzipSync(bytes);
  for (const [path, part] of Object.entries(parts)) {
    if (!/worksheets\/[^/]+\.xml$/.test(path) || part.length <= HEAD_BYTES) continue;
    const [head, prefix = ''] = /^.*<\/(\w+:)?row>/s.exec(strFromU8(part.subarray(0, HEAD_BYTES))) ?? [];
    if (head)
      parts[path] = strToU8(`${head.replace(/<\/(\w+:)?sheetData>.*/s, '')}</${prefix}sheetData></${prefix}worksheet>`);
  }
  return zipSync(parts, { level: 0 });
}

/** The format that all the numbers of a column have, where they agree. */
function columnFormats({ rows, cells }: Sheet): (string | undefined)[] {
  return (rows[0] ?? []).map((_, column) => {
    const formats = new Set(
      rows.flatMap((values, row) =>
        typeof values[column] === 'number' ? [cells?.get(`${row},${column}`)?.style?.numFmt] : [],
      ),
    );
    return formats.size === 1 ? [...formats][0] : undefined;
  });
}

/** Streamed cells come without formats, so those of the sheet's first rows stand for the rest. */
async function* streamedRows(bytes: Uint8Array, head: Sheet): AsyncGenerator<Cells> {
  const formats = columnFormats(head);
  let next = 0;
  for await (const { index, values } of streamXlsxRows(bytes, { sheet: head.name })) {
    for (; next < index; next++) yield [];
    next++;
    yield values.map((value, column) => cellText(value, formats[column]));
  }
}

async function readSheets(bench: Workbench, bytes: Uint8Array, name: string): Promise<Grid[]> {
  let unpacked = 0;
  unzipSync(bytes, { filter: ({ originalSize }) => ((unpacked += originalSize), false) });
  checkSize(`${name} unpacks to`, unpacked, MAX_UNPACKED_BYTES);

  const isLarge = unpacked > DETAILED_BYTES;
  const { sheets } = await readXlsx(isLarge ? shortened(bytes) : bytes, { readStyles: true });
  const grids: Grid[] = [];
  for (const sheet of sheets) {
    const rows = isLarge ? streamedRows(bytes, sheet) : detailedRows(sheet);
    const cells = await writeGrid(bench, `${name}, sheet ${sheet.name},`, rows);
    grids.push({ ...cells, sheet: sheet.name, hidden: sheet.hidden || sheet.veryHidden });
  }
  return grids;
}

export async function readWorkbook(bench: Workbench, path: string, name: string): Promise<Grid[]> {
  try {
    return await readSheets(bench, await readFile(path), name);
  } catch (error) {
    if (error instanceof ShoptalkError) throw error;
    throw new ShoptalkError(
      'bad-file',
      `${name} cannot be read as a workbook (${errorInfo(error).message}). Open it in your spreadsheet program and save it as Excel Workbook (.xlsx) or CSV.`,
    );
  }
}
