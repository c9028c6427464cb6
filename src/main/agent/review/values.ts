import { isDate, isNumeric, spokenField, yesValue } from '../../sql/fields.ts';
import { distanceTo, isAncestor, linkFrom } from '../../sql/join-graph.ts';
import { attach, attachBy } from '../../sql/mend/attach.ts';
import type { Mend } from '../../sql/mend/mend.ts';
import type { Node } from '../../sql/parse.ts';
import {
  referenceOf,
  referenceSql,
  scopesOf,
  sqlOf,
  tablesOf,
  topScope,
  type Query,
  type Reference,
  type Relation,
  type Scope,
} from '../../sql/scope.ts';
import { firstRows, nameSql, tableSql, valueSql } from '../../sql/spelling.ts';
import { as, conjuncts, expression, nodesIn, numberOf, ownNodes, replace, setWhere, textOf } from '../../sql/tree.ts';
import { isSlip, listed, singular, squash } from '../../sql/words.ts';
import type { Grounding } from '../ground/ground.ts';
import { lexiconOf } from '../ground/lexicon.ts';
import type { Tag } from '../ground/tags.ts';
import type { Hit } from '../ground/value-index.ts';
import { matchValue, type ValueMatch } from '../ground/value-match.ts';
import type { Probe } from './probe.ts';

interface Test {
  node: Node;
  reference: Reference;
  literal: Node;
  text: string;
}

/** Each `column = 'text'`, `<>`, member of IN, and LIKE. */
function textTests(scope: Scope): Test[] {
  return ownNodes(scope.select).flatMap((node) => {
    const [pair, among] = [as(node, 'eq', 'neq', 'like'), as(node, 'in')];
    const reference = referenceOf(scope, pair?.left ?? among?.this);
    if (!reference || isDate(reference.column) || reference.column.sensitive) return [];
    return (pair ? [pair.right] : among!.expressions).flatMap((literal) => {
      const text = textOf(literal)?.replace(as(node, 'like') ? /^%|%$/g : /^$/, '');
      return text && !(isNumeric(reference.column) && /^-?[\d.]+$/.test(text))
        ? { node, reference, literal, text }
        : [];
    });
  });
}

export const spokenCells = (cells: Hit[]): string => cells.map(({ value }) => value.trim()).join(' ');

/** A condition that any of the options meets. */
function optionsSql(query: Query, relation: Relation, options: Hit[][], negated = false): string {
  const value = (hit: Hit) => valueSql(hit.value, query.catalog.dialect);
  const name = (hit: Hit) => referenceSql(query, relation, hit.column);
  const [first] = options as [Hit[]];
  if (first.length > 1)
    return `${negated ? 'NOT ' : ''}(${first.map((hit) => `${name(hit)} = ${value(hit)}`).join(' AND ')})`;
  if (options.length === 1) return `${name(first[0]!)} ${negated ? '<>' : '='} ${value(first[0]!)}`;
  return `${name(first[0]!)}${negated ? ' NOT' : ''} IN (${options.map(([hit]) => value(hit!)).join(', ')})`;
}

const inColumnOf = (options: Hit[][], [best]: Hit[]): Hit[][] =>
  options.filter(([hit]) => hit!.column === best!.column);

function tagFor(grounding: Grounding, text: string): Tag | undefined {
  const key = squash(text);
  const answersTo = (other: string) => squash(other) === key || isSlip(squash(other), key);
  return grounding.allTags.find(
    (tag) => tag.value && (answersTo(tag.text) || tag.value.options.some((cells) => answersTo(spokenCells(cells)))),
  );
}

/** Whether the column has the text, asking the source where the index has only some of its values. */
async function holds(
  { catalog: { dialect } }: Query,
  { node, reference, text }: Test,
  { index }: Grounding,
  probe: Probe,
): Promise<boolean> {
  const isPattern = !!as(node, 'like');
  if (!isPattern && index.same(text).some(({ column, value }) => column === reference.column && value === text))
    return true;
  if (isNumeric(reference.column) || (!isPattern && index.knows(reference) && text.length < 40)) return false;
  const test = isPattern
    ? `LIKE ${valueSql(textOf(as(node, 'like')!.right)!, dialect)}`
    : `= ${valueSql(text, dialect)}`;
  const rows = await probe(
    firstRows(
      `SELECT 1 AS found FROM ${tableSql(reference.table, dialect)} WHERE ${nameSql(reference.column.name, dialect)} ${test}`,
      1,
      dialect,
    ),
  );
  return rows?.length !== 0;
}

