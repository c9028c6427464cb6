import type { Catalog, Dialect } from '../../shared/catalog.ts';
import type { Cell } from '../../shared/cells.ts';
import { ShoptalkError } from '../../shared/errors.ts';
import { toSql, type Node } from './parse.ts';
import { quoteText } from './quote.ts';
import {
  aggregatesIn,
  as,
  bare,
  callOf,
  conjuncts,
  expression,
  nodesIn,
  ownNodes,
  parseQuery,
  replace,
  selected,
  setWhere,
  type Select,
} from './tree.ts';

/** A query that folds rows into groups. */
interface Grouping {
  select: Select;
  /** The select list, with null for each figure that is made from several rows. */
  labels: (Node | null)[];
  /** What it groups by, with positions and aliases spelled out. */
  keys: Node[];
}

const isAggregate = (node: Node) =>
  aggregatesIn(node).length > 0 || ownNodes(node).some((part) => callOf(part)?.name === 'total');

const isSubtotal = (node: Node) =>
  as(node, 'rollup', 'cube', 'grouping_sets') || /^(rollup|cube|grouping sets)$/.test(callOf(node)?.name ?? '');

function groupingOf(sql: string, { dialect, tables }: Catalog): Grouping | undefined {
  const select = as(parseQuery(sql, dialect), 'select');
  if (!select?.from || select.expressions.some((item) => as(item, 'star'))) return undefined;
  if (!select.group_by && !select.expressions.some(isAggregate)) return undefined;
  if (select.group_by?.expressions.some(isSubtotal)) return undefined;

  const read = nodesIn([select.from, select.joins]).map((node) => as(node, 'table')?.name.name.toLowerCase());
  const columns = tables
    .filter(({ path }) => read.includes(path.at(-1)?.toLowerCase()))
    .flatMap((table) => table.columns.map(({ name }) => name.toLowerCase()));
  /** In WHERE and GROUP BY, a table's column hides an alias of the same name. */
  const meaning = (node: Node) =>
    columns.includes(as(node, 'column')?.name.name.toLowerCase() ?? '') ? node : selected(select, node);
  for (const node of ownNodes([select.where_clause, select.group_by]).filter((part) => as(part, 'column'))) {
    const meant = meaning(node);
    if (meant !== node) replace(node, expression(operand(meant, dialect), dialect));
  }

  const isFigure = (item: Node) => isAggregate(item) || ownNodes(item).some((node) => as(node, 'window_function'));
  const labels = select.expressions.map((item) => (isFigure(item) ? null : bare(item)));
  const keys = select.group_by?.all
    ? labels.filter((label) => label !== null)
    : (select.group_by?.expressions ?? []).map((key) => (as(key, 'literal') ? selected(select, key) : bare(key)));
  return { select, labels, keys };
}

function operand(node: Node, dialect: Dialect): string {
  const sql = toSql(node, dialect);
  return /^[\w."]+$/.test(sql) || as(node, 'column', 'function') ? sql : `(${sql})`;
}

function equals(node: Node, cell: Cell, dialect: Dialect): Node {
  const left = operand(node, dialect);
  if (cell === null) return expression(`${left} IS NULL`, dialect);
  // PostgreSQL compares a 4-byte float exactly only with text, and Trino compares text only with text.
  const isText = typeof cell === 'string' || (dialect === 'postgresql' && String(cell).includes('.'));
  if (!isText) return expression(`${left} = ${dialect === 'tsql' ? Number(cell) : cell}`, dialect);
  const text = quoteText(String(cell), dialect);
  return expression(`${dialect === 'trino' ? `CAST(${left} AS VARCHAR)` : left} = ${text}`, dialect);
}

function narrowed(select: Select, conditions: Node[], changes: Partial<Select>, dialect: Dialect): string {
  const whole = { order_by: null, limit: null, offset: null, fetch: null, top: null, qualify: null };
  const next: Select = { ...select, ...whole, distinct: false, distinct_on: null, having: null, ...changes };
  setWhere(next, [...conjuncts(select.where_clause?.this), ...conditions], dialect);
  return toSql({ select: next }, dialect);
}

export const hasRowsBehind = (sql: string, catalog: Catalog): boolean => groupingOf(sql, catalog) !== undefined;

/**
 * The query for the rows that were folded into one row of a result. Where the result does not show what it was
 * grouped by (two customers of one name, grouped by ID), `probe` asks the source which group the row is.
 */
export async function queryBehind(
  sql: string,
  row: Cell[],
  catalog: Catalog,
  probe: (sql: string) => Promise<Cell[][]>,
): Promise<string> {
  const { dialect } = catalog;
  const grouping = groupingOf(sql, catalog);
  if (!grouping) throw new ShoptalkError('no-rows-behind', 'This result is not a summary, so no rows lie behind it.');
  const { select, labels, keys } = grouping;
  const stale = new ShoptalkError('no-rows-behind', 'That row cannot be traced. Refresh the answer and try again.');
  if (row.length !== labels.length) throw stale;

  const labelTexts = labels.map((label) => label && toSql(label, dialect));
  const shown = keys.map((key) => labelTexts.indexOf(toSql(key, dialect)));
  let keyCells = shown.map((column) => row[column] ?? null);
  if (shown.includes(-1)) {
    const byLabel = labels.flatMap((label, column) => (label ? equals(label, row[column] ?? null, dialect) : []));
    const groups = await probe(narrowed(select, byLabel, { expressions: [...select.expressions, ...keys] }, dialect));
    const [group, twin] =
      groups.length === 1 ? groups : groups.filter((cells) => row.every((cell, column) => cell === cells[column]));
    if (twin)
      throw new ShoptalkError('no-rows-behind', 'Several groups look just like that row. Ask for their IDs too.');
    if (!group) throw stale;
    keyCells = group.slice(row.length);
  }
  const conditions = keys.map((key, index) => equals(key, keyCells[index] ?? null, dialect));
  return narrowed(select, conditions, { expressions: [expression('*', dialect)], group_by: null }, dialect);
}
