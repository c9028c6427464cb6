import type { Catalog } from '../../../shared/catalog.ts';
import { ShoptalkError } from '../../../shared/errors.ts';
import { tokenize, type Node } from '../../sql/parse.ts';
import { as, callOf, nodesIn, parseQuery } from '../../sql/tree.ts';

/** Whether a query takes columns that it does not name: by a star, a pattern, a position or as a whole row. */
function takesUnnamedColumns(query: Node): boolean {
  const nodes = nodesIn(query);
  const tables = nodes.flatMap((node) => as(node, 'table') ?? []);
  const rowNames = tables.flatMap(({ name, alias }) => [name.name.toLowerCase(), alias?.name.toLowerCase()]);
  const columnNames = nodes.flatMap((node) => as(node, 'column')?.name.name.toLowerCase() ?? []);
  return (
    nodes.some((node) => as(node, 'star') || callOf(node)?.name === 'columns') ||
    tables.some((table) => table.column_aliases.length > 0) ||
    columnNames.some((name) => rowNames.includes(name) || name.startsWith('#'))
  );
}

/**
 * A sensitive value can leave under another name, inside a row or in an error message. So a query on a table that has
 * one must name the columns it wants, and that one not among them.
 */
export function refuseSensitive(sql: string, { tables, dialect }: Catalog): void {
  const words = tokenize(sql, dialect)?.map(({ text }) => text.toLowerCase());
  const isNamed = (name: string) => words?.includes(name.toLowerCase()) ?? true;
  const sensitive = tables
    .filter(({ path }) => isNamed(path.at(-1)!))
    .flatMap(({ columns }) => columns.filter((column) => column.sensitive).map(({ name }) => name));
  if (sensitive.length === 0) return;
  const query = parseQuery(sql, dialect);
  if (!query || sensitive.some(isNamed) || takesUnnamedColumns(query)) {
    throw new ShoptalkError(
      'refused',
      `Sensitive columns are not open to MCP. Name the columns that you need, without ${sensitive.join(', ')}.`,
    );
  }
}
