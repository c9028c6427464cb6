import type { Table } from '../../../shared/catalog.ts';
import { columnKey } from '../../sql/fields.ts';
import { hasTwin, linkFrom, parentLinks, pathTo, type Link } from '../../sql/join-graph.ts';
import { valueSql } from '../../sql/spelling.ts';
import { tableOf, type Tag } from '../ground/tags.ts';
import type { Hit } from '../ground/value-index.ts';
import { endsOf, membership } from './membership.ts';
import { aboutOf, fieldSql, pieceOf, type Filter } from './plan.ts';
import { isCue, type Reading } from './reading.ts';

/** The words and the column names that tell apart two keys to one table. */
const DIRECTIONS: [said: RegExp, column: RegExp][] = [
  [/\b(?:to|into|arriv\w*|land\w*|destination)\b/gi, /\b(?:to|dest|arriv|target)/],
  [/\b(?:from|depart\w*|leav\w*|origin\w*|source)\b/gi, /\b(?:from|source|src|origin|depart)/],
  [/\b(?:ship|deliver)\w*(?: to)?\b/gi, /\b(?:ship|deliver)/],
  [/\bbill\w*(?: to)?\b/gi, /\bbill/],
];

/** Where two keys lead from the subject to a table, the one that the words before a value ask for. */
function readDirection(reading: Reading, tag: Tag, table: Table): Link | undefined {
  const { catalog, grounding, subject } = reading;
  const twins = subject
    ? parentLinks(catalog, subject).filter((link) => link.to === table && hasTwin(catalog, link))
    : [];
  const before = grounding.question.slice(0, grounding.question.lastIndexOf(tag.text));
  const said = DIRECTIONS.flatMap(([words, column]) => {
    const link = twins.find((one) => column.test(columnKey(endsOf(one)[0].column)));
    return link
      ? [...before.matchAll(words)].map((match) => ({ link, word: match[0], end: match.index + match[0].length }))
      : [];
  });
  const link = said.toSorted((a, b) => a.end - b.end).at(-1)?.link;
  const words = said.flatMap((one) => (one.link === link ? one.word : []));
  for (const word of grounding.tags.filter(({ text }) => words.includes(text))) reading.explain(word);
  return link;
}

/** The cells that a value stands for: one, or all the names of one column that have its words. */
function chosenCells(reading: Reading, tag: Tag): Hit[][] {
  const { catalog, grounding } = reading;
  const [best, ...rest] = grounding.optionsFor(tag);
  const isRival = ({ thing }: { thing: Hit[] }) => thing[0]!.column !== best!.thing[0]!.column;
  const isKeyCopy = ({ thing: [hit] }: { thing: Hit[] }) => linkFrom(catalog, hit!.table, hit!.column.name);
  if (rest.some((option) => isRival(option) && !isKeyCopy(option) && best!.score - option.score < 0.2))
    reading.guesses.push(tag.text);
  const cells = [best!, ...rest.filter((option) => !isRival(option))].map(({ thing }) => thing);
  if (tag.value!.how === 'part' && cells.length > 1) reading.guesses.push(tag.text);
  return tag.value!.how === 'same' && cells[0]!.length > 1 ? cells.slice(0, 1) : cells;
}

/** The words beside a value that only say what it is: "the city Leeds", "the dairy category". */
function takeEchoes(reading: Reading, tag: Tag, { table, column }: Hit, owner: Table): void {
  const lead = reading.near(tag, -1);
  const isEcho = (one: Tag | undefined) =>
    one &&
    !one.cue &&
    (Math.abs(one.first - tag.first) <= 4 || one.first === tag.last + 1) &&
    !isCue(reading.near(one, -1), 'each', 'by') &&
    (tableOf(one)
      ? [table, owner].includes(tableOf(one)!) && tableOf(one) !== reading.subject
      : one.fields.some(({ thing }) => thing.column === column));
  reading.take(...[isCue(lead, 'not') ? reading.near(tag, -2) : lead, reading.near(tag, 1)].filter(isEcho));
}

/** Values of one column, or one person, that a row is to have or not have. */
interface Wanted {
  cells: Hit[][];
  negated: boolean;
  direction?: Link;
}

