import type { Column, Table } from '../../../shared/catalog.ts';
import { columnKey, findColumn, keyColumn, labelColumns, spokenField, tableKey, type Field } from '../fields.ts';
import { distanceTo } from '../join-graph.ts';
import type { Node } from '../parse.ts';
import { quoteText } from '../quote.ts';
import {
  columnsIn,
  hasColumn,
  holdersOf,
  scopesOf,
  tablesOf,
  type Query,
  type Relation,
  type Scope,
} from '../scope.ts';
import { needsQuotes } from '../spelling.ts';
import { as, COMPARISONS, expression, ownNodes, replace, textOf, type Body } from '../tree.ts';
import { isSlip, nameKey, sameName, squash } from '../words.ts';
import { attach, identifier } from './attach.ts';
import type { Mend } from './mend.ts';

/** What the question tells about which column was meant. */
export interface Leanings {
  /** The column that holds a text. */
  holderOf(text: string): Field | undefined;
  mentions(field: Field): boolean;
}

const SAME = 10;
const SLIP = 8;

/** How well a column answers to a name that was written: 0 for not at all. */
function likeness(table: Table, column: Column, written: string): number {
  const [key, own, subject] = [nameKey(written), columnKey(column), tableKey(table)];
  if (squash(key) === squash(own)) return SAME;
  if (squash(key) === squash(`${subject} ${own}`) || squash(own) === squash(`${subject} ${key}`)) return SAME - 1;
  if (isSlip(squash(key), squash(own))) return SLIP;
  const rest = key.startsWith(subject) ? key.slice(subject.length).trim() : key;
  if (rest === 'id' && column === keyColumn(table)) return SLIP;
  if (['name', 'title', ''].includes(rest) && column === labelColumns(table).at(-1))
    return rest === key ? SLIP - 2 : SLIP;
  const [wanted, held] = [key.split(' '), own.split(' ')];
  if (wanted.includes('id') !== held.includes('id')) return 0;
  if (wanted.every((word) => held.includes(word))) return wanted.at(-1) === held.at(-1) ? 6 : 5;
  return wanted.at(-1) === held.at(-1) &&
    held.every((word) => wanted.includes(word)) &&
    !/^(?:name|id|date|number)$/.test(own)
    ? 4
    : 0;
}

/** The text that a column is compared with, which tells where it belongs. */
function comparedText(scope: Scope, node: Node): string | undefined {
  const comparisons = ownNodes(scope.select).flatMap((one) => as(one, ...COMPARISONS) ?? []);
  return textOf(comparisons.find(({ left }) => left === node)?.right);
}

function bestField(
  query: Query,
  scope: Scope,
  node: Node,
  leanings: Leanings,
): { field: Field; score: number; tied: boolean } | undefined {
  const { name, table: qualifier } = as(node, 'column')!;
  const joined = tablesOf(scope);
  const written = qualifier && scope.relations.find(({ alias }) => sameName(alias, qualifier.name))?.table;
  const text = comparedText(scope, node);
  const holder = text === undefined ? undefined : leanings.holderOf(text);
  const candidates = query.catalog.tables
    .filter((table) => table.kind === 'table' || joined.includes(table))
    .flatMap((table) =>
      table.columns.flatMap((column) => {
        const score = Math.max(likeness(table, column, name.name), column === holder?.column ? SLIP : 0);
        if (!score) return [];
        const field = { table, column };
        const spelledOut =
          !written && !!qualifier && squash(nameKey(qualifier.name)) === squash(nameKey(table.path.at(-1)!));
        const distance = distanceTo(query.catalog, joined, table);
        const rank =
          score +
          (table === written ? 2.5 : 0) +
          (spelledOut && score === SAME ? 20 : 0) +
          (column === holder?.column ? 5 : 0) +
          (leanings.mentions(field) ? 1 : 0) -
          distance;
        return distance === Infinity ? [] : { field, score, rank };
      }),
    )
    .sort((a, b) => b.rank - a.rank);
  const [best, next] = candidates;
  return best && best.rank > 2 ? { ...best, tied: next?.rank === best.rank } : undefined;
}

function pointAt(query: Query, column: Body<'column'>, relation: Relation, name: string, qualified: boolean): void {
  column.name = identifier(query, name);
  column.table = qualified ? identifier(query, relation.alias) : null;
}

