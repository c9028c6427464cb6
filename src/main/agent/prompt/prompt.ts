import type { Catalog, Table } from '../../../shared/catalog.ts';
import type { Example } from '../../../shared/knowledge.ts';
import type { Message } from '../../models/model.ts';
import { tableKey } from '../../sql/fields.ts';
import { DIALECT_NAMES, nameSql, valueSql } from '../../sql/spelling.ts';
import { nameKey } from '../../sql/words.ts';
import type { Context } from '../context.ts';
import type { Grounding } from '../ground/ground.ts';
import { SURE } from '../ground/lexicon.ts';
import { FILLERS } from '../ground/vocabulary.ts';
import { withoutPeriod } from '../review/period.ts';
import { exampleTurns, type Turn } from './examples.ts';
import { CANNOT, GENERAL, withHints } from './protocol.ts';
import { oneLine, shownTables, tableText, type SchemaOptions } from './schema.ts';

const messagesOf = (turns: Turn[]): Message[] =>
  turns.flatMap(([question, reply]): Message[] => [
    { role: 'user', content: question },
    { role: 'assistant', content: reply },
  ]);

export const schemaOptions = (catalog: Catalog, { draft, knowledge }: Context): SchemaOptions => ({
  dialect: draft ?? catalog.dialect,
  descriptions: knowledge.descriptions,
});

/** The part of the prompt that is the same, byte for byte, for every question, so that the server keeps it cached. */
export function promptPrefix(catalog: Catalog, options: SchemaOptions): Message[] {
  const rules = `Reply with one ${DIALECT_NAMES[options.dialect]} query. If these tables do not hold the answer, reply ${CANNOT}. If the question is not about them, start with "${GENERAL}".`;
  const schema = shownTables(catalog).map((table) => tableText(catalog, table, options));
  return [
    { role: 'system', content: [rules, ...schema].join('\n') },
    ...messagesOf(exampleTurns(catalog, options.dialect)),
  ];
}

const MOST_HINTED_VALUES = 4;

/** What code has found out about the question's words. Every token here is read afresh, so it is kept short. */
function hintsFor(grounding: Grounding, asked: string, options: SchemaOptions): string[] {
  const { catalog, tags, question } = grounding;
  const { dialect } = options;
  const values = tags.flatMap((tag) => {
    const [best, ...rest] =
      grounding.touchesData && tag.value?.how !== 'other' ? grounding.optionsFor(tag).map(({ thing }) => thing) : [];
    if (!best) return [];
    const alike = [best, ...rest.filter(([hit]) => hit!.column === best[0]!.column)];
    const name = ({ table, column }: (typeof best)[number]) =>
      `${nameSql(table.path.at(-1)!, dialect)}.${nameSql(column.name, dialect)}`;
    if (best.length > 1 || alike.length === 1)
      return best.map((hit) => `${name(hit)} = ${valueSql(hit.value, dialect)}`).join(' AND ');
    return alike.length > MOST_HINTED_VALUES
      ? []
      : `${name(best[0]!)} IN (${alike.map(([hit]) => valueSql(hit!.value, dialect)).join(', ')})`;
  });
  const days = tags
    .flatMap(({ period }) => period ?? [])
    .filter(
      ({ text, relative }, _, all) => asked.includes(text) && (relative || (all.length > 1 && !/^\d{4}$/.test(text))),
    )
    .map(
      ({ text, from, until }) =>
        `${text} is ${[from && `>= '${from}'`, until && `< '${until}'`].filter(Boolean).join(' and ')}`,
    );
  const terms = tags.flatMap(({ definition }) =>
    definition ? `${definition.term}: ${definition.sql ?? oneLine(definition.meaning)}` : [],
  );
  const shown = shownTables(catalog);
  const isNamed = (table: Table) =>
    table.kind === 'view'
      ? /\bview\b/i.test(question) && nameKey(question).includes(tableKey(table))
      : grounding.namesTable(table, SURE);
  const others = catalog.tables.filter((table) => isNamed(table) && !shown.includes(table));
  return [...new Set([...values, ...days, ...terms, ...others.map((table) => tableText(catalog, table, options))])];
}

const MOST_EXAMPLES = 2;
const LEAST_LIKENESS = 0.4;

function similarExamples(question: string, examples: Example[]): Example[] {
  const wordsOf = (text: string) =>
    new Set(
      nameKey(text)
        .split(' ')
        .filter((word) => !FILLERS.has(word)),
    );
  const asked = wordsOf(question);
  const likeness = (words: Set<string>) => words.intersection(asked).size / words.union(asked).size;
  return examples
    .map((example) => ({ example, score: likeness(wordsOf(example.question)) }))
    .filter(({ score }) => score >= LEAST_LIKENESS)
    .sort((a, b) => a.score - b.score)
    .slice(-MOST_EXAMPLES)
    .map(({ example }) => example);
}

const MOST_PAST_TURNS = 3;

/** What follows the prefix: the user's similar examples, the turns that the question follows up, and the question. */
export function questionTurns(
  grounding: Grounding,
  options: SchemaOptions,
  { knowledge, history }: Context,
): Message[] {
  const asked = options.dialect === grounding.catalog.dialect ? withoutPeriod(grounding) : grounding.question;
  const examples = knowledge.useExamples ? similarExamples(grounding.question, knowledge.examples) : [];
  const past = grounding.earlier ? history.slice(-MOST_PAST_TURNS) : [];
  const turns = [...examples, ...past].flatMap(({ question, sql }): Turn[] => (sql ? [[question, sql]] : []));
  return [...messagesOf(turns), { role: 'user', content: withHints(asked, hintsFor(grounding, asked, options)) }];
}
