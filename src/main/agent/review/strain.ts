import type { Table } from '../../../shared/catalog.ts';
import type { Result } from '../../sources/source.ts';
import type { Finding } from '../../sql/check/finding.ts';
import { fieldsOf } from '../../sql/fields.ts';
import type { Mend } from '../../sql/mend/mend.ts';
import { scopesOf, tablesRead, type Query } from '../../sql/scope.ts';
import { unknownSubject } from '../ground/absent.ts';
import type { Grounding } from '../ground/ground.ts';
import { LIKELY } from '../ground/lexicon.ts';
import { isUnknown } from '../ground/tags.ts';
import type { Probe } from './probe.ts';
import { inventedValue } from './values.ts';

/** A model that got one of these wrong has often misread the schema in other ways too. */
const MEND_WEIGHTS: Record<string, number> = {
  'join-key': 0.5,
  'value-column': 0.35,
  'table-joined': 0.3,
  'invented-table': 0.5,
  'idle-join': 0.2,
};
const USUAL_TABLES = 3;

/** Signs that the model was out of its depth, none of which is a fault in itself. */
export async function strainFindings(
  { query, result, mends }: { query: Query; result: Result; mends: Mend[] },
  grounding: Grounding,
  probe: Probe,
): Promise<Finding[]> {
  const tables = Math.max(...scopesOf(query).map(({ relations }) => relations.length));
  const isNamed = (table: Table) =>
    grounding.namesTable(table) || fieldsOf(table).some((field) => grounding.namesField(field, LIKELY));
  const unnamed = tablesRead(query).filter((table) => !isNamed(table)).length;
  const isNothing = result.rows.length <= 1 && (result.rows[0] ?? []).every((cell) => !cell);
  const invented = await inventedValue(query, grounding, probe);
  return [
    {
      code: 'mended',
      message: 'The model’s query did not fit your tables, and was corrected.',
      weight: Math.max(0, ...mends.map(({ code, guessed }) => (guessed ? 0.6 : (MEND_WEIGHTS[code] ?? 0)))),
    },
    {
      code: 'many-joins',
      message: `It joins ${tables} tables, which is easily done wrong.`,
      weight: tables > USUAL_TABLES ? 0.4 * (tables - USUAL_TABLES) + 0.2 * Math.max(0, unnamed - 1) : 0,
    },
    { code: 'empty', message: 'It finds nothing.', weight: isNothing ? 0.2 + 0.35 * tables : 0 },
    {
      code: 'invented-value',
      message: `It looks for “${invented}”, which is in neither the question nor the data.`,
      weight: invented ? 1 : 0,
    },
  ].filter(({ weight }) => weight > 0);
}

export const ignoredName = (text: string): Finding => ({
  code: 'ignored-name',
  message: `It does not use “${text}”, which was not found in your data.`,
  weight: 1,
});

/** How much it matters that code guessed at some words. An unknown one weighs more than one with two meanings. */
export function guessFinding(text: string, grounding: Grounding): Finding {
  const tag = grounding.allTags.find((one) => one.text === text);
  if (tag && isUnknown(tag) && grounding.isName(tag)) return ignoredName(text);
  return {
    code: tag && tag === unknownSubject(grounding) ? 'unknown-subject' : 'guessed-words',
    message: `It is not clear what “${text}” refers to.`,
    weight: tag && !isUnknown(tag) ? 0.6 : 1,
  };
}
