import type { Cell } from '../../../shared/cells.ts';
import { formatCell, type ColumnInfo } from '../../../shared/format-cell.ts';
import type { Result } from '../../sources/source.ts';
import type { Describer } from '../../sql/describe.ts';
import { spokenDate } from '../../sql/spoken-days.ts';
import { capitalised, isPlural, listed, singular } from '../../sql/words.ts';

const MOST_NAMED_ROWS = 5;
const MOST_NAMED_COLUMNS = 4;
const LONGEST_CELL = 60;
const LONGEST_CONDITION = 90;

const lower = (label: string): string => label.replace(/^\p{Lu}(?!\p{Lu})/u, (letter) => letter.toLowerCase());

/** The sentence of an answer that has rows. Every figure in it is a cell of the result. */
export function sentenceOf(
  { rows, rowCount }: Result,
  info: ColumnInfo[],
  currency: string | null,
  describer: Describer | undefined,
): string {
  const currencyAt = info.findIndex(({ label }) => /^currency(?: code)?$/i.test(label));
  const show = (row: Cell[], index: number) => {
    const text =
      row[index] === null
        ? 'blank'
        : spokenDate(formatCell(row[index]!, info[index]!, currencyAt < 0 ? currency : null, 'en-GB').trim());
    return text.length > LONGEST_CELL ? `${text.slice(0, LONGEST_CELL)}…` : text;
  };
  const visible = info.flatMap(({ sensitive, type }, index) => (sensitive || type === 'binary' ? [] : index));
  const figures = visible.filter((index) => info[index]!.format !== 'plain');
  const texts = visible.filter((index) => !figures.includes(index));
  const names = texts.some((index) => info[index]!.type !== 'integer')
    ? texts.filter((index) => info[index]!.type !== 'integer')
    : texts;
  const filters = listed(describer?.filters().map(({ words }) => words) ?? []);
  const where =
    filters && filters.length <= LONGEST_CONDITION && visible.length === info.length ? ` where ${filters}` : '';
  const nameOf = (row: Cell[]) =>
    names.map((index) => show(row, index)).join(names.every((index) => /name$/i.test(info[index]!.label)) ? ' ' : ', ');
  const counted = (index: number) => {
    const { label, format, type } = info[index]!;
    return (
      /^Number of (.*)/.exec(label)?.[1] ??
      (format === 'number' && type === 'integer' && /^\w+s$/.test(label) && isPlural(label) ? lower(label) : undefined)
    );
  };
  const figureOf = (row: Cell[], index: number) => {
    const [label, things] = [lower(info[index]!.label), counted(index)];
    return things
      ? `${show(row, index)} ${row[index] === 1 ? things.replace(/\w+$/, singular) : things}`
      : `${label} ${show(row, index)}`;
  };
  const [first] = rows as [Cell[]];
  const count =
    rowCount === null ? `More than ${rows.length.toLocaleString('en-GB')}` : rowCount.toLocaleString('en-GB');
  const isList = describer && !describer.folds;
  const things = isList ? describer.rowsName : 'rows';
  if (!visible.length || visible.length > MOST_NAMED_COLUMNS)
    return `${count} ${rowCount === 1 ? things.replace(/\w+$/, singular) : things}${where}.`;
  if (rows.length === 1 && visible.length === 1) {
    const [index] = visible as [number];
    const isCount = counted(index) && !info[index]!.label.includes(' where ');
    return isCount
      ? `There ${first[index] === 1 ? 'is' : 'are'} ${figureOf(first, index)}${where}.`
      : `The ${lower(info[index]!.label)}${where && `${where},`.replace(' where', ', where')} is ${show(first, index)}.`;
  }
  if (rows.length === 1) {
    const said = listed(figures.map((index) => figureOf(first, index)));
    return `${capitalised([nameOf(first), said].filter(Boolean).join(': '))}${where && `,${where}`}.`;
  }
  const [figure] = figures;
  const entry = (row: Cell[]) =>
    figure === undefined ? nameOf(row) : names.length ? `${nameOf(row)} (${show(row, figure)})` : show(row, figure);
  const isWhole = rows.length <= MOST_NAMED_ROWS;
  const entries = rows.slice(0, isWhole ? undefined : 3).map(entry);
  const by = listed(describer?.groups().length ? describer.groups() : names.map((index) => lower(info[index]!.label)));
  const isPicked = isList && !!where;
  const heading =
    figures.length && names.length && !isPicked ? `${info[figures[0]!]!.label} by ${by}` : `${count} ${things}`;
  const ranked =
    figure === undefined
      ? rows
      : rows.filter((row) => row[figure] !== null).sort((a, b) => Number(b[figure]) - Number(a[figure]));
  // The first rows of a series say little about it.
  if (
    !isWhole &&
    !isPicked &&
    names.length &&
    rowCount === rows.length &&
    ranked.length > 1 &&
    ranked.slice(0, 3).some((row, at) => row !== rows[at])
  )
    return `${heading}${where}: highest for ${entry(ranked[0]!)} and lowest for ${entry(ranked.at(-1)!)}, out of ${count}.`;
  const rest = rowCount === null ? 'many more' : `${(rowCount - entries.length).toLocaleString('en-GB')} more`;
  return `${heading}${where}: ${listed(isWhole ? entries : [...entries, rest])}.`;
}
