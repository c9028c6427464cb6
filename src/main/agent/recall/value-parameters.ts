import type { Catalog } from '../../../shared/catalog.ts';
import { fieldsOf, isNumeric, type Field } from '../../sql/fields.ts';
import type { NameUse, Site } from '../../sql/parameter-sites.ts';
import { nameKey, sameName } from '../../sql/words.ts';
import type { Found, Span } from './found.ts';
import { holds, identifierFor, isSchemaName } from './names.ts';
import { keyOf, readNumber, splitWords } from './words.ts';

function columnAt({ column }: Site, names: NameUse[], catalog: Catalog): Field | undefined {
  if (!column || ![undefined, 'lower', 'upper', 'trim'].includes(column.inFunction)) return undefined;
  const { qualifier } = column;
  const isMeant = (table: string) =>
    qualifier === undefined
      ? names.some(({ name }) => sameName(table, name))
      : sameName(table, qualifier) ||
        names.some((use) => sameName(use.name, qualifier) && sameName(table, use.follows ?? ''));
  const found = catalog.tables
    .filter((table) => isMeant(table.path.at(-1)!))
    .flatMap(fieldsOf)
    .filter((field) => sameName(field.column.name, column.name));
  return found.length === 1 ? found[0] : undefined;
}

/** Where the question gives a literal's value, if it does so exactly once. */
function spanOf(value: string, question: string, taken: Span[]): Span | undefined {
  const words = splitWords(question).filter(
    (word) => !taken.some(({ start, end }) => word.start < end && start < word.end),
  );
  const wanted = keyOf(value).split(' ');
  const number = /^0\d/.test(value) ? undefined : readNumber(value);
  const spans = words.flatMap(({ start, text }, index) => {
    const run = words.slice(index, index + wanted.length);
    const sameNumber = number !== undefined && /^\d/.test(value) && Number(readNumber(text)) === Number(number);
    const sameWords = wanted.every((word, offset) => [word, `${word}s`].includes(run[offset]?.text ?? ''));
    return sameNumber || sameWords ? [{ start, end: run.at(-1)!.end }] : [];
  });
  return spans.length === 1 ? spans[0] : undefined;
}

/** A text becomes a parameter only where another value can be checked against its column. */
export function valueParameters(
  question: string,
  sites: Site[],
  names: NameUse[],
  catalog: Catalog,
  taken: Span[],
): Found[] {
  const pattern = (site: Site) => (site.operator === 'like' ? /^(%?)([^%]+)(%?)$/.exec(site.value) : null);
  const valueOf = (site: Site) => pattern(site)?.[2] ?? site.value;
  const found: Found[] = [];
  const groups = Map.groupBy(
    sites.filter((site) => site.operator),
    (site) => valueOf(site).toLowerCase(),
  );
  // Longest first, so that "York" is not looked for inside "New York".
  for (const [, group] of [...groups].toSorted(([a], [b]) => b.length - a.length)) {
    const site = group[0]!;
    const span = keyOf(valueOf(site)) ? spanOf(valueOf(site), question, [...taken, ...found]) : undefined;
    const targets = group.map((one) => columnAt(one, names, catalog));
    const labels = group.map((one, index) => labelOf(one, targets[index]));
    const [target] = targets;
    const numeric = !site.quoted || (target && isNumeric(target.column) && /^[\d.]+$/.test(site.value));
    const checkable =
      target?.column.type === 'text' &&
      !target.column.sensitive &&
      group.every((one) => pattern(one) || ['=', '<>'].includes(one.operator!));
    // A value in two roles ("top 5 for customer 5") or one that also names a column cannot be swapped safely.
    const namesColumn = names.some((use) => holds(use.name, valueOf(site)) && isSchemaName(use.name, catalog));
    if (!span || new Set(labels).size > 1 || namesColumn || !(numeric || checkable)) continue;
    const whole =
      site.operator === 'limit' ||
      (site.operator === '=' && /^\d+$/.test(site.value) && !['decimal', 'float'].includes(target?.column.type ?? ''));
    found.push({
      ...span,
      parameter: {
        name: labels[0]!,
        type: numeric ? (whole ? 'integer' : 'number') : 'text',
        example: valueOf(site),
        column: target && { table: target.table.name, name: target.column.name },
      },
      uses: group.map((one) => ({
        site: one,
        slot: {
          quoted: one.quoted ? [pattern(one)?.[1] ?? '', pattern(one)?.[3] ?? ''] : undefined,
          letterCase: (['lower', 'upper'] as const).find((name) => name === one.column?.inFunction),
          pattern: one.operator === 'like' || undefined,
        },
      })),
    });
  }
  return found;
}

function labelOf(site: Site, target: Field | undefined): string {
  if (site.operator === 'limit') return 'count';
  if (!target) return identifierFor(site.column?.name ?? '') || 'number';
  const name = identifierFor(target.column.name);
  return ['id', 'name', 'code', 'number'].includes(name)
    ? identifierFor(`${nameKey(target.table.path.at(-1)!)} ${name}`)
    : name;
}
