import type { ColumnKind, ImportChoices, TableChoices } from '../../../shared/files.ts';
import { countOf } from '../../../shared/receipt-words.ts';
import { isNumeric, isTemporal } from '../columns/column.ts';
import type { Zone } from '../columns/date-column.ts';
import { typeTable, type Typing } from '../columns/typed-table.ts';
import type { SheetTable } from '../layout/sheet-tables.ts';
import { PART_STRIDE, stackQuery, type Stack } from '../layout/stacks.ts';
import type { StoredColumn, StoredTable } from '../manifest.ts';
import { withKeyOnEveryLine, withLabelsOnEveryRow } from '../meaning/fill-down.ts';
import { withoutSummaries } from '../meaning/fold-summaries.ts';
import { withoutCarriedBalances, withSignedAmount } from '../meaning/ledgers.ts';
import { headerKey, namesIdentifier } from '../meaning/names.ts';
import type { Report } from '../report.ts';
import { uniqueNames } from '../unique-names.ts';
import type { Workbench } from '../workbench.ts';
import { checkTotals, statedTotals, type CheckedTotal } from './check-totals.ts';

export interface IncomingContext {
  bench: Workbench;
  report: Report;
  choices: ImportChoices;
  zone: Zone;
}

export interface Incoming extends Typing {
  rowCount: number;
  /** The columns that the file itself has. */
  fileColumns: string[];
}

/** New rows take the types of the table that they join. IDs are left free, since a new one may have a letter. */
function kindOf(column: StoredColumn | undefined): ColumnKind | undefined {
  if (!column || column.empty) return undefined;
  if (isNumeric(column.type)) return namesIdentifier(column.name) ? undefined : 'number';
  return isTemporal(column.type) ? 'date' : column.type === 'BOOLEAN' ? 'boolean' : 'text';
}

const isConfirmed = (total: CheckedTotal | undefined) =>
  total !== undefined && (total.certain || total.agreeing.length > total.differing.length);

function reportTotals(totals: CheckedTotal[], report: Report): void {
  for (const [{ origin }, rows] of Map.groupBy(totals, ({ part }) => part)) {
    const agreed =
      rows.every(({ differing }) => differing.length === 0) && rows.some(({ agreeing }) => agreeing.length > 0);
    const reason = rows.length > 1 ? 'Total and subtotal rows' : 'A total row';
    report.setAside.push({
      origin,
      rows: rows.length,
      reason: agreed ? `${reason}, in agreement with our own sums` : reason,
    });
  }
  const differences = totals.flatMap((total) => total.differing.map((one) => ({ ...one, total })));
  for (const { total, column, stated, sum } of differences.slice(0, 5)) {
    report.doubt(
      `Row ${(total.row % PART_STRIDE) + 1} of ${total.part.origin} gives ${stated} as the total of ${column}, but the rows add up to ${sum}.`,
    );
  }
  if (differences.length > 5)
    report.doubt(`${countOf(differences.length - 5, 'more total')} also differ from our sums.`);
}

/** Types a stack's cells, without its total rows, under the column names of the table that it joins, if any. */
export async function readIncoming(
  { bench, report, choices, zone }: IncomingContext,
  stack: Stack,
  tableId: string,
  own: TableChoices,
  target: StoredTable | undefined,
): Promise<Incoming> {
  const { parts, labelName } = stack;
  const known = (name: string) =>
    target?.columns.find((column) => column.name === name) ??
    target?.columns.find((column) => headerKey(column.name) === headerKey(name));
  const names = uniqueNames(
    [...stack.names, ...(labelName ? [labelName] : [])].map((name) => known(name)?.name ?? name),
  );
  const chosenKinds = new Map(Object.entries(own.types ?? {}).map(([name, kind]) => [headerKey(name), kind]));
  const kinds = names.map((name, at) =>
    at === stack.names.length ? 'text' : (chosenKinds.get(headerKey(name)) ?? kindOf(known(name))),
  );
  const rowsInParts = parts.reduce((sum, { rowCount }) => sum + rowCount, 0);
  const { grid, origin } = parts[0] as SheetTable;

  async function attempt(totals: ReturnType<typeof statedTotals>) {
    const relation = await bench.create(
      'VIEW',
      stackQuery(
        stack,
        totals.map(({ row }) => row),
      ),
    );
    const input = { relation, rowCount: rowsInParts, names, kinds, zone, separator: grid.separator };
    const typing = await typeTable(bench, { ...input, chosen: choices, remembered: target ?? {} });
    const keyed = { columns: typing.columns, relation: await withKeyOnEveryLine(bench, typing) };
    const folded = await withoutSummaries(
      bench,
      keyed,
      totals.some(({ certain }) => certain),
    );
    // A sum typed under a column takes in the summary rows too, and is a total all the same.
    const asWritten = folded.removed > 0 ? await checkTotals(bench, keyed, names, totals) : [];
    const known = totals.map((total, at) => ({ ...total, certain: total.certain || isConfirmed(asWritten[at]) }));
    return { typing: { ...typing, ...folded }, totals: await checkTotals(bench, folded, names, known) };
  }
  const first = await attempt(statedTotals(stack));
  const confirmed = first.totals.filter(isConfirmed);
  const { typing, totals } = confirmed.length === first.totals.length ? first : await attempt(confirmed);
  reportTotals(totals, report);
  const { removed: summaries, doubtful } = typing;
  const entries = await withoutCarriedBalances(bench, typing);
  for (const [rows, reason] of [
    [summaries, 'Each sums up the rows of one order or group, which are kept'],
    [entries.removed, 'Balances brought or carried forward'],
  ] as const) {
    if (rows > 0) report.setAside.push({ origin, rows, reason });
  }
  if (doubtful > 0)
    report.doubt(
      `${countOf(doubtful, 'more row')} of ${origin} may sum up other rows, but the figures differ. All are counted.`,
    );

  for (const { column, example } of typing.shortened) {
    report.doubt(
      `A spreadsheet has cut the long numbers in ${column} down to such as ${example}, so different ones may look alike. Import the export as it was downloaded.`,
    );
  }
  for (const [about, cells] of Map.groupBy(typing.unsettled, (one) => one.about)) {
    const columns = cells.map(({ column }) => column);
    const example = cells[0]?.example ?? '';
    const doubt =
      about === 'dateOrder'
        ? 'could be day first or month first'
        : 'could have a thousands separator or a decimal mark';
    report.questions.push({
      about,
      tableId,
      columns,
      message: `In ${origin}, ${example} in the column "${columns[0]}" ${doubt}, and nothing in the file settles it.`,
    });
  }
  const labelled = await withLabelsOnEveryRow(bench, entries, totals.length + summaries > 1, report);
  const { relation, columns } = await withSignedAmount(bench, { ...entries, relation: labelled }, report);
  return {
    ...typing,
    relation,
    columns: columns.map((one) => (labelName && one.name === names.at(-1) ? { ...one, tellsOrigin: true } : one)),
    rowCount: rowsInParts - totals.length - summaries - entries.removed,
    fileColumns: names.slice(0, stack.names.length),
  };
}