/** The column's own spelling of a text that the index does not have, found but for case. */
async function spellingInSource(
  { catalog: { dialect } }: Query,
  { reference, text }: Test,
  probe: Probe,
): Promise<ValueMatch | undefined> {
  const name = nameSql(reference.column.name, dialect);
  const sql = `SELECT DISTINCT ${name} FROM ${tableSql(reference.table, dialect)} WHERE LOWER(${name}) = LOWER(${valueSql(text, dialect)})`;
  const rows = await probe(firstRows(sql, 5, dialect));
  return rows?.length
    ? { how: 'same', options: rows.map(([value]) => [{ ...reference, value: String(value) }]) }
    : undefined;
}

async function mendTest(
  query: Query,
  scope: Scope,
  test: Test,
  grounding: Grounding,
  probe: Probe,
): Promise<Mend | undefined> {
  const { node, reference, literal, text } = test;
  const { catalog } = query;
  // One of several alternatives may well be absent.
  const isAlternative = ownNodes(scope.select).some((one) => as(one, 'or') && nodesIn(one).includes(node));
  if (await holds(query, test, grounding, probe)) return undefined;
  const tag = tagFor(grounding, text);
  const own = matchValue(grounding.index, text, 'same', true);
  const isHere = (match: ValueMatch | undefined) => match?.options.some(([hit]) => hit!.column === reference.column);
  const inSource =
    !isHere(own) && !grounding.index.knows(reference) && reference.column.type === 'text'
      ? await spellingInSource(query, test, probe)
      : undefined;
  const match =
    inSource ?? (isHere(own) ? own : (tag?.value ?? own ?? matchValue(grounding.index, text, 'loose', true)));
  if (!match || match.how === 'other') return undefined;
  const link = linkFrom(catalog, reference.table, reference.column.name);
  const liking = new Map(tag ? grounding.optionsFor(tag).map(({ thing, score }) => [thing, score]) : []);
  const rank = (cells: Hit[]) => {
    const { table, column } = cells[0]!;
    return (
      (column === reference.column ? 20 : 0) +
      (table === link?.to ? 10 : 0) +
      (liking.get(cells) ?? 0) -
      distanceTo(catalog, tablesOf(scope), table)
    );
  };
  const [best] = match.options.filter((cells) => rank(cells) > -Infinity).toSorted((a, b) => rank(b) - rank(a));
  if (!best) return undefined;
  const options = inColumnOf(match.options, best);
  const hit = best[0]!;
  const moved = hit.column !== reference.column;
  if (moved && isAlternative && match.how !== 'same') return undefined;
  const among = as(node, 'in');
  if (among && among.expressions.length > 1 && !moved) {
    replace(literal, expression(valueSql(hit.value, catalog.dialect), catalog.dialect));
  } else {
    const others = (among?.expressions ?? []).flatMap((one) =>
      one === literal
        ? []
        : grounding.index
            .same(textOf(one) ?? '')
            .filter(({ column }) => column === hit.column)
            .map((same) => [same]),
    );
    const joined = scope.relations.filter(({ table }) => table === hit.table);
    const byOwnKey = link?.to === hit.table && !joined.length;
    const relation =
      hit.table === reference.table
        ? reference.relation
        : byOwnKey
          ? attachBy(query, scope, reference.relation, link)
          : attach(query, scope, hit.table)!;
    replace(
      node,
      expression(
        optionsSql(query, relation, [...options, ...others], !!as(node, 'neq') || among?.not),
        catalog.dialect,
      ),
    );
  }
  const spelt = listed(
    options.slice(0, 4).map((cells) => `“${spokenCells(cells)}”`),
    'or',
  );
  if (moved) return { code: 'value-column', said: `looked for ${spelt} in ${spokenField(hit)}` };
  return {
    code: 'value-spelling',
    said: squash(text) === squash(hit.value) ? undefined : `read “${text}” as ${spelt}`,
  };
}

