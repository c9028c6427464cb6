import type { Cell } from '../../../shared/cells.ts';
import type { ReceiptTable } from '../../../shared/files.ts';
import { cellTypeOf, isNumeric, isTemporal } from '../columns/column.ts';
import { namesPosition, headerWords } from '../meaning/names.ts';
import { id, type Workbench } from '../workbench.ts';
import type { Shown, ShownColumn } from './shapes.ts';

const MAX_CURRENCIES = 30;

/** A number where a double holds it exactly, otherwise its digits. */
export function figureOf(value: unknown): Cell {
  if (typeof value !== 'string' || !/^-?[\d.]+$/.test(value)) return value as Cell;
  const digits = value.includes('.') ? value.replace(/\.?0*$/, '') : value;
  return `${Number(digits)}` === digits ? Number(digits) : digits;
}

/** `converted_amount` goes with `converted_currency`, and `amount` with `currency`. */
function currencyColumn({ columns }: Shown, { name, role }: ShownColumn): string | undefined {
  if (role !== 'amount') return undefined;
  const qualifier = (column: ShownColumn) => headerWords(column.name).replace(/ ?\S+( code)?$/, '');
  const candidates = columns.filter((column) => column.role === 'currency' && !column.empty);
  const own = candidates.find((column) => qualifier(column) && headerWords(name).startsWith(qualifier(column)));
  return (own ?? candidates.find((column) => !columns.some((other) => headerWords(other.name) === qualifier(column))))
    ?.name;
}

async function totalsOf(bench: Workbench, table: Shown, from: string): Promise<ReceiptTable['totals']> {
  const summed = table.columns.filter(
    ({ name, type, role }) =>
      isNumeric(type) && (role ? role === 'amount' || role === 'quantity' : !namesPosition(name)),
  );
  const totals: ReceiptTable['totals'] = [];
  for (const [currency, columns] of Map.groupBy(summed, (column) => currencyColumn(table, column))) {
    const rows = await bench.rows(
      `SELECT ${currency ? `upper(${id(currency)})` : 'NULL'}, ${columns.map(({ name }) => `sum(${id(name)})`)} FROM ${from} GROUP BY 1 ORDER BY 1 LIMIT ${MAX_CURRENCIES}`,
    );
    columns.forEach((column, at) => {
      const filled = rows.filter((row) => row[at + 1] !== null);
      totals.push(
        ...filled.map((row) => ({
          column: column.name,
          sum: figureOf(row[at + 1]),
          currency: row[0] ?? column.currency ?? null,
        })),
      );
    });
  }
  return totals;
}

/** What the receipt says of a table, read back from the new version itself. */
export async function describeTable(bench: Workbench, table: Shown): Promise<ReceiptTable> {
  const from = `next.main.${id(table.name)}`;
  const dated = table.columns.filter(({ type }) => isTemporal(type));
  const [[rows, ...ends] = []] = await bench.rows(
    `SELECT ${['count(*)', ...dated.map(({ name }) => `min(${id(name)})::DATE, max(${id(name)})::DATE`)]} FROM ${from}`,
  );
  const misfits: ReceiptTable['misfits'] = [];
  for (const { name, misfitsOf } of table.columns) {
    if (!misfitsOf) continue;
    const found = await bench.rows<[string, string]>(
      `SELECT left(${id(name)}, 80), sum(count(*)) OVER () FROM ${from} WHERE ${id(name)} IS NOT NULL GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT 3`,
    );
    if (found[0])
      misfits.push({
        column: misfitsOf,
        count: Number(found[0][1]),
        examples: found.map(([text]) => text),
        keptIn: name,
      });
  }
  const columns: ReceiptTable['columns'] = [];
  for (const { name, type, role } of table.columns) {
    const held = `SELECT DISTINCT ${id(name)} FROM ${from} WHERE ${id(name)} IS NOT NULL ORDER BY 1 LIMIT ${MAX_CURRENCIES}`;
    const currencies = role === 'currency' ? (await bench.rows<[string]>(held)).flat() : undefined;
    columns.push({ name, type: cellTypeOf(type), role, currencies });
  }
  return {
    name: table.name,
    rows: Number(rows),
    columns,
    dates: dated.flatMap(({ name }, at) => {
      const [min, max] = ends.slice(at * 2);
      return min && max ? [{ column: name, min, max }] : [];
    }),
    totals: await totalsOf(bench, table, from),
    misfits,
  };
}
