import { ShoptalkError } from '../../../shared/errors.ts';
import type { TableChange } from '../../../shared/files.ts';
import { isNumeric, isTemporal } from '../columns/column.ts';
import type { Typed } from '../columns/typed-table.ts';
import type { StoredColumn } from '../manifest.ts';
import { columnNamed, recognise } from '../meaning/known-exports.ts';
import { namesIdentifier } from '../meaning/names.ts';
import { freeName } from '../unique-names.ts';
import { id, literal, ROW, type Workbench } from '../workbench.ts';

const EXAMPLE_KEYS = 5;

export function widerType(one: string, other: string): string {
  if (one === other) return one;
  if (isTemporal(one) && isTemporal(other)) return 'TIMESTAMP';
  if (!isNumeric(one) || !isNumeric(other)) return 'VARCHAR';
  if (one === 'DOUBLE' || other === 'DOUBLE') return 'DOUBLE';
  const scale = Math.max(...[one, other].map((type) => Number(/,(\d+)/.exec(type)?.[1] ?? 0)));
  return `DECIMAL(38,${scale})`;
}

const withConstant = async (bench: Workbench, typed: Typed, column: StoredColumn, value: string): Promise<Typed> => ({
  relation: await bench.create('VIEW', `SELECT *, ${literal(value)} AS ${id(column.name)} FROM ${typed.relation}`),
  columns: [...typed.columns, column],
});

/** Adds the column that says which file a row is from. */
export function withFileName(bench: Workbench, typed: Typed, file: string): Promise<Typed> {
  const name = freeName(
    'File',
    typed.columns.map((column) => column.name),
  );
  return withConstant(bench, typed, { name, type: 'VARCHAR', empty: false, tellsOrigin: true }, file);
}

/** Where one file is in dollars and the next in euros, a column has to say which each row is in. */
async function withCurrencies(bench: Workbench, sides: Typed[]): Promise<Typed[]> {
  let marked = sides;
  for (const { name } of sides[0]?.columns ?? []) {
    const currencies = sides.map(({ columns }) => columnNamed(columns, name)?.currency);
    const column = { name: `${name} Currency`, type: 'VARCHAR', empty: false };
    const hasColumn = sides.map(({ columns }) => Boolean(columnNamed(columns, column.name)));
    if (!hasColumn.includes(true) && new Set(currencies.filter(Boolean)).size < 2) continue;
    const next: Typed[] = [];
    for (const [at, side] of marked.entries())
      next.push(currencies[at] && !hasColumn[at] ? await withConstant(bench, side, column, currencies[at]) : side);
    marked = next;
  }
  return marked;
}

/** Two tables under one list of columns and types. */
export interface Aligned {
  old: string;
  added: string;
  columns: StoredColumn[];
  /** The columns that both have from their files. */
  shared: string[];
  newColumns: string[];
}

export async function align(bench: Workbench, existing: Typed, incoming: Typed): Promise<Aligned> {
  const [old, added] = (await withCurrencies(bench, [existing, incoming])) as [Typed, Typed];
  const find = ({ columns }: Typed, name: string) =>
    columns.find((column) => column.name.toLowerCase() === name.toLowerCase());
  const fresh = added.columns.filter(({ name }) => !find(old, name));
  const columns = [...old.columns, ...fresh].map((column) => {
    const other = find(added, column.name);
    if (!other || other.empty) return column;
    if (column.empty) return { ...other, name: column.name };
    const currency =
      column.currency && other.currency && column.currency !== other.currency
        ? undefined
        : (column.currency ?? other.currency);
    return { ...column, currency, type: widerType(column.type, other.type) };
  });
  const view = (side: Typed) => {
    const cells = columns.map(
      ({ name, type }) => `TRY_CAST(${find(side, name) ? id(name) : 'NULL'} AS ${type}) AS ${id(name)}`,
    );
    return bench.create('VIEW', `SELECT ${ROW}, ${cells} FROM ${side.relation}`);
  };
  const fromFile = ({ tellsOrigin, misfitsOf }: StoredColumn) => !tellsOrigin && !misfitsOf;
  return {
    old: await view(old),
    added: await view(added),
    columns,
    shared: old.columns.filter((column) => fromFile(column) && find(added, column.name)).map(({ name }) => name),
    newColumns: fresh.filter(fromFile).map(({ name }) => name),
  };
}

