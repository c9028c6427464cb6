import type { Catalog, Table } from '../../../shared/catalog.ts';
import type { Message } from '../../models/model.ts';
import { linksOf, pathTo } from '../../sql/join-graph.ts';
import type { Grounding } from '../ground/ground.ts';
import type { Tag } from '../ground/tags.ts';
import { mainTables, tradeOf } from '../ground/trade.ts';

/** Schemas take more tokens a character than prose does. Erring high only narrows sooner. */
const CHARACTERS_PER_TOKEN = 2.5;
/** For the question, earlier turns, the reply and one retry. */
const RESERVED_TOKENS = 900;
const MOST_TABLES = 10;

export const fits = (prefix: Message[], contextTokens: number): boolean =>
  prefix.reduce((sum, { content }) => sum + content.length / CHARACTERS_PER_TOKEN + 5, 0) <=
  contextTokens - RESERVED_TOKENS;

/** How strongly a tag points at each table. A word that hundreds of tables share says little about any one. */
function pointers({ tables, fields, value }: Tag): Map<Table, number> {
  const scores = new Map<Table, number>();
  const point = (table: Table, score: number) => scores.set(table, Math.max(score, scores.get(table) ?? 0));
  for (const { thing, strength } of tables)
    point(thing, strength === 1 ? 3 : (2 * strength) / Math.sqrt(tables.length));
  for (const { thing, strength } of fields) point(thing.table, (1.5 * strength) / Math.sqrt(fields.length));
  for (const [hit] of value?.options ?? []) point(hit!.table, 2 / Math.sqrt(value!.options.length));
  return scores;
}

/** The tables that a question needs, for a schema too large to show: by name and value, then by the joins between them. */
export function narrowCatalog(grounding: Grounding): Catalog {
  const { catalog } = grounding;
  const byTag = grounding.allTags.map(pointers);
  const trade = tradeOf(catalog);
  if (grounding.isAboutSelling)
    byTag.push(new Map([trade.orders, trade.lines].flatMap((table) => (table ? [[table, 1]] : []))));
  const scoreOf = (table: Table) => byTag.reduce((sum, scores) => sum + (scores.get(table) ?? 0), 0);
  const support = (table: Table) =>
    scoreOf(table) +
    linksOf(catalog, table).reduce((best, { to }) => Math.max(best, to === table ? 0 : scoreOf(to) / 2), 0);
  const candidates = [...new Set(byTag.flatMap((scores) => [...scores.keys()]))]
    .map((table) => ({ table, score: support(table) }))
    .sort((a, b) => b.score - a.score)
    .map(({ table }) => table);
  const chosen = new Set(candidates.length ? candidates.slice(0, 1) : mainTables(catalog).slice(0, 1));
  for (const scores of byTag) {
    const paths = candidates
      .filter((table) => scores.has(table))
      .slice(0, 5)
      .map((table) => ({ table, path: pathTo(catalog, [...chosen], table) }));
    const worth = ({ table, path }: (typeof paths)[number]) => scores.get(table)! / (1 + (path?.length ?? 5));
    const [best] = paths.sort((a, b) => worth(b) - worth(a));
    if (best) for (const table of [best.table, ...(best.path ?? []).map(({ to }) => to)]) chosen.add(table);
  }
  // Visits the neighbours that it adds too, so a small cluster of tables comes whole.
  for (const table of chosen) {
    for (const { to } of linksOf(catalog, table).toSorted((a, b) => (b.to.rows ?? 0) - (a.to.rows ?? 0)))
      if (chosen.size < MOST_TABLES) chosen.add(to);
  }
  const names = new Set([...chosen].map(({ name }) => name));
  return {
    ...catalog,
    tables: catalog.tables.filter((table) => chosen.has(table)),
    joins: catalog.joins.filter(({ from, to }) => names.has(from.table) && names.has(to.table)),
  };
}