function conditionOf({ catalog }: Reading, cells: Hit[][], negated: boolean): Filter {
  const [first] = cells as [Hit[]];
  const value = (hit: Hit) => valueSql(hit.value, catalog.dialect);
  const name = fieldSql(catalog, first[0]!);
  const person = first.map((hit) => `${fieldSql(catalog, hit)} = ${value(hit)}`).join(' AND ');
  const sql =
    first.length > 1
      ? negated
        ? `NOT (${person})`
        : person
      : cells.length > 1
        ? `${name}${negated ? ' NOT' : ''} IN (${cells.map(([hit]) => value(hit!)).join(', ')})`
        : `${name} ${negated ? '<>' : '='} ${value(first[0]!)}`;
  return { sql, about: aboutOf(catalog, first[0]!), tables: [first[0]!.table] };
}

function filterOf(reading: Reading, { cells, negated, direction }: Wanted, isOneOfMany: boolean): Filter | undefined {
  const { catalog, grounding } = reading;
  const hit = cells[0]![0]!;
  if (direction && hit.table === direction.from) {
    const [own] = endsOf(direction);
    return conditionOf(
      reading,
      cells.map(([one]) => [{ ...one!, ...own }]),
      negated,
    );
  }
  const subject = (grounding.earlier && reading.implied) ?? grounding.tags.map(tableOf).find(Boolean) ?? hit.table;
  const path = direction ? [direction] : (pathTo(catalog, [subject], hit.table) ?? []);
  // Rows that merely share a parent are seldom what was meant.
  if (path.at(-2)?.up && !path.at(-1)!.up && !grounding.namesTable(hit.table)) reading.guesses.push(hit.value);
  // Across a one-to-many join, "not" and "both" speak of all of a row's partners, which a plain filter cannot.
  const needsPartners = direction || ((negated || isOneOfMany) && path.some(({ up }) => !up));
  if (needsPartners) return membership(catalog, path[0]!, hit.table, [conditionOf(reading, cells, false)], !negated);
  return isOneOfMany ? undefined : conditionOf(reading, cells, negated);
}

/** Whether a "not" belongs to a value: just before it, or before its verb, as in "never bought tea". */
function negationOf(reading: Reading, tag: Tag): Tag[] {
  const [verb, before] = [reading.near(tag, -1), reading.near(tag, -2)];
  if (isCue(verb, 'not')) return [verb!];
  return isCue(before, 'not') && isCue(verb, 'bought', 'sold') ? [before!, verb!] : [];
}

export function readValues(reading: Reading): void {
  const { catalog, plan } = reading;
  const all: Wanted[] = [];
  const tags = reading.left.filter(({ value }) => value && value.how !== 'other');
  const both = reading.cue('both');
  for (const tag of tags) {
    const cells = chosenCells(reading, tag);
    const hit = cells[0]![0]!;
    const owner = linkFrom(catalog, hit.table, hit.column.name);
    const direction = readDirection(reading, tag, owner?.to ?? hit.table);
    if (owner && hasTwin(catalog, owner) && !direction) reading.guesses.push(tag.text);
    takeEchoes(reading, tag, hit, owner?.to ?? hit.table);
    const negation = negationOf(reading, tag);
    const or = isCue(reading.near(tag, -1), 'or') && reading.near(tag, -1);
    const alike = all.find(
      (one) => one.cells[0]!.length === 1 && one.cells[0]![0]!.column === hit.column && one.direction === direction,
    );
    const joins = alike && !both && !negation.length;
    if (joins && reading.takeCues('versus')) plan.groups.push(pieceOf(catalog, hit));
    else if (joins && !or) reading.guesses.push(tag.text);
    if (joins) alike.cells.push(...cells);
    else all.push({ cells, negated: negation.length > 0, direction });
    reading.take(tag, joins && or, ...negation);
  }
  const filters = all.map((wanted) => filterOf(reading, wanted, !!both && all.length > 1));
  if (filters.includes(undefined)) reading.left.push(...tags);
  if (all.length > 1) reading.take(both);
  plan.filters.push(...filters.flatMap((one) => one ?? []));
}
