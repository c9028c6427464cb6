import type { Answer } from '../../../shared/answer.ts';
import { ShoptalkError } from '../../../shared/errors.ts';
import type { Parameter, QuestionTemplate, SavedQuestion, Slot } from '../../../shared/tools.ts';
import { quoteText } from '../../sql/quote.ts';
import type { Context } from '../context.ts';
import type { Period } from '../ground/dates.ts';
import { answerQuery } from '../query-answer.ts';
import { partOf, readPeriod, suits } from './periods.ts';
import { likeOperand, storedValue } from './stored-values.ts';
import { readNumber } from './words.ts';

/** A parameter's value, checked against its type. `absent` is a text that its column does not hold. */
interface Value {
  text: string;
  period?: Period;
  absent?: boolean;
}
export type Values = Record<string, Value>;

export const fillWording = ({ wordings }: QuestionTemplate, texts: Record<string, string>): string =>
  wordings[0]!.replace(/\{([^{}]+)\}/g, (placeholder, name) =>
    Object.hasOwn(texts, name) ? texts[name]! : placeholder,
  );

async function readValue(parameter: Parameter, typed: string, slots: Slot[], context: Context): Promise<Value> {
  const bad = (wanted: string) =>
    new ShoptalkError(
      'bad-value',
      `${parameter.name} must be ${wanted}, such as ${parameter.example}${typed && `, not “${typed}”`}.`,
    );
  if (!typed) throw bad('given');
  if (parameter.type === 'text') {
    const stored = await storedValue(parameter, typed, slots[0]?.quoted ?? ['', ''], context);
    return { text: stored ?? typed, absent: stored === undefined };
  }
  if (parameter.type === 'period') {
    const period = readPeriod(typed, context.today);
    const saved = readPeriod(parameter.example, context.today) ?? period;
    if (!period || !saved) throw bad('a date or period that can be read only one way');
    if (
      !suits(
        period,
        saved,
        slots.map(({ part }) => part!),
        context.today,
      )
    )
      throw bad('a period of the kind it was saved with');
    return { text: typed, period };
  }
  const number = readNumber(typed.replace(/^#/, ''));
  if (parameter.type === 'integer' && !/^\d+$/.test(number ?? '')) throw bad('a whole number');
  if (number === undefined) throw bad('a number');
  return { text: number };
}

/** Checks what was typed for each parameter. Throws `bad-value` with the cause. */
export async function readValues(
  { parameters, query }: QuestionTemplate,
  typed: Record<string, string>,
  context: Context,
): Promise<Values> {
  const names = parameters.map(({ name }) => name);
  const unknown = Object.keys(typed).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new ShoptalkError('bad-value', `There is no parameter ${unknown}. It takes: ${names.join(', ') || 'none'}.`);
  }
  const values: Values = {};
  for (const parameter of parameters) {
    const slots = query.filter(
      (piece): piece is Slot => typeof piece !== 'string' && piece.parameter === parameter.name,
    );
    values[parameter.name] = await readValue(parameter, typed[parameter.name]?.trim() ?? '', slots, context);
  }
  return values;
}

function literalFor(slot: Slot, { text, period }: Value, context: Context): string {
  const value = period && slot.part ? partOf(period, slot.part)! : text;
  if (!slot.quoted) return value;
  const cased = { lower: value.toLowerCase(), upper: value.toUpperCase(), same: value }[slot.letterCase ?? 'same'];
  if (slot.pattern) return likeOperand(cased, slot.quoted, context);
  return quoteText(slot.quoted[0] + cased + slot.quoted[1], context.source.info.dialect);
}

export const bindQuery = ({ query }: QuestionTemplate, values: Values, context: Context): string =>
  query
    .map((piece) => (typeof piece === 'string' ? piece : literalFor(piece, values[piece.parameter]!, context)))
    .join('');

export async function answerSaved(saved: SavedQuestion, values: Values, context: Context): Promise<Answer> {
  const answer = await answerQuery(bindQuery(saved, values, context), context);
  const texts = Object.fromEntries(Object.entries(values).map(([name, { text }]) => [name, text]));
  const message = `Answered by the saved question “${fillWording(saved, texts)}”`;
  return {
    ...answer,
    confidence: answer.confidence === 'doubtful' ? 'doubtful' : 'saved',
    notes: [...answer.notes, { code: 'saved-question', message, level: 'info' }],
  };
}

/** Whether a query is this saved question's with one literal in each slot, as a pinned or earlier answer's is. */
export function isInstanceOf({ query }: QuestionTemplate, sql: string, { source }: Context): boolean {
  const backslashEscapes = quoteText('\\', source.info.dialect).length > 3;
  const text = backslashEscapes ? String.raw`'(?:[^'\\]|''|\\\\)*'` : "N?'(?:[^']|'')*'";
  const literal = (slot: Slot) => (slot.quoted ? `${text}(?: ESCAPE '!')?` : String.raw`-?[\d.]+`);
  const pattern = query.map((piece) => (typeof piece === 'string' ? RegExp.escape(piece) : literal(piece)));
  return new RegExp(`^${pattern.join('')}$`).test(sql);
}
