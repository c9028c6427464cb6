import type { Join } from '../../../shared/catalog.ts';
import type { Receipt, ReceiptTable } from '../../../shared/files.ts';
import type { Definition } from '../../../shared/knowledge.ts';
import { singular } from '../../sql/words.ts';
import { flatPath, type Manifest, type StoredTable } from '../manifest.ts';
import { knownDefinitions, orderDefinitions } from '../meaning/definitions.ts';
import { KeyFinder } from '../meaning/joins.ts';
import { recognise } from '../meaning/known-exports.ts';
import { findParent, keyText, parentTableNames, type Parent } from '../meaning/parents.ts';
import { findRoles } from '../meaning/roles.ts';
import type { Report } from '../report.ts';
import { freeName } from '../unique-names.ts';
import { isCurrencyCode } from '../values/numbers.ts';
import { id, literal, type Workbench } from '../workbench.ts';
import { describeTable, figureOf } from './describe.ts';
import type { Entry } from './library.ts';
import { flatTable, periodColumns, splitTables, unpivotedTables, withRoles, type Shown } from './shapes.ts';

/** How a flat table is shown. */
export interface Shape {
  tables: Shown[];
  parent?: Parent;
  form: 'flat' | 'split' | 'unpivoted';
}

export type Written = Pick<Manifest, 'stored' | 'primaryKeys' | 'comments' | 'joins' | 'definitions'> &
  Pick<Receipt, 'tables' | 'figures' | 'currency'>;

export async function shapeEntries(bench: Workbench, entries: Entry[], report: Report): Promise<Map<Entry, Shape>> {
  const shapes = new Map<Entry, Shape>();
  const taken = entries.map(({ name }) => name);
  for (const entry of entries) {
    const claim = (name: string) => {
      if (name === entry.name) return name;
      taken.push(freeName(name, taken, '_'));
      return taken.at(-1) as string;
    };
    const roles = await findRoles(bench, entry);
    const parent = await findParent(bench, entry, entry.split);
    for (const { name, type } of entry.columns)
      if (type === 'BIGINT' && parent?.parts.includes(name)) roles.set(name, 'identifier');
    if (entry.unpivot && periodColumns(entry).length > 0) {
      shapes.set(entry, {
        form: 'unpivoted',
        tables: unpivotedTables([entry.name, claim(`${entry.name}_totals`)], entry, withRoles(entry.columns, roles)),
      });
    } else if (parent && (entry.split ?? parent.misleadsFlat)) {
      const names = (entry.named ? [entry.name, `${singular(entry.name)}_items`] : parentTableNames(parent.noun)).map(
        claim,
      );
      shapes.set(entry, { form: 'split', parent, tables: splitTables(names, roles, parent) });
      if (entry.file)
        report.note(
          `Rows with the same ${keyText(parent)} are one ${parent.noun}: its own fields are in ${names[0]}, once, and its lines in ${names[1]}.`,
        );
    } else {
      const flat = parent?.named ? parent.flat : entry;
      shapes.set(entry, {
        form: 'flat',
        parent,
        tables: [flatTable(entry.name, flat.relation, withRoles(flat.columns, roles))],
      });
      if (parent?.misleadsFlat)
        report.doubt(
          `${entry.name} keeps each ${parent.noun}'s fields beside its lines, so sums and counts of them may be wrong.`,
        );
    }
    for (const name of parent?.nearlyParent ?? []) {
      report.doubt(
        `${name} repeats on every line of most ${parent?.noun}s, but not of all, so its sum may count ${parent?.noun}s several times. Correct the lines on which it differs, and import again.`,
      );
    }
  }
  return shapes;
}

function definitionsOf(shapes: Map<Entry, Shape>): Definition[] {
  const [known, other]: Definition[][] = [[], []];
  for (const [entry, { tables, parent, form }] of shapes) {
    const recognised = recognise(entry.columns);
    if (recognised && (form === 'split' || !recognised.parent)) known?.push(...knownDefinitions(recognised, tables));
    else if (parent && (form === 'split' || (parent.named && !parent.misleadsFlat)))
      other?.push(...orderDefinitions(tables, parent));
  }
  return [...(known ?? []), ...(other ?? [])].filter(
    ({ term }, at, all) => all.findIndex((one) => one.term === term) === at,
  );
}

/** Keeps the definitions that run on these rows. A figure that would add up several currencies is not shown. */
async function tryDefinitions(
  bench: Workbench,
  candidates: Definition[],
  mixed: boolean,
): Promise<Pick<Written, 'definitions' | 'figures'>> {
  const result: Pick<Written, 'definitions' | 'figures'> = { definitions: [], figures: [] };
  await bench.run('USE next');
  for (const definition of candidates) {
    const { term, meaning, sql = '' } = definition;
    const rows = await bench.rows<[string | number | null]>(sql).catch(() => undefined);
    if (!rows) continue;
    const value = rows[0]?.[0];
    result.definitions.push(definition);
    if (!mixed || sql.startsWith('SELECT count'))
      result.figures.push({
        term,
        meaning,
        value: typeof value === 'number' ? Number(value.toFixed(2)) : figureOf(value ?? 0),
      });
  }
  await bench.run('USE memory');
  return result;
}

