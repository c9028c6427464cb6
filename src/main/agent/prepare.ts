import type { PastTurn } from '../../shared/answer.ts';
import type { Catalog } from '../../shared/catalog.ts';
import type { Message } from '../models/model.ts';
import { toSql } from '../sql/parse.ts';
import { expression } from '../sql/tree.ts';
import type { Context } from './context.ts';
import { Grounding } from './ground/ground.ts';
import { LIKELY } from './ground/lexicon.ts';
import { leansOnEarlier } from './ground/leaning.ts';
import { valueIndexOf } from './ground/value-index.ts';
import { fits, narrowCatalog } from './prompt/narrow.ts';
import { promptPrefix, questionTurns, schemaOptions } from './prompt/prompt.ts';

/** A small source is profiled well within this. A large one is asked without, while its profile is made behind. */
const PROFILE_WAIT_MS = 1500;
const FIRST_COLUMNS = 25;
const MOST_LINKED_TURNS = 6;

export async function ground(question: string, context: Context, within?: Catalog): Promise<Grounding> {
  const { source, knowledge, today, history } = context;
  const catalog = within ?? (await source.catalog(PROFILE_WAIT_MS));
  const index = valueIndexOf(catalog, await source.values());
  const definitions = [...catalog.definitions, ...knowledge.glossary];
  const groundAfter = (text: string, past: PastTurn[]): Grounding => {
    const alone = new Grounding(text, catalog, index, definitions, today);
    const turn = past.at(-1);
    if (!turn || !leansOnEarlier(alone)) return alone;
    const earlier = groundAfter(turn.question, past.slice(0, -1));
    earlier.answer = turn;
    return new Grounding(text, catalog, index, definitions, today, earlier);
  };
  return groundAfter(question, history.filter(({ sql }) => sql).slice(-MOST_LINKED_TURNS));
}

export interface Prompt {
  messages: Message[];
  /** On the tables that the prompt shows. */
  grounding: Grounding;
}

/** The prompt for a question: on the whole schema where it fits, otherwise on the tables and columns that it needs. */
export async function promptFor(whole: Grounding, contextTokens: number, context: Context): Promise<Prompt> {
  const options = schemaOptions(whole.catalog, context);
  let grounding = whole;
  let prefix = promptPrefix(whole.catalog, options);
  if (!fits(prefix, contextTokens)) {
    grounding = await ground(whole.question, context, narrowCatalog(whole));
    prefix = promptPrefix(grounding.catalog, options);
  }
  if (!fits(prefix, contextTokens)) {
    prefix = promptPrefix(grounding.catalog, {
      ...options,
      keeps: (table, column) =>
        table.columns.indexOf(column) < FIRST_COLUMNS || grounding.namesField({ table, column }, LIKELY),
    });
  }
  return { messages: [...prefix, ...questionTurns(grounding, options, context)], grounding };
}

/** Does ahead of the first question all that does not depend on it. */
export async function warm(context: Context): Promise<void> {
  const [{ catalog }, model] = await Promise.all([ground('in the UK', context), context.model()]);
  const prefix = promptPrefix(catalog, schemaOptions(catalog, context));
  const reading = fits(prefix, model.contextTokens) ? model.warm(prefix) : undefined;
  // The parser compiles itself on first use.
  toSql(expression('COUNT(*) + 1', catalog.dialect), catalog.dialect);
  await reading;
}
