import type { Grid } from '../read/grid.ts';
import { literal, type Workbench } from '../workbench.ts';
import { columnKinds, fetchRows, isValue, kindOf, rowsWithin, type Kind, type Row } from './rows.ts';

const WORD =
  '(grand |sub-? ?|overall |net )?(totals?|totale|totaal|totaux|sum|summe|gesamt|gesamtsumme|zwischensumme|gesamtergebnis|sous-total|razem|итого|合計|合计|总计)';
/** Read by JavaScript and by DuckDB alike. */
const LABEL = `^\\s*${WORD}([ :(].*)?$|^.* ${WORD}:?\\s*$|^(summary|overall|closing balance|balance carried forward):?$`;
const ANY_LABEL = new RegExp(LABEL, 'i');
const BARE_LABEL = new RegExp(`^${WORD}:?$`, 'i');

const STATISTIC = /^((daily|weekly|monthly) )?(average|avg|mean|median|min|minimum|max|maximum|count)( per \w+)?:?$/i;
const PROFIT = /^(net|gross|operating)( operating)? (profit|income|loss|earnings)\b/i;

export const isTotalLabel = (cell: string | null | undefined): boolean => ANY_LABEL.test(cell ?? '');

export const hasTotalLabel = ({ cells }: Row): boolean => cells.some(isTotalLabel);

/** A row that may add up the rows above it. One that is not `certain` is a total only if it does. */
export interface TotalRow extends Row {
  certain: boolean;
}

/**
 * Averages at the foot, and profit or tax lines below a total, are worked out from other rows. They lose their cells, since
 * no sum can confirm them. "Average" and "Max" are also a rating and a name, so something has to set them apart.
 */
function derivedRows(rows: Row[], totals: TotalRow[], kinds: Kind[], describing: number[]): TotalRow[] {
  const taken = new Set(totals.map(({ place }) => place));
  const labelOf = (row: Row) => row.cells.find(Boolean) ?? '';
  const lastRecord = rows.findLastIndex((row) => !taken.has(row.place) && !STATISTIC.test(labelOf(row)));
  const derived: TotalRow[] = [];
  rows.forEach((row, at) => {
    const labelAt = row.cells.findIndex(Boolean);
    const amongFigures = kinds[labelAt] === 'number' && labelAt > 0 && kindOf(labelOf(row)) === 'text';
    if (taken.has(row.place) || !(at > lastRecord || amongFigures || PROFIT.test(labelOf(row)))) return;
    if (row.cells.some((cell) => kindOf(cell) === 'date')) return;
    const others = describing.filter((column) => column !== labelAt);
    const followsTotal = taken.has(rows[at - 1]?.place ?? -1);
    const apart =
      row.afterGap || isValue(kinds[labelAt]) || (others.length > 0 && others.every((column) => !row.cells[column]));
    if (!followsTotal && !(apart && at > lastRecord && lastRecord >= 0)) return;
    taken.add(row.place);
    derived.push({ ...row, cells: [], certain: true });
  });
  return derived;
}

/** "Total" is also a petrol station and the start of product names, so the rest of the row has to agree. */
export async function findTotalRows(
  bench: Workbench,
  grid: Grid,
  { rows, from, to }: { rows: Row[]; from: number; to: number },
): Promise<TotalRow[]> {
  const [first, last] = [rows[0], rows.at(-1)];
  if (!first || !last || first === last || grid.names) return [];
  // "Population, total" on most rows is what they hold.
  const labelColumns = first.cells.flatMap((_, column) => {
    const count = rows.filter(({ cells }) => isTotalLabel(cells[column])).length;
    return count > 0 && count <= Math.max(1, rows.length * 0.6) ? [column] : [];
  });
  const labelIn = ({ cells }: Row) => labelColumns.find((column) => isTotalLabel(cells[column])) ?? -1;
  const records = rows.filter((row) => labelIn(row) < 0 && row.filled > 1).slice(0, 50);
  const kinds = columnKinds(records);
  const describing = kinds.flatMap((kind, column) =>
    (kind === 'text' || kind === 'date') && records.filter(({ cells }) => cells[column]).length >= records.length * 0.75
      ? [column]
      : [],
  );

  const labelled = labelColumns.map((column) => `regexp_matches(c${column}, ${literal(LABEL)}, 'i')`);
  const candidates = await fetchRows(
    bench,
    grid,
    `rowid BETWEEN ${first.place} AND ${last.place} AND (${[`rowid = ${last.place}`, ...labelled].join(' OR ')})`,
  );

  const totals = rowsWithin(candidates, from, to).flatMap((row) => {
    const labelAt = labelIn(row);
    const others = describing.filter((column) => column !== labelAt);
    const blank = others.filter((column) => kindOf(row.cells[column]) === 'blank').length;
    const figures = row.cells.some((cell) => kindOf(cell) === 'number' || kindOf(cell) === 'year');
    if (labelAt < 0) return figures && others.length > 0 && blank === others.length ? [{ ...row, certain: false }] : [];
    const dated = row.cells.some((cell) => kindOf(cell) === 'date');
    const bare = BARE_LABEL.test(row.cells[labelAt] ?? '');
    const certain = bare
      ? !dated && (blank * 2 > others.length || (row.place === last.place && (blank > 0 || others.length === 0)))
      : figures && others.length > 1 && blank === others.length;
    return certain || (figures && (blank > 0 || others.length === 0 || (bare && !dated))) ? [{ ...row, certain }] : [];
  });
  return [...totals, ...derivedRows(rows, totals, kinds, describing)].sort((a, b) => a.place - b.place);
}
