import { isNumeric } from '../columns/column.ts';
import type { Typed } from '../columns/typed-table.ts';
import { freeName } from '../unique-names.ts';
import { id, ROW, type Workbench } from '../workbench.ts';
import { addsUp, PENNY, SCREENED_ROWS } from './sample.ts';

const MAX_LEVELS = 3;

type Figures = [row: string, ...figures: number[]];

/** The rows that head groups, if the whole table falls into groups whose other rows add up to `times` their heading. */
function headings(rows: Figures[], column: number, times: number): Figures[] | undefined {
  const found: Figures[] = [];
  let [left, lines, several] = [0, 1, 0];
  for (const row of rows) {
    const value = row[column] as number;
    if (lines > 0 && Math.abs(left) < PENNY && (value !== 0 || found.length === 0)) {
      found.push(row);
      [left, lines] = [value * times, 0];
    } else {
      left -= value;
      several += Number(++lines === times + 1);
    }
  }
  return lines > 0 && Math.abs(left) < PENNY && found.length > 1 && several > 0 ? found : undefined;
}

/**
 * A pivot table in Excel's usual layout has its groups and their items in one column, and only the figures show which is
 * which. Each level of groups becomes a column, and its rows are taken out.
 */
export async function withoutPivotLevels(bench: Workbench, typed: Typed): Promise<Typed & { removed: number }> {
  const [label, ...others] = typed.columns;
  const summed = others.filter(addsUp);
  let { relation, columns } = typed;
  const isPivot = label?.type === 'VARCHAR' && summed.length > 0 && others.every(({ type }) => isNumeric(type));
  if (!isPivot || (await bench.count(relation)) > SCREENED_ROWS) return { relation, columns, removed: 0 };

  const all = await bench.rows<Figures>(
    `SELECT ${ROW}, ${summed.map(({ name }) => `coalesce(${id(name)}::DOUBLE, 0)`)} FROM ${relation} ORDER BY ${ROW}`,
  );
  let rows = all;
  for (let times = MAX_LEVELS; times > 0; times--) {
    // The last column is the grand total across, where there is one.
    const heads = new Set(headings(rows, summed.length, times));
    if (heads.size === 0) continue;
    const isHead = `${ROW} IN (${[...heads].map(([row]) => row)})`;
    const name = freeName(
      'Group',
      columns.map((column) => column.name),
    );
    relation = await bench.create(
      'TABLE',
      `SELECT *, last_value(CASE WHEN ${isHead} THEN ${id(label.name)} END IGNORE NULLS) OVER (ORDER BY ${ROW}) AS ${id(name)}
       FROM ${relation} QUALIFY NOT ${isHead} ORDER BY ${ROW}`,
    );
    columns = [...columns, { name, type: 'VARCHAR', empty: false }];
    rows = rows.filter((row) => !heads.has(row));
  }
  return { relation, columns, removed: all.length - rows.length };
}
