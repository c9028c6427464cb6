import type { DuckDBAppender } from '@duckdb/node-api';
import type { Workbench } from '../workbench.ts';
import { checkColumns } from './limits.ts';

export type Cells = (string | null)[];

/** One sheet or file, cell for cell: a table of text columns `c0`, `c1`…, whose `rowid` is the row's place. */
export interface Grid {
  table: string;
  width: number;
  sheet?: string;
  hidden?: boolean;
  /** Where the format itself names the columns. */
  names?: string[];
  /** Of delimited text. Other formats store numbers as numbers, which arrive here in plain digits. */
  separator?: string;
  /** How many fields each of the first rows of delimited text has. */
  fieldCounts?: number[];
}

export const gridColumns = (width: number): string[] => Array.from({ length: width }, (_, index) => `c${index}`);

/** DuckDB takes a path as a pattern. */
export const exactPath = (path: string): string => path.replace(/[[*?]/g, '[$&]');

/** Fills a grid a row at a time, widening it as it goes. */
export async function writeGrid(
  bench: Workbench,
  origin: string,
  rows: AsyncIterable<Cells> | Iterable<Cells>,
): Promise<Pick<Grid, 'table' | 'width'>> {
  const table = await bench.create('TABLE', 'SELECT NULL::VARCHAR AS c0 LIMIT 0');
  let width = 1;
  let appender: DuckDBAppender = await bench.appender(table);
  for await (const cells of rows) {
    const needed = cells.length > width ? cells.findLastIndex((cell) => cell?.trim()) + 1 : 0;
    if (needed > width) {
      checkColumns(origin, needed);
      appender.closeSync();
      for (; width < needed; width++) await bench.run(`ALTER TABLE ${table} ADD c${width} VARCHAR`);
      appender = await bench.appender(table);
    }
    for (let index = 0; index < width; index++) {
      const cell = cells[index];
      if (cell?.trim()) appender.appendVarchar(cell);
      else appender.appendNull();
    }
    appender.endRow();
  }
  appender.closeSync();
  return { table, width };
}
