import type { Catalog, Table } from '../../../shared/catalog.ts';
import { findColumn, tableKey } from '../fields.ts';
import { columnsIn, scopesOf, type Query, type Relation, type Scope } from '../scope.ts';
import { needsQuotes } from '../spelling.ts';
import { as, conjuncts, setWhere } from '../tree.ts';
import { isSlip, nameKey, sameName, squash } from '../words.ts';
import { identifier } from './attach.ts';
import type { Mend } from './mend.ts';

function nearTable(catalog: Catalog, name: string, columnsUsed: string[]): { table: Table; sure: boolean } | undefined {
  const wanted = squash(nameKey(name));
  const keyOf = (table: Table) => squash(tableKey(table));
  const same =
    catalog.tables.find((table) => keyOf(table) === wanted) ??
    catalog.tables.find((table) => isSlip(keyOf(table), wanted));
  if (same) return { table: same, sure: true };
  const fit = (table: Table) =>
    columnsUsed.filter((column) => findColumn(table, column)).length / Math.max(1, columnsUsed.length) +
    (keyOf(table).includes(wanted) || wanted.includes(keyOf(table)) ? 0.6 : 0);
  const [best, next] = catalog.tables.filter((table) => table.kind === 'table').sort((a, b) => fit(b) - fit(a));
  return best && fit(best) >= 1 && (!next || fit(next) < fit(best)) ? { table: best, sure: false } : undefined;
}

/** Takes an invented table out. Its columns are then looked for elsewhere. */
function dropRelation(query: Query, { select }: Scope, relation: Relation): void {
  const gone = relation.join ?? select.joins[0]!;
  if (!relation.join) select.from!.expressions = [gone.this];
  select.joins = select.joins.filter((join) => join !== gone);
  const filters = conjuncts(gone.on).filter((condition) => columnsIn(condition).length < 2);
  setWhere(select, [...conjuncts(select.where_clause?.this), ...filters], query.catalog.dialect);
}

/** Near-miss and invented table names. */
export function mendTables(query: Query): Mend[] {
  const mends: Mend[] = [];
  for (const scope of scopesOf(query)) {
    for (const relation of scope.relations) {
      const named = as(relation.node, 'table');
      if (!named || relation.derived !== undefined) continue;
      const used = columnsIn(scope.select)
        .map((node) => as(node, 'column')!)
        .filter((column) =>
          column.table ? sameName(column.table.name, relation.alias) : scope.relations.length === 1,
        );
      const found = relation.table
        ? { table: relation.table, sure: true }
        : nearTable(
            query.catalog,
            named.name.name,
            used.map(({ name }) => name.name),
          );
      if (!found) {
        if (scope.relations.length === 1 || !scope.select.joins.length || named.schema) continue;
        dropRelation(query, scope, relation);
        mends.push({ code: 'invented-table', guessed: true });
        continue;
      }
      const [name, schema] = found.table.path.toReversed() as [string, string?];
      const caseMatters = query.catalog.dialect !== 'sqlite' && query.catalog.dialect !== 'duckdb';
      const misspelt =
        caseMatters && (named.name.name !== name || (needsQuotes(name, query.catalog.dialect) && !named.name.quoted));
      if (relation.table && !misspelt) continue;
      mends.push(
        found.sure
          ? { code: 'table-name' }
          : { code: 'table-name', said: `used ${found.table.name} for “${named.name.name}”`, guessed: true },
      );
      if (!named.alias) {
        for (const column of used) if (column.table) column.table = identifier(query, name);
      }
      named.name = identifier(query, name);
      if (!relation.table) named.schema = schema ? identifier(query, schema) : null;
    }
  }
  return mends;
}
