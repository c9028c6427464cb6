import { overSameRows } from '../../sql/check/fan-out.ts';
import { Describer } from '../../sql/describe.ts';
import { isKey, spokenField, tableKey } from '../../sql/fields.ts';
import type { Node } from '../../sql/parse.ts';
import { referencesIn, sqlOf, type Query, type Reference, type Scope } from '../../sql/scope.ts';
import { dateSql } from '../../sql/stored-dates.ts';
import { firstRows, nameSql, tableSql } from '../../sql/spelling.ts';
import { spokenDay } from '../../sql/spoken-days.ts';
import { as, bare, numberOf } from '../../sql/tree.ts';
import { capitalised, listed, plural } from '../../sql/words.ts';
import type { Probe } from '../review/probe.ts';

export interface Emptiness {
  code: 'outside-data' | 'not-found' | 'no-match';
  text: string;
}

async function outsideData(
  { catalog: { dialect } }: Query,
  date: Reference,
  days: { from?: string; until?: string },
  probe: Probe,
): Promise<Emptiness | undefined> {
  const day = dateSql(nameSql(date.column.name, dialect), date.column, dialect);
  const [first, last] =
    (await probe(`SELECT MIN(${day}), MAX(${day}) FROM ${tableSql(date.table, dialect)}`))?.[0] ?? [];
  if (typeof first !== 'string' || typeof last !== 'string') return undefined;
  const rest = `so it has no ${plural(tableKey(date.table))} for those days`;
  if (days.from && last < days.from)
    return { code: 'outside-data', text: `Your data ends on ${spokenDay(last)}, ${rest}.` };
  return days.until && first >= days.until
    ? { code: 'outside-data', text: `Your data starts on ${spokenDay(first)}, ${rest}.` }
    : undefined;
}

/** Keys that differ from a missing one by two digits changing places. They are named, never used. */
async function swappedKeys(
  { catalog: { dialect } }: Query,
  key: Reference,
  typed: string,
  probe: Probe,
): Promise<string[]> {
  const swaps = typed
    .slice(1)
    .split('')
    .map((digit, at) => typed.slice(0, at) + digit + typed[at] + typed.slice(at + 2));
  const name = nameSql(key.column.name, dialect);
  const sql = `SELECT DISTINCT ${name} FROM ${tableSql(key.table, dialect)} WHERE ${name} IN (${swaps.map(Number).join(', ')})`;
  return /^\d{3,}$/.test(typed) ? ((await probe(sql)) ?? []).map(String) : [];
}

async function notFound(query: Query, reference: Reference, node: Node, probe: Probe): Promise<Emptiness> {
  const value = as(bare(node), 'eq')!.right;
  const typed = String(numberOf(value) ?? sqlOf(query, value).replace(/^'|'$/g, ''));
  const { profile } = reference.column;
  const isId = isKey(query.catalog, reference);
  const others = isId
    ? await swappedKeys(query, reference, typed, probe)
    : profile && profile.distinct <= 8
      ? profile.samples.map(String)
      : [];
  const subject = isId
    ? `${spokenField(reference).replace(/ (?:id|number)$/, '')} ${typed}`
    : `${spokenField(reference)} “${typed}”`;
  const offer = others.length
    ? isId
      ? ` Do you mean ${listed(others, 'or')}?`
      : ` Your data has ${listed(others)}.`
    : '';
  return { code: 'not-found', text: `${capitalised(subject)} was not found.${offer}` };
}

/** Why a query finds nothing: the period that the data does not reach, or the first condition that no row meets. */
export async function explainEmptiness(query: Query, scope: Scope, probe: Probe): Promise<Emptiness | undefined> {
  const describer = new Describer(query, scope);
  const filters = describer.filters();
  for (const { nodes, days } of filters) {
    const [reference] = referencesIn(scope, nodes);
    const outside = days && reference && (await outsideData(query, reference, days, probe));
    if (outside) return outside;
  }
  for (const { nodes, words } of filters) {
    const condition = nodes.map((node) => sqlOf(query, node)).join(' AND ');
    const [reference, another] = referencesIn(scope, nodes);
    const isLookUp = reference && !another && as(as(bare(nodes[0]!), 'eq')?.right, 'literal');
    // A value is looked for in its own table: a join may have lost it for other reasons.
    const alone = isLookUp
      ? { ...scope, select: { ...scope.select, from: { expressions: [reference.relation.node] }, joins: [] } }
      : scope;
    if (
      (await probe(firstRows(overSameRows(query, alone, '1 AS found', condition), 1, query.catalog.dialect)))
        ?.length !== 0
    )
      continue;
    if (isLookUp && (reference.column.type === 'text' || isKey(query.catalog, reference)))
      return notFound(query, reference, nodes[0]!, probe);
    return { code: 'no-match', text: `There are no ${describer.rowsName} where ${words}.` };
  }
  // A figure may be zero, or a group may fail its test, although rows match.
  const matching = firstRows(overSameRows(query, scope, '1 AS found'), 1, query.catalog.dialect);
  return filters.length && (await probe(matching))?.length === 0
    ? {
        code: 'no-match',
        text: `There are no ${describer.rowsName} where ${listed(filters.map(({ words }) => words))}.`,
      }
    : undefined;
}
