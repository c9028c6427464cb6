import { daysBetweenSql } from '../../sql/date-sql.ts';
import { fieldsOf, isDateField, columnKey, type Field } from '../../sql/fields.ts';
import { dateSql } from '../../sql/stored-dates.ts';
import { isUnknown, tableOf } from '../ground/tags.ts';
import { dateOfVerb, mainDate } from '../ground/events.ts';
import { fieldSql, type Measure, type Piece } from './plan.ts';
import type { Reading } from './reading.ts';

const WAITING = /^(?:waits?|waited|waiting|turnaround|finish|complete|until)$/i;

/** The two dates that a stretch of days runs between. One alone is counted from its table's main date. */
function readEnds(reading: Reading): [Field, Field] | undefined {
  const { catalog, grounding, subject } = reading;
  const tags = reading.left.filter(
    (tag) => !tag.cue && !tableOf(tag) && tag.fields.some(({ thing }) => isDateField(thing)),
  );
  const named = tags.map((tag) => reading.field(tag, isDateField)!);
  const cue = reading.cue('days')!;
  const events = reading.left.flatMap((tag) => {
    const table = tag.first > cue.first && tableOf(tag);
    const date = table && mainDate(catalog, table);
    return date && date.table === table ? date : [];
  });
  const ended = subject && dateOfVerb(subject, grounding.question.slice(grounding.question.indexOf(cue.text)));
  const later = (subject ? fieldsOf(subject) : []).filter(
    (field) =>
      isDateField(field) &&
      field.column !== mainDate(catalog, subject!)?.column &&
      !/due|requir/.test(columnKey(field.column)),
  );
  const dates = named.length ? named : events.length > 1 ? events : ended ? [ended] : later.length === 1 ? later : [];
  const start = dates.length > 1 ? dates[0] : (events[0] ?? (dates[0] && mainDate(catalog, dates[0].table)));
  const end = dates.at(-1);
  if (!start || !end || start.column === end.column) return undefined;
  reading.take(...tags);
  return [start, end];
}

function readStretch(reading: Reading): Piece | undefined {
  const { catalog, grounding } = reading;
  const ends = readEnds(reading);
  if (!ends) return undefined;
  const [earlier, later] = ends.map((field) => dateSql(fieldSql(catalog, field), field.column, catalog.dialect));
  reading.explain(...grounding.tags.filter((tag) => WAITING.test(tag.text) && isUnknown(tag)));
  reading.takeCues('days', 'between', 'bought');
  return { sql: daysBetweenSql(earlier!, later!, catalog.dialect), tables: [ends[1].table, ends[0].table] };
}

/** "How many days between ordering and shipping". */
export function readUsualDays(reading: Reading): Measure | undefined {
  const isUsual = reading.cue('average') || /^how (?:long|many days) do/i.test(reading.grounding.question);
  const stretch = reading.cue('days') && isUsual && readStretch(reading);
  if (!stretch) return undefined;
  reading.takeCues('average');
  return { ...stretch, sql: `AVG(${stretch.sql})` };
}

/** "Took more than 30 days to ship". `test` is what the days are held against. */
export function readDayBound(reading: Reading, test: string): boolean {
  const stretch = reading.cue('days') && readStretch(reading);
  if (stretch) reading.plan.filters.push({ ...stretch, sql: `${stretch.sql} ${test}`, about: '' });
  return !!stretch;
}