/** A column that resolves may still be ambiguous, or in the wrong case for an engine that minds. */
function mendKnown(
  query: Query,
  scope: Scope,
  column: Body<'column'>,
  holders: Relation[],
  leanings: Leanings,
): Mend | undefined {
  const name = column.name.name;
  const shared = scope.select.joins.some(
    (join) => join.kind.startsWith('Natural') || join.using.some((one) => sameName(one.name, name)),
  );
  const tables = holders.filter(({ table }) => table);
  if (tables.length > 1 && !shared) {
    const holder =
      tables.find(({ table }) => leanings.mentions({ table: table!, column: findColumn(table!, name)! })) ?? tables[0]!;
    pointAt(query, column, holder, findColumn(holder.table!, name)!.name, true);
    return { code: 'ambiguous-column' };
  }
  const exact = holders[0]!.table && findColumn(holders[0]!.table, name)?.name;
  const { dialect } = query.catalog;
  if (!exact || dialect === 'sqlite' || dialect === 'duckdb') return undefined;
  const wellQuoted = column.name.quoted ? name === exact : !needsQuotes(exact, dialect);
  if (wellQuoted && (!column.table || column.table.name === holders[0]!.alias)) return undefined;
  pointAt(query, column, holders[0]!, exact, !!column.table);
  return { code: 'column-name' };
}

function mendUnknown(query: Query, scope: Scope, node: Node, leanings: Leanings): Mend | undefined {
  const column = as(node, 'column')!;
  const name = column.name.name;
  const isOperand = ownNodes(scope.select).some(
    (one) =>
      as(one, ...COMPARISONS, 'like')?.right === node ||
      as(one, 'in')?.expressions.includes(node) ||
      (as(one, 'function')?.args[0] === node && name.includes('%')),
  );
  if (column.name.quoted && !column.table && isOperand) {
    replace(node, expression(quoteText(name, query.catalog.dialect), query.catalog.dialect));
    return { code: 'double-quoted-text' };
  }
  const derived = scope.relations.find((relation) => relation.derived && hasColumn(relation, name));
  if (derived) {
    pointAt(query, column, derived, name, !!derived.alias);
    return { code: 'wrong-alias' };
  }
  const best = bestField(query, scope, node, leanings);
  if (!best) return undefined;
  const { field, score, tied } = best;
  const wasJoined = tablesOf(scope).includes(field.table);
  const written = scope.relations.find(
    ({ alias, table }) => table === field.table && sameName(alias, column.table?.name ?? ''),
  );
  const relation = written ?? attach(query, scope, field.table)!;
  pointAt(query, column, relation, field.column.name, scope.relations.length > 1);
  if (score < SLIP) return { code: 'column-name', said: `used ${spokenField(field)} for “${name}”`, guessed: true };
  return { code: wasJoined ? 'column-name' : 'table-joined', guessed: tied };
}

/** Wrong aliases, near-miss names, double-quoted strings and columns whose table was not joined. */
export function mendColumns(query: Query, leanings: Leanings): Mend[] {
  return scopesOf(query).flatMap((scope) => {
    const aliases = scope.select.expressions.flatMap((item) => as(item, 'alias') ?? []);
    return columnsIn(scope.select).flatMap((node) => {
      const column = as(node, 'column')!;
      const alias = !column.table && aliases.find((one) => sameName(one.alias.name, column.name.name));
      if (alias && !columnsIn(scope.select.expressions).includes(node)) return [];
      const holders = holdersOf(scope, column);
      return (
        (holders.length
          ? mendKnown(query, scope, column, holders, leanings)
          : mendUnknown(query, scope, node, leanings)) ?? []
      );
    });
  });
}

/** The columns that refer to nothing. */
export const unknownColumns = (query: Query): string[] =>
  scopesOf(query).flatMap((scope) =>
    columnsIn(scope.select)
      .map((node) => as(node, 'column')!)
      .filter((column) => !holdersOf(scope, column).length)
      .map((column) => column.name.name)
      .filter((name) => !scope.select.expressions.some((item) => sameName(as(item, 'alias')?.alias.name ?? '', name))),
  );
