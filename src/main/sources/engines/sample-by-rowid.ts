import type { Table } from '../../../shared/catalog.ts';
import type { Query, Sample, Selection } from './engine.ts';

const STRETCHES = 20;

/** Reads evenly spaced stretches of a table, the first and last rows among them, without scanning it. */
export async function sampleByRowid(
  _table: Table,
  { columns, table }: Selection,
  size: number,
  query: Query,
): Promise<Sample | undefined> {
  const [ends = []] = await query(
    `SELECT (SELECT min(rowid) FROM ${table}), (SELECT max(rowid) FROM ${table}),
       (SELECT rowid FROM ${table} ORDER BY rowid LIMIT 1 OFFSET ${size})`,
  );
  if (!ends.every((end) => typeof end === 'number')) return undefined;
  const [first, last, afterSize] = ends as [number, number, number];
  const step = Math.ceil((last - first + 1) / STRETCHES);
  const stretches = Array.from({ length: STRETCHES }, (_, index) => {
    const start = first + index * step;
    return `SELECT * FROM (SELECT ${columns} FROM ${table} WHERE rowid >= ${start} AND rowid < ${start + step}
      ORDER BY rowid ${index < STRETCHES / 2 ? 'ASC' : 'DESC'} LIMIT ${Math.floor(size / STRETCHES)})`;
  });
  return { rows: Math.round(((last - first) * size) / (afterSize - first)) + 1, sql: stretches.join(' UNION ALL ') };
}
