import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { ShoptalkError } from '../../../shared/errors.ts';
import type { Workbench } from '../workbench.ts';
import { readDelimited } from './delimited.ts';
import type { Grid } from './grid.ts';
import { checkSize, MAX_FILE_BYTES } from './limits.ts';
import { readJson, readParquet } from './records.ts';
import { openText } from './text.ts';

export interface ReadFile {
  name: string;
  grids: Grid[];
  /** Of a text file. */
  encoding?: string;
}

const SAVE_AGAIN = 'Open it in your spreadsheet program, choose Save As, and pick Excel Workbook (.xlsx) or CSV.';

/** Refuses a file that is missing, empty or past the limit. Returns its size. */
export async function checkFile(path: string): Promise<number> {
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile()) throw new ShoptalkError('no-file', `There is no file at ${path}.`);
  if (found.size === 0) throw new ShoptalkError('bad-file', `${basename(path)} is empty.`);
  checkSize(`${basename(path)} is`, found.size, MAX_FILE_BYTES);
  return found.size;
}

function refusal(name: string, start: string): string | undefined {
  if (start.startsWith('\xD0\xCF\x11\xE0')) {
    // A protected workbook is wrapped in the same container as an old one.
    return /\.xls[xm]$/i.test(name)
      ? `${name} is protected by a password, or is an old workbook under a new name. Open it in Excel, remove any password (File, Info, Protect Workbook), and save it as Excel Workbook (.xlsx).`
      : `${name} is an old .xls workbook. ${SAVE_AGAIN}`;
  }
  if (/\.(xlsb|ods|numbers)$/i.test(name)) return `${name} is in a format that cannot be read. ${SAVE_AGAIN}`;
  if (/^(\xEF\xBB\xBF)?\s*<(\?xml|!doctype|html|table)/i.test(start))
    return `${name} is a web page or XML, not a table. ${SAVE_AGAIN}`;
  if (start.startsWith('SQLite format 3')) return `${name} is a database. Open it instead of importing it.`;
  if (start.startsWith('%PDF')) return `${name} is a PDF. Export the same report as CSV or XLSX.`;
  if (start.startsWith('\x1F\x8B') || /\.zip$/i.test(name))
    return `${name} is compressed. Unpack it, and import what is inside.`;
  return undefined;
}

/** The format is told from the first bytes, since exports often have the wrong extension. */
export async function readFile(bench: Workbench, path: string, encoding?: string): Promise<ReadFile> {
  const name = basename(path);
  const bytes = await buffer(createReadStream(path, { end: 255 })).catch(({ code }: NodeJS.ErrnoException) => {
    throw new ShoptalkError(
      'no-file',
      `${name} cannot be opened (${code}). Close it in other programs, and check that you may read it.`,
    );
  });
  const start = bytes.toString('latin1');
  const refused = refusal(name, start);
  if (refused) throw new ShoptalkError('bad-file', refused);
  if (start.startsWith('PK\x03\x04')) {
    const { readWorkbook } = await import('./workbook.ts');
    return { name, grids: await readWorkbook(bench, path, name) };
  }
  if (/\.parquet$/i.test(name)) return { name, grids: [await readParquet(bench, path, name)] };
  const text = await openText(bench, path, name, encoding);
  const isJson = /\.(json|jsonl|ndjson)$/i.test(name) || /^\[?\s*\{\s*"/.test(start);
  return { name, grids: [await (isJson ? readJson : readDelimited)(bench, text)], encoding: text.encoding };
}
