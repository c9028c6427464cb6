import type { Catalog, Dialect, Table } from '../../shared/catalog.ts';
import { findTable, labelColumns, perObject, tableKey } from './fields.ts';
import { nameSql } from './spelling.ts';

/** A join walked in one direction. Going `up` to a parent keeps the number of rows; going down multiplies it. */
export interface Link {
  from: Table;
  to: Table;
  pairs: [fromColumn: string, toColumn: string][];
  up: boolean;
  inferred: boolean;
}

const graphOf = perObject((catalog: Catalog) => {
  const links = new Map<Table, Link[]>(catalog.tables.map((table) => [table, []]));
  for (const { from, to, inferred } of catalog.joins) {
    const [child, parent] = [findTable(catalog, from.table), findTable(catalog, to.table)];
    if (!child || !parent) continue;
    const pairs = from.columns.map((name, index): [string, string] => [name, to.columns[index]!]);
    links.get(child)!.push({ from: child, to: parent, pairs, up: true, inferred });
    links.get(parent)!.push({ from: parent, to: child, pairs: pairs.map(([a, b]) => [b, a]), up: false, inferred });
  }
  return links;
});

export const linksOf = (catalog: Catalog, table: Table): Link[] => graphOf(catalog).get(table) ?? [];
export const parentLinks = (catalog: Catalog, table: Table): Link[] =>
  linksOf(catalog, table).filter((link) => link.up && link.to !== table);
export const childLinks = (catalog: Catalog, table: Table): Link[] =>
  linksOf(catalog, table).filter((link) => !link.up && link.to !== table);

/** The link that a one-column foreign key makes. */
export const linkFrom = (catalog: Catalog, table: Table, column: string): Link | undefined =>
  linksOf(catalog, table).find(
    ({ up, pairs }) => up && pairs.length === 1 && pairs[0]![0].toLowerCase() === column.toLowerCase(),
  );

/** Where a table's names are kept apart from it, for translation: `product_description`. */
export const namesTableOf = (catalog: Catalog, table: Table): Table | undefined =>
  childLinks(catalog, table).find(
    ({ to }) =>
      /^(?:description|translation|lang|locale)$/.test(tableKey(to).slice(tableKey(table).length + 1)) &&
      labelColumns(to).length,
  )?.to;

/** Whether another key joins the same two tables, as a flight has two airports. */
export const hasTwin = (catalog: Catalog, link: Link): boolean =>
  linksOf(catalog, link.from).some((other) => other !== link && other.to === link.to);

const LONGEST_PATH = 6;
/** Nearly all rows share a parent as small as this: a language, a branch. */
const FEW_ROWS = 3;
/** These also link customers to products, but only for the few that were reviewed, wished for or sent back. */
const BYWAYS = /review|rating|wish|favou?rite|cart|return|refund|view|complaint/;

/** Going up and then down pairs rows that merely share a parent, which is seldom what was meant. */
const costOf = (link: Link, before: Link | undefined): number =>
  (link.up ? 1 : 1.4) +
  (before?.up && !link.up ? ((link.from.rows ?? Infinity) <= FEW_ROWS ? 8 : 2) : 0) +
  (link.inferred ? 0.1 : 0) +
  (link.to.rows === 0 ? 5 : 0) +
  (before && BYWAYS.test(tableKey(link.from)) ? 4 : 0);

const pathCost = (path: Link[]): number => path.reduce((sum, link, index) => sum + costOf(link, path[index - 1]), 0);

/** The cheapest way from any of `starts` to `goal`: empty if it is among them, undefined if there is none. */
export function pathTo(catalog: Catalog, starts: Table[], goal: Table): Link[] | undefined {
  const open = starts.map((table) => ({ table, path: [] as Link[], cost: 0 }));
  const reached = new Set<Table>();
  for (let next = open.shift(); next; next = open.shift()) {
    const { table, path, cost } = next;
    if (table === goal) return path;
    if (reached.has(table) || path.length === LONGEST_PATH) continue;
    reached.add(table);
    for (const link of linksOf(catalog, table)) {
      if (!reached.has(link.to))
        open.push({ table: link.to, path: [...path, link], cost: cost + costOf(link, path.at(-1)) });
    }
    open.sort((a, b) => a.cost - b.cost);
  }
  return undefined;
}

/** How far a table is from the nearest of some others. */
export function distanceTo(catalog: Catalog, starts: Table[], goal: Table): number {
  const path = pathTo(catalog, starts, goal);
  return path ? pathCost(path) : Infinity;
}

/** Whether each row of `table` belongs to one row of `ancestor`, directly or through others. */
export const isAncestor = (catalog: Catalog, ancestor: Table, table: Table): boolean =>
  ancestor !== table && !!pathTo(catalog, [table], ancestor)?.every(({ up }) => up);

export const linkSql = (link: Link, from: string, to: string, dialect: Dialect): string =>
  link.pairs.map(([a, b]) => `${from}.${nameSql(a, dialect)} = ${to}.${nameSql(b, dialect)}`).join(' AND ');

/** The parent key that a column holds or is, as `table.column`. Two columns join soundly when these are the same. */
export function keyDomain(catalog: Catalog, table: Table, column: string, depth = 0): string | undefined {
  const holds = (link: Link) => link.pairs.find(([name]) => name.toLowerCase() === column.toLowerCase());
  const own = `${table.name}.${column}`.toLowerCase();
  const link = linksOf(catalog, table).find((one) => one.up && holds(one));
  if (link && depth < LONGEST_PATH) return keyDomain(catalog, link.to, holds(link)![1], depth + 1);
  const isOwnKey = table.primaryKey.length === 1 && table.primaryKey[0]!.toLowerCase() === column.toLowerCase();
  return isOwnKey || linksOf(catalog, table).some(holds) ? own : undefined;
}
