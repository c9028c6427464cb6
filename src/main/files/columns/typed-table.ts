import type { ColumnKind } from '../../../shared/files.ts';
import type { StoredColumn } from '../manifest.ts';
import { headerKey, namesIdentifier } from '../meaning/names.ts';
import { freeName } from '../unique-names.ts';
import { isMissing } from '../values/markers.ts';
import { id, literal, ROW, type Workbench } from '../workbench.ts';
import { conversionSql, textSql } from './column-sql.ts';
import {
  isTemporal,
  SMALL_TABLE_ROWS,
  tallyOf,
  type Conventions,
  type Conversion,
  type Survey,
  type TextColumn,
} from './column.ts';
import type { Zone } from './date-column.ts';
import { fitNeeded, surveyColumn } from './survey-column.ts';

const SAMPLE_SIZE = 200;

/** Rows with names and types. The relation has these columns and `ROW`. */
export interface Typed {
  relation: string;
  columns: StoredColumn[];
}

export interface TypingInput {
  /** Text columns `s0`, `s1`… and `ROW`. */
  relation: string;
  rowCount: number;
  names: string[];
  separator?: string;
  zone: Zone;
  kinds: (ColumnKind | undefined)[];
  /** The user's, then those that other columns show, then those of earlier imports. */
  chosen: Conventions;
  remembered: Conventions;
}

export interface Unsettled {
  about: keyof Conventions;
  column: string;
  example: string;
}

export interface Typing extends Typed {
  conventions: Conventions;
  unsettled: Unsettled[];
  /** IDs that a spreadsheet has cut down to 5.12346E+12. */
  shortened: { column: string; example: string }[];
}

async function sampleColumns(bench: Workbench, { relation, names, rowCount }: TypingInput): Promise<string[][]> {
  const cells = names.map((_, at) => `s${at}`);
  const step = Math.max(1, Math.ceil(rowCount / SAMPLE_SIZE));
  // DuckDB tests a hash before it reads the row's cells, and a remainder only after.
  const spread = await bench.rows(
    `SELECT ${cells} FROM ${relation} WHERE hash(${ROW}) <= ${(2n ** 64n - 1n) / BigInt(step)}::UBIGINT`,
  );
  const present = (texts: (string | null | undefined)[]) =>
    texts.filter((text): text is string => Boolean(text) && !isMissing(text ?? ''));
  const samples: string[][] = [];
  for (const [at, cell] of cells.entries()) {
    const sample = present(spread.map((row) => row[at]));
    const sparse = step > 1 && sample.length < 20;
    const more = sparse
      ? await bench.rows(
          `SELECT ${cell} FROM ${relation} WHERE ${cell} IS NOT NULL GROUP BY ALL ORDER BY count(*) DESC, 1 LIMIT ${SAMPLE_SIZE}`,
        )
      : [];
    samples.push([...sample, ...present(more.flat())]);
  }
  return samples;
}

function agreed<About extends keyof Conventions>(surveys: (Survey | undefined)[], about: About): Conventions[About] {
  const shown = new Set(surveys.map((survey) => survey?.evidence[about]).filter(Boolean));
  return shown.size === 1 ? [...shown][0] : undefined;
}

/** Year, Month and Day columns, in a table with no date, also give one. */
function withWholeDate(columns: StoredColumn[], selects: string[]): void {
  const parts = ['year', 'month', 'day'].map((part) =>
    columns.findIndex(({ name, type }) => type === 'BIGINT' && headerKey(name) === part),
  );
  if (parts.includes(-1) || columns.some(({ type }) => isTemporal(type))) return;
  columns.push({
    name: freeName(
      'Date',
      columns.map(({ name }) => name),
    ),
    type: 'DATE',
    empty: false,
    comment: 'From Year, Month and Day',
  });
  const [year, ...rest] = parts.map((at) => selects[at]);
  selects.push(`CASE WHEN ${year} > 1000 THEN try(make_date(${[year, ...rest]})) END`);
}

export async function typeTable(bench: Workbench, input: TypingInput): Promise<Typing> {
  const { relation, names, kinds, separator, zone, chosen, remembered } = input;
  const samples = await sampleColumns(bench, input);
  const textColumns: TextColumn[] = [];
  const surveys: (Survey | undefined)[] = [];
  for (const [at, sample] of samples.entries()) {
    const tally = await tallyOf(bench, relation, `s${at}`, input.rowCount);
    const column = { bench, tally, cell: `s${at}`, name: names[at] ?? '', sample, separator };
    textColumns.push(column);
    surveys.push(sample.length > 0 ? await surveyColumn(column, zone, kinds[at]) : undefined);
  }
  const conventions: Conventions = {
    dateOrder: chosen.dateOrder ?? agreed(surveys, 'dateOrder') ?? remembered.dateOrder,
    decimalMark: chosen.decimalMark ?? agreed(surveys, 'decimalMark') ?? remembered.decimalMark,
  };

  const columns: StoredColumn[] = [];
  const selects: string[] = [];
  const joins: string[] = [];
  const unsettled: Unsettled[] = [];
  const add = (stored: StoredColumn, sql: string) => (columns.push(stored), selects.push(sql));
  const companion = (name: string) => freeName(name, [...names, ...columns.map((one) => one.name)]);
  for (const [at, column] of textColumns.entries()) {
    const { name, sample } = column;
    const conversion: Conversion | undefined = surveys[at]?.convert(conventions);
    if (!conversion || (!kinds[at] && !(conversion.fit >= fitNeeded(name, conversion.type)))) {
      add({ name, type: 'VARCHAR', empty: sample.length === 0 }, await textSql(column));
      continue;
    }
    const { type, percent, comment, translations, unsettled: example } = conversion;
    const sql = await conversionSql(bench, `s${at}`, conversion);
    const mixed = translations.some(({ currency }) => currency && currency !== conversion.currency);
    add({ name, type, empty: false, percent, comment, currency: mixed ? undefined : conversion.currency }, sql.value);
    if (mixed) {
      const unmarked = conversion.plain === `s${at}` ? 'NULL' : literal(conversion.currency ?? '');
      add(
        { name: companion(`${name} Currency`), type: 'VARCHAR', empty: false },
        `coalesce(${sql.currency}, ${unmarked})`,
      );
    }
    if (conversion.misfits > 0)
      add({ name: companion(`${name} (as written)`), type: 'VARCHAR', empty: false, misfitsOf: name }, sql.misfit);
    if (sql.join) joins.push(sql.join);
    if (example) unsettled.push({ about: isTemporal(type) ? 'dateOrder' : 'decimalMark', column: name, example });
  }
  withWholeDate(columns, selects);

  const query = `SELECT ${ROW}, ${selects.map((sql, at) => `${sql} AS ${id(columns[at]?.name ?? '')}`)} FROM ${relation} ${joins.join(' ')}`;
  // Casts are cheap to repeat, and a view of them saves a large table's memory.
  const onlyCasts =
    joins.length === 0 && input.rowCount > SMALL_TABLE_ROWS && !selects.some((sql) => sql.includes('regexp_'));
  const typed = await bench.create(onlyCasts ? 'VIEW' : 'TABLE', joins.length > 0 ? `${query} ORDER BY ${ROW}` : query);
  const shortened = names.flatMap((column, at) => {
    const example = namesIdentifier(column) && samples[at]?.find((text) => /^\d[.,]\d+E\+\d\d$/i.test(text));
    return example ? [{ column, example }] : [];
  });
  return { relation: typed, columns, conventions, unsettled, shortened };
}
