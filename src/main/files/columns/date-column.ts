import { DateOrder } from '../../../shared/files.ts';
import { headerWords, namesMonth } from '../meaning/names.ts';
import { readDate, readDateNumber, readMonth, type DateReading } from '../values/dates.ts';
import { isMissing } from '../values/markers.ts';
import { literal } from '../workbench.ts';
import { occurrences, oddCells, type Conversion, type Survey, type TextColumn } from './column.ts';

export interface Zone {
  name: string;
  /** Named by the user, so that times with any offset are moved into it. */
  chosen: boolean;
}

const ISO_DAY = String.raw`[12]\d{3}-\d\d-\d\d`;
const ISO_TIME = String.raw`[ T](?:[01]\d|2[0-3]):\d\d(?::\d\d(?:\.\d+)?)?`;
const ISO_MOMENT = ISO_DAY + ISO_TIME;
const UTC = String.raw`(?:Z| UTC|\+00(?::?00)?)`;
const OFFSET = String.raw` ?[+-]\d\d:?\d\d`;

/** Also reads the forms that are dates only where the column's name says so. */
export function dateReader(name: string): (text: string) => DateReading | undefined {
  const read = namesMonth(name) ? readMonth : readDate;
  return (text) => read(text) ?? readDateNumber(text);
}

/** The cells that DuckDB reads by itself. */
interface PlainDates {
  /** SQL for their moment, which is NULL for any other cell. */
  value: string;
  order?: DateOrder;
  /** Where they state their zone. */
  stated?: 'utc' | 'local';
}

/** Times with a zone, as long as none has to be moved by its own offset. */
function zonedDates({ cell, sample }: TextColumn, zone: Zone): PlainDates | undefined {
  const allEndIn = (ending: string) => sample.every((text) => new RegExp(`^${ISO_MOMENT}${ending}$`).test(text));
  const stated = allEndIn(UTC) ? 'utc' : !zone.chosen && allEndIn(OFFSET) ? 'local' : undefined;
  const pattern = `^(${ISO_MOMENT})${stated === 'utc' ? UTC : OFFSET}$`;
  return stated && { stated, value: `TRY_CAST(regexp_extract(${cell}, '${pattern}', 1) AS TIMESTAMP)` };
}

/** The one numeric form that the sample has and settles. */
function numericDates({ cell, sample }: TextColumn): PlainDates | undefined {
  const shape = /^\d\d?([/.-])\d\d?\1\d{4}( \d\d?:\d\d(:\d\d)?( [AP]M)?)?$/.exec(sample[0] ?? '');
  const orders = DateOrder.options.filter((order) => shape && sample.every((text) => readDate(text)?.[order]));
  if (!shape || orders.length !== 1) return undefined;
  const [, mark, time, seconds, half] = shape;
  const day = (orders[0] === 'day-first' ? ['%d', '%m', '%Y'] : ['%m', '%d', '%Y']).join(mark);
  const clock = `${half ? '%I' : '%H'}:%M${seconds ? ':%S' : ''}${half ? ' %p' : ''}`;
  // %Y would take 24 as the year 24.
  return {
    value: `CASE WHEN regexp_matches(${cell}, '[12]\\d{3}( |$)') THEN try_strptime(${cell}, '${time ? `${day} ${clock}` : day}') END`,
    order: orders[0],
  };
}

function inUtc(moment: string, offset: number): string {
  return new Date(Date.parse(`${moment}Z`) - offset * 60_000).toISOString().slice(0, -1);
}

export async function surveyDates(column: TextColumn, zone: Zone): Promise<Survey> {
  const { bench, tally, cell, name } = column;
  const iso = `CASE WHEN regexp_full_match(${cell}, '${ISO_DAY}(${ISO_TIME})?') THEN TRY_CAST(${cell} AS TIMESTAMP) END`;
  const plain = zonedDates(column, zone) ?? numericDates(column) ?? { value: iso };
  const read = dateReader(name);
  const [filled, plainCount = 0, plainTimes = 0] = await bench.numbers(
    `SELECT sum(often), sum(often) FILTER (moment IS NOT NULL), count(*) FILTER (moment <> moment::DATE)
     FROM (SELECT often, ${plain.value} AS moment FROM ${tally})`,
  );
  const odd = (filled === plainCount ? [] : await oddCells(column, `${plain.value} IS NOT NULL`)).map((one) => ({
    ...one,
    reading: read(one.text),
  }));

  const only = (order: DateOrder, other: DateOrder) =>
    occurrences(odd.filter(({ reading }) => reading?.[order] && !reading[other])) +
    (plain.order === order ? plainCount : 0);
  const [dayFirst, monthFirst] = [only('day-first', 'month-first'), only('month-first', 'day-first')];
  const own =
    plain.order ?? (dayFirst > monthFirst * 9 ? 'day-first' : monthFirst > dayFirst * 9 ? 'month-first' : undefined);
  const twoWays = odd.filter(({ reading }) => reading?.['day-first'] !== reading?.['month-first']);
  const dotted = monthFirst === 0 && twoWays.every(({ text }) => /^\s*\d+\./.test(text));

  // An export that states its own offset is already in the shop's time. One in UTC is not.
  const hasOffsets = plain.stated || odd.some(({ reading }) => reading?.offset !== undefined);
  const statedUtc =
    plain.stated !== 'local' &&
    odd.every(
      ({ text, reading }) => reading?.offset === undefined || (reading.offset === 0 && !text.endsWith(' +0000')),
    );
  const isUtc = hasOffsets ? zone.chosen || statedUtc : /\b(utc|gmt)\b/.test(headerWords(name));

  function convert(order: DateOrder | undefined): Conversion {
    let [fitting, misfits, timed] = [plainCount, 0, plainTimes > 0];
    const translations = odd.map(({ text, count, reading }) => {
      const day = reading?.[order ?? (reading['day-first'] ? 'day-first' : 'month-first')];
      if (!day) {
        if (!isMissing(text)) misfits += count;
        return { text, misfit: !isMissing(text) };
      }
      const moment = `${day}T${reading?.time ?? '00:00:00'}`;
      const value = isUtc && reading?.offset ? inUtc(moment, reading.offset) : moment;
      fitting += count;
      timed ||= /T.*[1-9]/.test(value);
      return { text, value };
    });
    const moves = isUtc && timed && zone.name !== 'UTC';
    return {
      type: timed ? 'TIMESTAMP' : 'DATE',
      plain: plain.value === iso ? cell : plain.value,
      translations,
      misfits,
      fit: fitting / (fitting + misfits),
      finish: moves ? (value) => `timezone(${literal(zone.name)}, timezone('UTC', ${value}))` : undefined,
      comment: moves ? `Local time in ${zone.name}` : undefined,
      unsettled: order ? undefined : twoWays[0]?.text.trim(),
    };
  }
  return {
    evidence: { dateOrder: own },
    convert: ({ dateOrder }) => convert(own ?? dateOrder ?? (dotted ? 'day-first' : undefined)),
  };
}
