import type { Column, Dialect } from '../../../shared/catalog.ts';
import type { Cell, CellType } from '../../../shared/cells.ts';
import { isNoDate, readDates, type DateReading } from './dates.ts';
import { looksSensitive } from './sensitive.ts';

const MAX_VALUES = 20_000;
const SHORT_TEXT = 120;
const ALL_SAMPLES_UP_TO = 12;
const SAMPLES = 5;
const KEY_SAMPLES = 50;
const NUMERAL = /^-?(?:0|[1-9]\d{0,14})(?:\.\d+)?$/;

type Value = NonNullable<Cell>;

export interface ColumnFacts {
  /** What to lay over the column as the schema has it. */
  found: Partial<Column>;
  /** The same for each order of day and month, where its dates allow both. */
  maybeDates?: Partial<Column>[];
  /** Its short texts, the most frequent first. */
  values?: { values: string[]; complete: boolean };
  /** Values from all over it, for testing whether it refers to another table. */
  keys?: (string | number)[];
}

function spread<Item>(items: Item[], count: number): Item[] {
  const step = Math.ceil(items.length / count);
  return items.filter((_, index) => index % step === 0);
}

function extremes(values: Value[], order: (value: never) => Value = (value) => value): { min: Cell; max: Cell } {
  let [min = null, max = null] = [values[0], values[0]];
  if (min === null) return { min, max };
  let [least, most] = [order(min as never), order(min as never)];
  for (const value of values) {
    const key = order(value as never);
    if (key < least) [least, min] = [key, value];
    else if (key > most) [most, max] = [key, value];
  }
  return { min, max };
}

/** In SQLite any column can hold anything, so its values decide. */
function storedType({ type, nativeType }: Column, numbers: number[], texts: string[]): CellType {
  if (texts.length > numbers.length)
    return type === 'integer' && texts.every((text) => /^-?\d+$/.test(text)) ? type : 'text';
  if (numbers.length === 0 || type === 'decimal' || type === 'float') return type;
  if (type === 'boolean' && numbers.every((number) => number === 0 || number === 1)) return type;
  if (/char|text|clob/i.test(nativeType)) return 'text';
  return numbers.every(Number.isInteger) ? 'integer' : 'float';
}

/** Counts one column's cells, and then says what they are. */
export class ColumnTally {
  readonly #counts = new Map<Value, number>();
  /** Only their starts, and only a few: enough to recognise a token. */
  readonly #longStarts: string[] = [];
  #longTexts = 0;
  #nulls = 0;

  add(cell: Cell): void {
    if (cell === null) this.#nulls++;
    else if (typeof cell !== 'string' || cell.length <= SHORT_TEXT)
      this.#counts.set(cell, (this.#counts.get(cell) ?? 0) + 1);
    else if (this.#longTexts++ < SAMPLES) this.#longStarts.push(cell.slice(0, 1000));
  }

  /** `whole` says whether every row of the table was added. */
  facts(column: Column, dialect: Dialect, whole: boolean): ColumnFacts {
    const distinct = [...this.#counts.keys()];
    const filled = distinct.filter((value) => value !== '');
    if (looksSensitive([...spread(filled, 200).map(String), ...this.#longStarts]))
      return { found: { sensitive: true } };

    const numbers = filled.filter((value) => typeof value === 'number');
    const texts = filled.filter((value) => typeof value === 'string');
    const stored = dialect === 'sqlite' ? storedType(column, numbers, texts) : column.type;
    const days = filled.filter((value) => !isNoDate(value));
    const readings = this.#dates(column, stored, days, dialect);
    const numerals = stored === 'text' && this.#longTexts === 0 && texts.every((text) => NUMERAL.test(text));
    const numeric = ['integer', 'decimal', 'float'].includes(stored);
    const count = (value: Value) => this.#counts.get(value) ?? 0;
    // The sort is stable, so equally frequent values stay in the table's order as rows are added.
    const byFrequency = distinct.sort((a, b) => count(b) - count(a));
    const total = distinct.length + this.#longTexts;

    const counts = {
      distinct: total,
      nulls: this.#nulls,
      unique: total > 0 && count(byFrequency[0] ?? '') <= 1,
      samples: byFrequency.slice(0, total <= ALL_SAMPLES_UP_TO ? total : SAMPLES),
    };
    const asDates = readings.map(({ order, ...date }) => ({
      ...date,
      profile: { ...counts, ...extremes(days, order) },
    }));
    if (asDates.length === 1) return { found: asDates[0]! };

    const range = numerals
      ? extremes(filled.map(Number))
      : numeric
        ? extremes(
            filled.filter((value) => !Number.isNaN(Number(value))),
            Number,
          )
        : extremes(filled);
    // Bytes that were not UTF-8 come back as U+FFFD, and no query could match that.
    const values = stored === 'text' ? byFrequency.map(String).filter((text) => text && !text.includes('\uFFFD')) : [];
    const complete = whole && this.#longTexts === 0 && values.length === filled.length && values.length <= MAX_VALUES;
    return {
      found: { type: stored, profile: { ...counts, ...range } },
      maybeDates: asDates,
      values: stored === 'text' ? { values: values.slice(0, MAX_VALUES), complete } : undefined,
      keys: numeric || stored === 'text' ? spread([...numbers, ...texts], KEY_SAMPLES) : undefined,
    };
  }

  #dates(column: Column, type: CellType, days: Value[], dialect: Dialect): DateReading[] {
    if (type === 'date' || type === 'timestamp') return [{ type, dateFormat: dialect === 'sqlite' ? 'iso' : 'native' }];
    const readings = this.#longTexts === 0 ? readDates(days.map(String), column) : [];
    // Only SQLite does sums on a count that is kept as text.
    const isCountAsText = (date: DateReading) =>
      type === 'text' && date.order === Number && date.dateFormat !== 'compact';
    return dialect === 'sqlite' ? readings : readings.filter((date) => !isCountAsText(date));
  }
}
