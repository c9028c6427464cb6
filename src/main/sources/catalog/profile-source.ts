import type { Column, Table } from '../../../shared/catalog.ts';
import { errorInfo } from '../../../shared/errors.ts';
import type { Host } from '../../../shared/host.ts';
import { ALL_VISIBLE } from '../../sql/guard/guard.ts';
import { deadline } from '../deadline.ts';
import type { Schema, Target } from '../engines/engine.ts';
import type { ColumnValues } from '../source.ts';
import type { TableFacts } from '../worker/profile-table.ts';
import { WorkerPool } from '../worker-pool.ts';
import { inferJoins } from './infer-joins.ts';
import { withKey } from './keys.ts';

/** The first pass reads about this many cells in all. The second reads tables of up to this many whole. */
const CELLS = { file: 2_000_000, server: 500_000 };
const SAMPLE_ROWS = { least: 500, most: 20_000 };
const MAX_VALUES = 1_000_000;
const DEADLINE_MS = { table: 15_000, view: 4000 };
/** If the second pass is this quick, the first is never shown, and the model's prompt changes once less. */
const SECOND_PASS_MS = 500;
/** Failures that concern one table, not the whole source. */
const PASSED_OVER = ['query-failed', 'refused', 'deadline', 'worker-died', 'source-corrupt'];

export interface Profile extends Schema {
  values: ColumnValues[];
}

/** Dates that could be either day first or month first follow the source's other dates, or else stay text. */
function withFacts(tables: Table[], facts: Map<Table, TableFacts>): Table[] {
  const formats = new Set([...facts.values()].flatMap(({ columns }) => columns.map((one) => one?.found.dateFormat)));
  return tables.map((table) => {
    const known = facts.get(table);
    if (!known) return table;
    const columns = table.columns.map((column, index) => {
      const { found, maybeDates = [] } = known.columns[index] ?? {};
      const usual = maybeDates.filter(({ dateFormat }) => formats.has(dateFormat));
      return { ...column, ...(usual.length === 1 ? usual[0] : found) };
    });
    return withKey({ ...table, rows: known.rows, columns });
  });
}

/** Columns with few values come first to the budget: those are the categories that questions name. */
function valuesOf(facts: Map<Table, TableFacts>): ColumnValues[] {
  const all = [...facts].flatMap(([table, { columns }]) =>
    table.columns.flatMap(({ name }, index) => {
      const found = columns[index]?.values;
      return found ? [{ table: table.name, column: name, ...found }] : [];
    }),
  );
  let left = MAX_VALUES;
  all
    .toSorted((a, b) => a.values.length - b.values.length)
    .forEach((column, index) => {
      const share = Math.floor(left / (all.length - index));
      if (column.values.length > share)
        Object.assign(column, { values: column.values.slice(0, share), complete: false });
      left -= column.values.length;
    });
  return all;
}

/**
 * Learns what the tables hold, one short query at a time, in a worker of its own so that no user's query waits for it.
 * `onSampled` gets an early profile where the full one is slow.
 */
export async function profileSource(
  host: Host,
  target: Target,
  schema: Schema,
  stop: AbortSignal,
  onSampled: (profile: Profile) => void,
): Promise<Profile> {
  const pool = new WorkerPool(host);
  const facts = new Map<Table, TableFacts>();
  const cells = CELLS['path' in target ? 'file' : 'server'];
  const columnCount = schema.tables.reduce((sum, table) => sum + table.columns.length, 0);
  const sampleSize = Math.max(SAMPLE_ROWS.least, Math.min(SAMPLE_ROWS.most, Math.floor(cells / columnCount)));

  async function ask<Name extends 'profile' | 'probe'>(name: Name, input: object, timeoutMs: number) {
    const limit = deadline(target, timeoutMs, stop);
    const job = { target, visibility: ALL_VISIBLE, timeoutMs, ...input };
    try {
      return await pool.use((worker) => worker.call(name, job as never, limit), limit.signal);
    } catch (error) {
      if (!PASSED_OVER.includes(errorInfo(error).code)) throw error;
      return undefined;
    } finally {
      limit.clear();
    }
  }

  async function read(table: Table, size: number): Promise<void> {
    const rows = facts.get(table)?.rows ?? table.rows;
    const found = await ask('profile', { table: { ...table, rows }, size }, DEADLINE_MS[table.kind]);
    if (found) facts.set(table, found);
  }

  const profiled = () => withFacts(schema.tables, facts);
  let early: NodeJS.Timeout | undefined;
  try {
    for (const table of schema.tables) if (table.kind === 'table') await read(table, sampleSize);
    const factsByName = new Map([...facts].map(([table, found]) => [table.name, found]));
    const factsOf = (table: Table, column: Column) =>
      factsByName.get(table.name)?.columns[table.columns.indexOf(column)];
    const joins = await inferJoins(profiled(), schema.joins, {
      dialect: target.dialect,
      keysOf: (table, column) => factsOf(table, column)?.keys ?? [],
      textsOf: (table, column) => factsOf(table, column)?.values?.values ?? [],
      probe: async (sql) => ask('probe', { sql }, DEADLINE_MS.view),
    });
    const snapshot = () => ({ tables: profiled(), joins, values: valuesOf(facts) });

    early = setTimeout(() => onSampled(snapshot()), SECOND_PASS_MS);
    let cellsLeft = cells * 5;
    for (const table of schema.tables) {
      const { whole, rows } = facts.get(table) ?? {};
      const size = Math.floor(cells / table.columns.length);
      if (table.kind === 'view') await read(table, sampleSize);
      else if (whole === false && (rows ?? size) <= size && cellsLeft > 0) {
        await read(table, size);
        cellsLeft -= (rows ?? size) * table.columns.length;
      }
    }
    return snapshot();
  } finally {
    clearTimeout(early);
    await pool.close();
  }
}
