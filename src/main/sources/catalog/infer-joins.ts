import type { Column, Dialect, Join, Table } from '../../../shared/catalog.ts';
import type { Cell } from '../../../shared/cells.ts';
import { quoteName, quotePath, quoteText } from '../../sql/quote.ts';
import { joinCandidates } from './join-candidates.ts';
import type { Key } from './keys.ts';

/** Real data has a few orphans. */
const MIN_FOUND = 0.9;
/** What many programs store for a sale with no customer. */
const NO_ROW = ['0', '-1'];

export interface JoinEvidence {
  dialect: Dialect;
  /** Values sampled from a column. */
  keysOf(table: Table, column: Column): (string | number)[];
  /** A column's distinct short texts. */
  textsOf(table: Table, column: Column): string[];
  /** Undefined where the query failed or took too long. */
  probe(sql: string): Promise<Cell[][] | undefined>;
}

/** The share of the values that the key holds. */
async function shareFound(
  values: (string | number)[],
  key: Key,
  { dialect, probe }: JoinEvidence,
): Promise<number | undefined> {
  const asText = key.column.type === 'text';
  const list = values.map((value) => (asText || typeof value === 'string' ? quoteText(String(value), dialect) : value));
  const name = quoteName(key.column.name, dialect);
  const rows = await probe(
    `SELECT count(DISTINCT ${name}) FROM ${quotePath(key.table.path, dialect)} WHERE ${name} IN (${list.join(', ')})`,
  );
  return rows && Number(rows[0]?.[0]) / values.length;
}

/** The declared joins, and those that the names suggest and the data bears out. */
export async function inferJoins(tables: Table[], declared: Join[], evidence: JoinEvidence): Promise<Join[]> {
  const candidatesFor = joinCandidates(tables, evidence.textsOf);
  const tablesByName = new Map(tables.map((table) => [table.name, table]));
  const declaredFrom = Map.groupBy(declared, (join) => join.from.table);
  const joins = new Set(declared);

  /** SQLite does not enforce its keys, so one may name the wrong column. */
  async function isRefuted({ to }: Join, values: (string | number)[]): Promise<boolean> {
    const table = tablesByName.get(to.table);
    const column = table?.columns.find(({ name }) => name === to.columns[0]);
    if (evidence.dialect !== 'sqlite' || to.columns.length > 1 || values.length === 0 || !table || !column)
      return false;
    return (await shareFound(values, { table, column, primary: true }, evidence)) === 0;
  }

  for (const table of tables.filter(({ kind }) => kind === 'table')) {
    for (const column of table.columns) {
      if (column.sensitive || !['integer', 'decimal', 'text'].includes(column.type)) continue;
      const candidates = candidatesFor(table, column);
      if (candidates.length === 0) continue;
      const values = evidence.keysOf(table, column).filter((value) => !NO_ROW.includes(String(value)));
      const known = declaredFrom.get(table.name)?.find((join) => join.from.columns.includes(column.name));
      if (known && !(await isRefuted(known, values))) continue;
      for (const key of candidates) {
        const comparable = evidence.dialect === 'sqlite' || (key.column.type === 'text') === (column.type === 'text');
        const reversed = declaredFrom
          .get(key.table.name)
          ?.some(({ to }) => to.table === table.name && to.columns[0] === column.name);
        if (!comparable || reversed) continue;
        const holds =
          values.length > 0
            ? ((await shareFound(values, key, evidence)) ?? 0) >= (key.fit >= 90 ? 0.5 : MIN_FOUND)
            : key.primary && key.fit >= 85;
        if (!holds) continue;
        if (known) joins.delete(known);
        joins.add({
          from: { table: table.name, columns: [column.name] },
          to: { table: key.table.name, columns: [key.column.name] },
          inferred: true,
        });
        break;
      }
    }
  }
  return [...joins];
}
