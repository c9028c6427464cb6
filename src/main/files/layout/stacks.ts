import { headerKey, periodOf } from '../meaning/names.ts';
import type { Report } from '../report.ts';
import { freeName } from '../unique-names.ts';
import { literal, ROW, type Workbench } from '../workbench.ts';
import type { SheetTable } from './sheet-tables.ts';

/** A stacked row's number is its part's position times this, plus its place on the sheet. */
export const PART_STRIDE = 2 ** 32;

/** Tables with the same columns, to be read as one. */
export interface Stack {
  parts: SheetTable[];
  names: string[];
  /** The column that tells the parts apart, where there are several. */
  labelName?: string;
}

/** Position among its own columns of each of the first part's. Columns without names go by their order. */
export function placesIn(part: SheetTable, first: SheetTable): number[] {
  const keys = (table: SheetTable) =>
    table.columns.map(({ name, unnamed }, at) => (unnamed ? `#${at}` : headerKey(name)));
  const own: (string | null)[] = keys(part);
  return keys(first).map((key) => {
    const at = own.indexOf(key);
    if (at >= 0) own[at] = null;
    return at;
  });
}

const labelOf = ({ caption, grid }: SheetTable, at: number, parts: SheetTable[]) =>
  caption ?? (parts.some((other) => other.grid !== grid) ? (grid.sheet ?? '') : `${at + 1}`);

/** The cells of all the parts as `s0`, `s1`…, the label last, without the rows whose numbers are given. */
export function stackQuery({ parts, labelName }: Stack, without: number[] = []): string {
  const selects = parts.map((part, at) => {
    const cells = placesIn(part, parts[0] as SheetTable).map((place) => `s${place}`);
    if (labelName) cells.push(literal(labelOf(part, at, parts)));
    return `SELECT ${at > 0 ? `place + ${at * PART_STRIDE}` : 'place'} AS ${ROW}, ${cells.map((cell, index) => `${cell} AS s${index}`)} FROM ${part.view}`;
  });
  const others = without.length > 0 ? `WHERE ${ROW} NOT IN (${without})` : '';
  return `FROM (${selects.join(' UNION ALL ')}) ${others}`;
}

/**
 * Sets aside a part whose rows all stand in a larger or an earlier one. Without dates, January and February may well
 * have the same rows, so there only an exact copy that is not named as a period counts.
 */
async function withoutCopies(bench: Workbench, parts: SheetTable[], report: Report): Promise<SheetTable[]> {
  const ranked = parts.toSorted((a, b) => b.rowCount - a.rowCount);
  const cells = (parts[0] as SheetTable).columns.map((_, at) => `s${at}`);
  const counts = await bench.rows<[number, number, number]>(
    `SELECT part::INTEGER, count(*)::INTEGER, min(first)::INTEGER FROM (
       SELECT ${ROW} // ${PART_STRIDE} AS part, min(part) OVER (PARTITION BY hash(${cells})) AS first
       FROM (${stackQuery({ parts: ranked, names: [] })})) WHERE first < part GROUP BY part ORDER BY part`,
  );
  const copies = new Set<SheetTable>();
  for (const [at, repeated, first] of counts) {
    const [part, original] = [ranked[at], ranked[first]] as [SheetTable, SheetTable];
    const sameUndated = part.rowCount === original.rowCount && !periodOf(labelOf(part, at, parts));
    if (repeated === part.rowCount && (part.dated || sameUndated)) {
      copies.add(part);
      report.setAside.push({
        origin: part.origin,
        rows: part.rowCount,
        reason: `A copy of rows in ${original.origin}`,
      });
    } else if (part.dated) {
      report.doubt(`${repeated} of the rows in ${part.origin} are also in ${original.origin}. Both are counted.`);
    }
  }
  return parts.filter((part) => !copies.has(part));
}

export async function stackTables(
  bench: Workbench,
  tables: SheetTable[],
  allowed: boolean,
  report: Report,
): Promise<Stack[]> {
  const groups: SheetTable[][] = [];
  for (const table of tables) {
    const alike = ([first]: SheetTable[]) =>
      first?.columns.length === table.columns.length && !placesIn(table, first).includes(-1);
    const group = allowed ? groups.find(alike) : undefined;
    if (group) group.push(table);
    else groups.push([table]);
  }
  const stacks: Stack[] = [];
  for (const group of groups) {
    const parts = group.length > 1 ? await withoutCopies(bench, group, report) : group;
    const names = (parts[0] as SheetTable).columns.map(({ name }) => name);
    const label = parts.every(({ grid }) => grid === parts[0]?.grid) ? 'Part' : 'Sheet';
    stacks.push({ parts, names, labelName: parts.length > 1 ? freeName(label, names) : undefined });
  }
  return stacks;
}