/** The export's own key, the parent's, an ID that is unique on both sides, or failing those the whole row. */
export async function proposeKey(
  bench: Workbench,
  { old, added, columns, shared }: Aligned,
  parentKey: string[] = [],
): Promise<string[]> {
  const known = recognise(columns)?.key?.map((name) => columnNamed(columns, name)?.name ?? name) ?? parentKey;
  if (known.length > 0 && known.every((name) => shared.includes(name))) return known;
  for (const name of shared.filter(namesIdentifier)) {
    const isUnique = (side: string) => `(SELECT count(DISTINCT ${id(name)}) = count(*) FROM ${side})`;
    if ((await bench.numbers(`SELECT (${isUnique(old)} AND ${isUnique(added)})::INTEGER`))[0]) return [name];
  }
  return shared;
}

export function keyColumns({ shared }: Aligned, table: string, asked: string[]): string[] {
  if (asked[0] === '*') return shared;
  return asked.map((name) => {
    const column = columnNamed(
      shared.map((one) => ({ name: one })),
      name,
    );
    if (column) return column.name;
    throw new ShoptalkError(
      'bad-call',
      `"${name}" cannot be the key, because ${table} and the new file do not both have such a column. They share ${shared.join(', ')}.`,
    );
  });
}

/** Rows whose key is wholly blank match nothing. */
const keySql = (key: string[]) =>
  key.length === 1
    ? id(key[0] ?? '')
    : `CASE WHEN coalesce(${key.map((name) => `${id(name)}::VARCHAR`)}) IS NOT NULL THEN struct_pack(${key.map((name, at) => `k${at} := ${id(name)}`)}) END`;

/** Each key's first changed cell, between its first old row and its first new one. */
async function changedCells(
  bench: Workbench,
  { old, added, shared }: Aligned,
  key: string[],
  matches: string,
): Promise<TableChange['examples']> {
  const keys = `SELECT key FROM ${matches} WHERE NOT same ORDER BY key LIMIT ${EXAMPLE_KEYS}`;
  const firstRows = (side: string) =>
    bench.rows(
      `SELECT DISTINCT ON (${keySql(key)}) ${shared.map((name) => `${id(name)}::VARCHAR`)} FROM ${side} WHERE ${keySql(key)} IN (${keys}) ORDER BY ${keySql(key)}, ${ROW}`,
    );
  const [before, after] = [await firstRows(old), await firstRows(added)];
  return before.flatMap((row, index) => {
    const at = row.findIndex((cell, column) => cell !== after[index]?.[column]);
    const label = key.map((name) => row[shared.indexOf(name)]).join(', ');
    return at < 0
      ? []
      : [{ key: label, column: shared[at] ?? '', from: row[at] ?? null, to: after[index]?.[at] ?? null }];
  });
}

/** All the old rows of a key give way to all its new rows. With no key, every row is added. */
export async function merge(
  bench: Workbench,
  aligned: Aligned,
  table: string,
  key: string[],
): Promise<{ typed: Typed; change: TableChange }> {
  const { old, added, columns, shared, newColumns } = aligned;
  const incoming = await bench.count(added);
  const change: TableChange = {
    table,
    key,
    added: incoming,
    changed: 0,
    removed: 0,
    unchanged: 0,
    newColumns,
    examples: [],
  };
  let kept = `FROM ${old}`;
  if (key.length > 0) {
    const byKey = (side: string) =>
      `(SELECT ${keySql(key)} AS key, count(*) AS size, sum(hash(${shared.map(id)})) AS content FROM ${side} GROUP BY 1)`;
    const matches = await bench.create(
      'TABLE',
      `SELECT key, a.size AS old_size, b.size AS new_size, a.content = b.content AS same FROM ${byKey(old)} a JOIN ${byKey(added)} b USING (key)`,
    );
    const [unchanged = 0, changed = 0, removed = 0] = await bench.numbers(
      `SELECT sum(new_size) FILTER (same), sum(new_size) FILTER (NOT same), sum(old_size) FILTER (NOT same) FROM ${matches}`,
    );
    const examples = changed > 0 ? await changedCells(bench, aligned, key, matches) : [];
    Object.assign(change, { unchanged, changed, removed, examples, added: incoming - unchanged - changed });
    kept += ` ANTI JOIN (SELECT key AS "#key" FROM ${matches}) ON "#key" = ${keySql(key)}`;
  }
  const [last = 0] = await bench.numbers(`SELECT max(${ROW}) FROM ${old}`);
  const relation = await bench.create(
    'TABLE',
    `${kept} UNION ALL SELECT * REPLACE (${ROW} + ${last + 1} AS ${ROW}) FROM ${added} ORDER BY ${ROW}`,
  );
  return { typed: { relation, columns }, change };
}