/** Keeps what the tables do not show of the flat rows, so that the next import can put those rows together again. */
async function keepRest(
  bench: Workbench,
  version: string,
  entry: Entry,
  { form, tables, parent }: Shape,
): Promise<Pick<StoredTable, 'shownAs' | 'fromParent' | 'hasRest'>> {
  const rowForRow = form === 'unpivoted' ? undefined : tables.at(-1);
  const table = tables[0]?.name ?? '';
  const joinable =
    form === 'split' && parent && (await bench.count(`next.main.${id(table)} WHERE ${id(parent.key)} IS NULL`)) === 0;
  const fromParent = joinable ? { table, key: parent.key, columns: parent.repeated } : undefined;
  const elsewhere = [...(rowForRow?.columns.map(({ name }) => name) ?? []), ...(fromParent?.columns ?? [])];
  const rest = entry.columns.filter(({ name }) => !elsewhere.includes(name)).map(({ name }) => id(name));
  if (rest.length > 0) {
    await bench.run(`ATTACH IF NOT EXISTS ${literal(flatPath(version))} AS next_flat`);
    await bench.run(`CREATE TABLE next_flat.main.${id(entry.name)} AS SELECT ${rest} FROM ${entry.relation}`);
  }
  return { shownAs: rowForRow?.name ?? null, fromParent, hasRest: rest.length > 0 };
}

/** Writes the tables into the DuckDB file `version`, and reads back what the catalog and the receipt say of them. */
export async function writeVersion(
  bench: Workbench,
  version: string,
  shapes: Map<Entry, Shape>,
  report: Report,
): Promise<Written> {
  await bench.run(`ATTACH ${literal(version)} AS next`);
  const knownJoins: Join[] = [];
  const stored: StoredTable[] = [];
  for (const [entry, shape] of shapes) {
    const { form, tables, parent } = shape;
    for (const { name, query } of tables) await bench.run(`CREATE TABLE next.main.${id(name)} AS ${query}`);
    stored.push({ ...entry, ...(await keepRest(bench, version, entry, shape)) });
    const [to, from] = tables.map(({ name }) => ({ table: name, columns: [parent?.key ?? ''] }));
    if (form === 'split' && to && from) knownJoins.push({ from, to, inferred: false });
  }

  const shown = [...shapes.values()].flatMap(({ tables }) => tables);
  const keys = new KeyFinder(bench);
  const tables: ReceiptTable[] = [];
  const primaryKeys: [string, string[]][] = [];
  for (const table of shown) {
    tables.push(await describeTable(bench, table));
    primaryKeys.push([table.name, await keys.primaryKey(table)]);
  }
  const comments = shown.flatMap((table) => [
    [table.name, table.comment],
    ...table.columns.map(({ name, comment, misfitsOf }) => [
      `${table.name}.${name}`,
      misfitsOf ? `Cells that did not fit ${misfitsOf}` : comment,
    ]),
  ]);
  const rowsOf = (table: Shown) => tables[shown.indexOf(table)]?.rows ?? 0;
  const joins = await keys.joins(
    shown.toSorted((a, b) => rowsOf(a) - rowsOf(b)),
    knownJoins,
  );

  const mixed = tables.filter(({ totals }) => new Set(totals.map(({ column }) => column)).size < totals.length);
  for (const { name } of mixed)
    report.doubt(`${name} has amounts in several currencies, so its totals are given for each.`);
  // Lines are in the currency of their order, which they do not state themselves.
  for (const { from, to } of knownJoins) {
    const [lines, parents] = [from, to].map(({ table }) => tables.find(({ name }) => name === table));
    if (!lines || !parents?.columns.some(({ currencies = [] }) => currencies.length > 1)) continue;
    const isAmount = (column: string) => lines.columns.some(({ name, role }) => name === column && role === 'amount');
    lines.totals = lines.totals.filter(({ column }) => !isAmount(column));
    mixed.push(lines);
  }
  const [currency = '', ...more] = new Set(
    tables.flatMap(({ totals }) => totals.flatMap((total) => total.currency ?? [])),
  );
  const defined = await tryDefinitions(bench, definitionsOf(shapes), mixed.length > 0);
  // Detaching hides a failure to write the last of the file, which a checkpoint reports.
  await bench.run(`CHECKPOINT next; ${stored.some(({ hasRest }) => hasRest) ? 'CHECKPOINT next_flat' : ''}`);
  return {
    ...defined,
    stored,
    tables,
    joins,
    primaryKeys: Object.fromEntries(primaryKeys),
    comments: Object.fromEntries(comments.filter(([, comment]) => comment)),
    currency: more.length === 0 && isCurrencyCode(currency) ? currency : null,
  };
}
