import { datePartSql } from '../../sql/date-sql.ts';
import { columnKey, fieldsOf } from '../../sql/fields.ts';
import { dateSql } from '../../sql/stored-dates.ts';
import { mainDate } from '../ground/events.ts';
import { fieldSql } from './plan.ts';
import type { Reading } from './reading.ts';

const HOUR = String.raw`(noon|midday|\d\d? ?[ap]m|\d\d?:00)`;
const FORMS: [RegExp, (hours: number[]) => string][] = [
  [new RegExp(`\\b(?:between|from) ${HOUR} (?:and|to) ${HOUR}`, 'i'), ([a, b]) => `BETWEEN ${a} AND ${b! - 1}`],
  [new RegExp(`\\b(?:after|from) ${HOUR}(?: on(?:wards)?)?|\\b${HOUR} or later`, 'i'), ([a]) => `>= ${a}`],
  [new RegExp(`\\bbefore ${HOUR}`, 'i'), ([a]) => `< ${a}`],
  [/\bin the mornings?\b/i, () => '< 12'],
];

function hourOf(text: string): number {
  if (/^[a-z]/i.test(text)) return 12;
  return /m$/i.test(text) ? (parseInt(text) % 12) + (/pm$/i.test(text) ? 12 : 0) : parseInt(text);
}

/** "Before 9am", "between 12pm and 2pm". */
export function readHours(reading: Reading): void {
  const { catalog, grounding, trade } = reading;
  const [form, test] = FORMS.find(([one]) => one.test(grounding.question)) ?? [];
  const table = grounding.isAboutSelling ? trade.orders : reading.subject;
  const date = form && table && (reading.usualDate ?? mainDate(catalog, table));
  if (!date) return;
  const clock = fieldsOf(date.table).find(({ column }) => /^(?:\w+ )?time$/.test(columnKey(column))) ?? date;
  if (!/\d:\d\d/.test(String(clock.column.profile?.max))) return;
  const [words, ...hours] = form.exec(grounding.question)!;
  const hour = datePartSql('hour', dateSql(fieldSql(catalog, clock), clock.column, catalog.dialect), catalog.dialect);
  reading.filter(clock, () => `${hour} ${test!(hours.filter(Boolean).map(hourOf))}`).about = 'hour';
  reading.explain(
    ...grounding.tags.filter(
      ({ text, fields }) =>
        words.includes(text) || fields.some(({ thing }) => thing.column === clock.column && !grounding.has('hour')),
    ),
  );
}
