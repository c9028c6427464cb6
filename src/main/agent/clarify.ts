import type { Answer } from '../../shared/answer.ts';
import { labelColumns } from '../sql/fields.ts';
import { firstRows, nameSql, tableSql, valueSql } from '../sql/spelling.ts';
import { listed, singular } from '../sql/words.ts';
import type { Grounding } from './ground/ground.ts';
import type { Tag } from './ground/tags.ts';
import { isLabel, type Hit } from './ground/value-index.ts';
import type { Probe } from './review/probe.ts';
import { spokenCells } from './review/values.ts';

const MOST_CHOICES = 6;

/** The whole names of the rows that have these cells. */
async function namesWith(cells: Hit[], { catalog: { dialect } }: Grounding, probe: Probe): Promise<string[]> {
  const { table } = cells[0]!;
  const shown = isLabel(cells[0]!) ? labelColumns(table) : [cells[0]!.column];
  const where = cells
    .map(({ column, value }) => `${nameSql(column.name, dialect)} = ${valueSql(value, dialect)}`)
    .join(' AND ');
  const sql = `SELECT DISTINCT ${shown.map(({ name }) => nameSql(name, dialect)).join(', ')} FROM ${tableSql(table, dialect)} WHERE ${where}`;
  return ((await probe(firstRows(sql, MOST_CHOICES + 1, dialect))) ?? []).map((row) => row.join(' '));
}

async function choicesFor(tag: Tag, grounding: Grounding, probe: Probe): Promise<string[]> {
  const options = grounding.optionsFor(tag).map(({ thing }) => thing);
  const best = options[0]![0]!;
  const alike = options.filter(([hit]) => hit!.column === best.column);
  if (tag.value!.how === 'other') {
    // The index may lack the very person who was named.
    const typed = options[0]!.length > 1 ? tag.text.split(' ') : [tag.text];
    const asTyped = options[0]!.map((hit, index) => ({ ...hit, value: typed[index] ?? '' }));
    if (!grounding.index.knows(best) && (await namesWith(asTyped, grounding, probe)).length) return [];
    return (await Promise.all(alike.slice(0, MOST_CHOICES).map((cells) => namesWith(cells, grounding, probe))))
      .flat()
      .slice(0, MOST_CHOICES);
  }
  const wantsAll =
    singular(tag.text) !== tag.text ||
    grounding.has('each', 'intricate', 'count', 'distinct') ||
    /\b(?:names?|named|called|all|any|which|list)\b/i.test(grounding.question);
  if (wantsAll || !isLabel(best)) return [];
  const isHalfName = options[0]!.length === 1 && labelColumns(best.table).length > 1;
  const names = isHalfName
    ? await namesWith([best], grounding, probe)
    : tag.value!.how === 'part'
      ? alike.map(spokenCells)
      : [];
  return names.length > 1 && names.length <= MOST_CHOICES ? names : [];
}

/** Asks which one is meant, where some words match several things, or a person or code that is only similar. */
export async function clarification(
  grounding: Grounding,
  probe: Probe,
): Promise<Pick<Answer, 'kind' | 'text' | 'choices'> | undefined> {
  for (const tag of grounding.tags.filter(({ value }) => value)) {
    const names = await choicesFor(tag, grounding, probe);
    if (!names.length) continue;
    const opening =
      tag.value!.how === 'other' ? `“${tag.text}” was not found.` : `“${tag.text}” matches more than one.`;
    const choices = names.map((label) => ({ label, question: grounding.question.replace(tag.text, () => label) }));
    return { kind: 'clarify', text: `${opening} Do you mean ${listed(names, 'or')}?`, choices };
  }
  return undefined;
}