/** `flag = 'yes'` where the column says T, or 1. */
function mendFlags(query: Query, scope: Scope): Mend[] {
  return ownNodes(scope.select).flatMap((node) => {
    const eq = as(node, 'eq');
    const column = referenceOf(scope, eq?.left)?.column;
    const yes = column && yesValue(column);
    const written = eq && String(textOf(eq.right) ?? numberOf(eq.right) ?? as(eq.right, 'boolean')?.value);
    const samples = column?.profile?.samples ?? [];
    if (
      yes === undefined ||
      !/^(?:[01tfyn]|true|false|yes|no)$/i.test(written!) ||
      samples.map(String).includes(written!)
    )
      return [];
    const value = /^[1ty]/i.test(written!) ? yes : samples.find((sample) => sample !== yes);
    if (value === undefined) return [];
    eq!.right = expression(valueSql(value, query.catalog.dialect), query.catalog.dialect);
    return { code: 'flag-spelling' };
  });
}

/** Texts in the wrong case or spelling, or looked for in the wrong column. */
export async function mendValues(query: Query, grounding: Grounding, probe: Probe): Promise<Mend[]> {
  const mends: Mend[] = [];
  for (const scope of scopesOf(query)) {
    mends.push(...mendFlags(query, scope));
    for (const test of textTests(scope)) {
      const stillThere = nodesIn(test.node).includes(test.literal);
      const mend = stillThere && (await mendTest(query, scope, test, grounding, probe));
      if (mend) mends.push(mend);
    }
  }
  return mends;
}

/** A text that the query looks for, that the data does not have and the question does not say. */
export async function inventedValue(query: Query, grounding: Grounding, probe: Probe): Promise<string | undefined> {
  const said = squash(grounding.allText);
  for (const test of scopesOf(query).flatMap(textTests))
    if (!said.includes(squash(test.text)) && !as(test.node, 'like') && !(await holds(query, test, grounding, probe)))
      return test.text;
  return undefined;
}

/** The values in the question that the query makes no use of. */
export function ignoredValues(query: Query, grounding: Grounding): Tag[] {
  const used = nodesIn(query.root)
    .flatMap((node) => (as(node, 'literal') ? squash(sqlOf(query, node)) : []))
    .filter(Boolean);
  const isUsed = (text: string) =>
    used.some(
      (one) => one === squash(text) || (one.length > 2 && (one.includes(squash(text)) || squash(text).includes(one))),
    );
  return grounding.tags.filter(
    ({ value, text }) =>
      value &&
      value.how !== 'other' &&
      !lexiconOf(query.catalog).has(singular(squash(text))) &&
      !isUsed(text) &&
      !value.options.flat().some((hit) => isUsed(hit.value)),
  );
}

/** Adds the filter for an ignored value, where the question can mean nothing else by it. */
export function addIgnoredValues(query: Query, grounding: Grounding): Mend[] {
  const scope = topScope(query);
  if (
    !scope ||
    !grounding.isPlain ||
    scopesOf(query).length > 1 ||
    grounding.has('not', 'or', 'percent', 'both', 'versus', 'intricate')
  )
    return [];
  return ignoredValues(query, grounding).flatMap((tag) => {
    const options = grounding
      .optionsFor(tag, [...new Set([...grounding.subjects, ...tablesOf(scope)])])
      .map(({ thing }) => thing);
    const hit = options[0]![0]!;
    const conditions = conjuncts(scope.select.where_clause?.this);
    const isTaken = conditions.some((condition) =>
      ownNodes(condition).some((node) => referenceOf(scope, node)?.column === hit.column),
    );
    const isNear =
      grounding.isName(tag) ||
      grounding.isAboutSelling ||
      tablesOf(scope).some((table) => table === hit.table || isAncestor(query.catalog, hit.table, table));
    const relation = tag.value!.how === 'part' || isTaken || !isNear ? undefined : attach(query, scope, hit.table);
    if (!relation) return [];
    setWhere(
      scope.select,
      [...conditions, expression(optionsSql(query, relation, inColumnOf(options, options[0]!)), query.catalog.dialect)],
      query.catalog.dialect,
    );
    return { code: 'value-added', said: `kept to ${spokenField(hit)} “${spokenCells(options[0]!)}”` };
  });
}
