import type { Table } from '../../../shared/catalog.ts';
import { errorInfo } from '../../../shared/errors.ts';
import { quoteName, quotePath } from '../../sql/quote.ts';
import { ColumnTally, type ColumnFacts } from '../catalog/column-tally.ts';
import { engines } from '../engines/engines.ts';
import type { CallContext } from '../rpc/messages.ts';
import { collect, execute, type Job } from './execute.ts';

/** A table of documents is not read to the end. */
const MAX_CHARACTERS = 50_000_000;

export type ProfileJob = Job & { table: Table; size: number };

export interface TableFacts {
  rows: number | null;
  /** Whether every row was read. */
  whole: boolean;
  /** By the column's position. Null for those that are not read. */
  columns: (ColumnFacts | null)[];
}

/** Reads the table if it has at most `size` rows, and otherwise a sample of that many. */
export async function profileTable({ table, size, ...job }: ProfileJob, { signal }: CallContext): Promise<TableFacts> {
  const { dialect } = job.target;
  const read = table.columns.filter((column) => !column.sensitive && column.type !== 'binary');
  const selection = {
    columns: read.map(({ name }) => quoteName(name, dialect)).join(', ') || '1',
    table: quotePath(table.path, dialect),
  };
  const from = `${selection.columns} FROM ${selection.table}`;
  const firstRows = dialect === 'tsql' ? `SELECT TOP ${size + 1} ${from}` : `SELECT ${from} LIMIT ${size + 1}`;

  const engine = await engines[dialect]();
  const mayBeLarge = table.kind === 'table' && (table.rows === null || table.rows > size);
  const sample = mayBeLarge
    ? await engine
        .sample?.(table, selection, size, (sql) => collect(sql, job, signal))
        .catch((error: unknown) => (errorInfo(error).code === 'query-failed' ? undefined : Promise.reject(error)))
    : undefined;

  const tallies = read.map(() => new ColumnTally());
  const binary = new Set<number>();
  let [rows, characters] = [0, 0];
  for await (const batch of execute(sample?.sql ?? firstRows, job, signal)) {
    rows += batch.rows.length;
    tallies.forEach((tally, index) => {
      if (batch.columns[index]?.type === 'binary') binary.add(index);
      for (const row of batch.rows) {
        const cell = row[index] ?? null;
        if (typeof cell === 'string') characters += cell.length;
        tally.add(cell);
      }
    });
    if (characters > MAX_CHARACTERS) break;
  }

  const whole = !sample && rows <= size && characters <= MAX_CHARACTERS;
  const estimate = sample?.rows ?? table.rows;
  return {
    rows: whole ? rows : estimate !== null && estimate >= rows ? estimate : null,
    whole,
    columns: table.columns.map((column) => {
      const index = read.indexOf(column);
      return binary.has(index)
        ? { found: { type: 'binary' } }
        : (tallies[index]?.facts(column, dialect, whole) ?? null);
    }),
  };
}
