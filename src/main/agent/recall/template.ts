import type { Catalog, Dialect } from '../../../shared/catalog.ts';
import type { QuestionTemplate, Slot } from '../../../shared/tools.ts';
import { findSites, type NameUse } from '../../sql/parameter-sites.ts';
import { quoteName, quoteText } from '../../sql/quote.ts';
import { sameName } from '../../sql/words.ts';
import { findPeriods } from '../ground/dates.ts';
import type { Found, Span } from './found.ts';
import { holds, identifierFor, isSchemaName } from './names.ts';
import { fixedDates, periodParameters } from './period-parameters.ts';
import { partOf, readPeriod } from './periods.ts';
import { valueParameters } from './value-parameters.ts';

/** `AS shipped_orders` would mislabel the answer for another status, so the value is taken out of the alias. */
function neutralAliases(names: NameUse[], found: Found[], catalog: Catalog): (Span & { piece: string })[] {
  return names.flatMap((use) => {
    const isAlias = names.some(({ name, alias }) => alias && name === use.name) && !isSchemaName(use.name, catalog);
    const value = found.find(({ parameter }) => holds(use.name, parameter.example))?.parameter.example;
    if (!isAlias || value === undefined) return [];
    const rest = `_${identifierFor(use.name)}_`.replace(`_${identifierFor(value)}_`, '_').slice(1, -1) || 'result';
    const name = names.some((other) => sameName(rest, other.name)) ? `${rest}_found` : rest;
    return [{ ...use, piece: quoteName(name, catalog.dialect) }];
  });
}

function splice<Piece>(characters: string[], edits: (Span & { piece: Piece })[]): (string | Piece)[] {
  const sorted = edits.toSorted((a, b) => a.start - b.start);
  const textBefore = (index: number) => characters.slice(sorted[index - 1]?.end, sorted[index]?.start).join('');
  return [...sorted.flatMap(({ piece }, index) => [textBefore(index), piece]), textBefore(sorted.length)];
}

/** Makes parameters of the literals whose values the question gives. The query's other literals stay as they are. */
export function makeTemplate(question: string, sql: string, catalog: Catalog, today: Date): QuestionTemplate {
  const { sites, names } = findSites(sql, catalog.dialect);
  const periods = periodParameters(question, sql, sites, today);
  const free = sites.filter((site) => !periods.some(({ uses }) => uses.some((use) => use.site === site)));
  // The 30 of "last 30 days" belongs to its period, but a year may be a plain number.
  const dated = findPeriods(question, today).filter(({ text }) => !/^(?:[a-z ]+ )?\d{4}$/i.test(text));
  const found = [...periods, ...valueParameters(question, free, names, catalog, [...periods, ...dated])].toSorted(
    (a, b) => a.start - b.start,
  );
  const labels = found.map(({ parameter }) => parameter.name);
  const parameters = found.map(({ parameter }, index) => {
    const earlier = labels.slice(0, index).filter((label) => label === parameter.name).length;
    return { ...parameter, name: earlier === 0 ? parameter.name : `${parameter.name}_${earlier + 1}` };
  });
  const slots = found.flatMap(({ uses }, index) =>
    uses.map(({ site, slot }) => ({ ...site, piece: { ...slot, parameter: parameters[index]!.name } })),
  );
  const placeholders = found.map((one, index) => ({ ...one, piece: `{${parameters[index]!.name}}` }));
  return {
    wordings: [splice(question.split(''), placeholders).join('')],
    parameters,
    query: splice<string | Slot>([...sql], [...slots, ...neutralAliases(names, found, catalog)]),
  };
}

/** The query with the dates of its question's periods counted from `today`. Throws `fixed-dates` where it cannot be. */
export function moveDates(question: string, sql: string, dialect: Dialect, askedAt: Date, today: Date): string {
  const edits = periodParameters(question, sql, findSites(sql, dialect).sites, askedAt).flatMap(({ parameter, uses }) =>
    uses.map(({ site, slot }) => {
      const period = readPeriod(parameter.example, today);
      const value = period && partOf(period, slot.part!);
      if (value === undefined) throw fixedDates(parameter.example);
      return { ...site, piece: slot.quoted ? quoteText(value + slot.quoted[1], dialect) : value };
    }),
  );
  return splice([...sql], edits).join('');
}
