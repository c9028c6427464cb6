import { isNumeric } from '../columns/column.ts';
import type { Typed } from '../columns/typed-table.ts';
import type { StoredColumn } from '../manifest.ts';
import { freeName } from '../unique-names.ts';
import { id, literal, ROW, type Workbench } from '../workbench.ts';
import { findSummaries, type Summaries } from './find-summaries.ts';
import { namesPivotRows } from './names.ts';
import { withoutPivotLevels } from './pivot-levels.ts';
import { PENNY } from './sample.ts';

export interface Folded extends Typed {
  /** How many summary rows were taken out, and how many more look like them but do not add up. */
  removed: number;
  doubtful: number;
}

/** The rows, each with its "#group", whether it "#looks" like that group's summary, and whether it is: "#summary". */
function marked(relation: string, { key, edge, marker, lineWords, proof }: Summaries): string {
  const [[kind, word] = []] = lineWords ?? [];
  const blank = marker
    ? `${id(marker)} IS NULL`
    : kind && word
      ? `${id(kind)} <> ${literal(word)} AND count_if(${id(kind)} <> ${literal(word)}) OVER own = 1`
      : 'true';
  const group = key ? id(key) : `count_if(${blank}) OVER (ORDER BY ${ROW} ${edge === 'first' ? 'ASC' : 'DESC'})`;
  const adds = proof ? `abs(sum(${id(proof)}) OVER own - 2 * ${id(proof)}) < ${PENNY}` : 'true';
  return `SELECT *, "#group" IS NOT NULL AND ${blank} AND count(*) OVER own > 1 AND ${ROW} = ${edge === 'first' ? 'min' : 'max'}(${ROW}) OVER own AS "#looks",
      coalesce("#looks" AND ${adds}, false) AS "#summary"
    FROM (SELECT *, ${group} AS "#group" FROM ${relation}) WINDOW own AS (PARTITION BY "#group")`;
}

/** What only the summary says goes to its lines: a word or a date to each, a figure to the first, to be counted once. */
function cellSql({ name, type, misfitsOf }: StoredColumn, { lineWords }: Summaries): string {
  const [line, summary] = [`line.${id(name)}`, `summary.${id(name)}`];
  if (misfitsOf) return line;
  if (lineWords?.has(name)) return `coalesce(${summary}, ${line})`;
  return isNumeric(type)
    ? `CASE WHEN ${summary} IS NOT NULL AND count(nullif(${line}, 0)) OVER own = 0 AND (${summary} <> 0 OR count(${line}) OVER own = 0)
         THEN CASE WHEN line.${ROW} = min(line.${ROW}) OVER own THEN ${summary} END ELSE ${line} END`
    : `CASE WHEN count(${line}) OVER own = 0 THEN ${summary} ELSE ${line} END`;
}

/** Takes out the rows that sum up an order or a group, which would count it twice, and keeps what else they say. */
export async function withoutSummaries(bench: Workbench, typed: Typed, hasTotal: boolean): Promise<Folded> {
  const found = await findSummaries(bench, typed);
  if (!found) {
    const mayBePivot = hasTotal || namesPivotRows(typed.columns[0]?.name ?? '');
    return { ...(mayBePivot ? await withoutPivotLevels(bench, typed) : { ...typed, removed: 0 }), doubtful: 0 };
  }
  const rows = await bench.create('TABLE', marked(typed.relation, found));
  const [removed = 0, doubtful = 0] = await bench.numbers(
    `SELECT count_if("#summary"), count_if("#looks" AND NOT "#summary") FROM ${rows}`,
  );

  // A subtotal's label among dates was a misfit, and may have been the only one.
  const misfits = await bench.numbers(
    `SELECT ${typed.columns.map(({ name, misfitsOf }) => (misfitsOf ? `count(${id(name)})` : 1))} FROM ${rows} WHERE NOT "#summary"`,
  );
  const columns = typed.columns.filter((_, at) => misfits[at]);
  const cells = columns.map((column) => cellSql(column, found));
  const noun = found.noun?.replace(/^./, (letter) => letter.toUpperCase());
  for (const column of typed.columns.filter(({ name }) => found.beyondLines.includes(name))) {
    const name = id(column.name);
    const taken = columns.map((one) => one.name);
    columns.push({ ...column, name: freeName(`${noun} ${column.name}`, taken) });
    cells.push(
      `CASE WHEN line."#group" IS NULL THEN line.${name} WHEN line.${ROW} = min(line.${ROW}) OVER own
         THEN coalesce(summary.${name}, sum(line.${name}) OVER own)::${column.type} END`,
    );
  }
  const relation = await bench.create(
    'TABLE',
    `SELECT line.${ROW}, ${cells.map((cell, at) => `${cell} AS ${id(columns[at]?.name ?? '')}`)}
     FROM (FROM ${rows} WHERE NOT "#summary") AS line LEFT JOIN (FROM ${rows} WHERE "#summary") AS summary ON line."#group" = summary."#group"
     WINDOW own AS (PARTITION BY line."#group") ORDER BY line.${ROW}`,
  );
  await bench.run(`DROP TABLE ${rows}`);
  return { relation, columns, removed, doubtful };
}
