import { datePartSql, periodSql, rangeSql, WEEKDAYS } from '../../sql/date-sql.ts';
import { dateSql } from '../../sql/stored-dates.ts';
import { columnKey, fieldsOf, isDateField, type Field } from '../../sql/fields.ts';
import { pathTo } from '../../sql/join-graph.ts';
import { valueSql } from '../../sql/spelling.ts';

import { isUnknown, tableOf, type Tag } from '../ground/tags.ts';
import { CHANGE } from '../ground/dates.ts';
import { dateOfVerb, mainDate } from '../ground/events.ts';
import { membership } from './membership.ts';
import { fieldSql } from './plan.ts';
import { isCue, type Reading } from './reading.ts';

/** With a date, these only say that a row came to be. */
const BEGINNINGS = /^(?:new|started|began|joined|registered|created|opened|added|happened|occurred|dated)$/i;

/** The date column that the question names, or else the one that its subject goes by. */
export function readDate(reading: Reading): (Field & { sql: string }) | undefined {
  const { catalog, grounding, trade } = reading;

  const named = reading.left.find(
    (tag) => !tag.cue && !tableOf(tag) && tag.fields.some(({ thing }) => isDateField(thing)),
  );
  const start = grounding.tags.find(({ period }) => period)?.period!.start;
  const verb = /(\w+) (?:in|on|during) (?:the )?$/.exec(grounding.question.slice(0, start ?? 0))?.[1];
  const paying = reading.isAboutPaying ? trade.payments?.table : undefined;
  const subject = paying ?? (grounding.isAboutSelling && !reading.ledger ? trade.orders : reading.subject);
  reading.date ??=
    reading.field(named, isDateField) ??
    (subject && verb ? dateOfVerb(subject, verb) : undefined) ??
    reading.usualDate ??
    (subject && mainDate(catalog, subject));
  reading.take(named);
  if (reading.date) reading.explain(...grounding.tags.filter((tag) => isUnknown(tag) && BEGINNINGS.test(tag.text)));
  const { date } = reading;
  return date && { ...date, sql: dateSql(fieldSql(catalog, date), date.column, catalog.dialect) };
}

const DAY_SETS: Record<string, number[]> = { weekend: [0, 6], weekday: [1, 2, 3, 4, 5] };

/** Whole years, where the source keeps a year and no date. */
function readYears(reading: Reading, tags: Tag[]): boolean {
  const { catalog, subject } = reading;
  const isYear = ({ column }: Field) =>
    /\byear\b/.test(columnKey(column)) && /^\d{4}$/.test(String(column.profile?.max));
  const named = reading.left.find((tag) => tag.fields.some(({ thing }) => isYear(thing)));
  const near = reading.left
    .flatMap((tag) => tableOf(tag) ?? [])
    .reverse()
    .flatMap(fieldsOf)
    .find(isYear);
  const field = reading.field(named, isYear) ?? (subject && mainDate(catalog, subject) ? undefined : near);
  const isWhole = tags.every(({ period }) =>
    [period!.from, period!.until].every((day) => !day || day.endsWith('-01-01')),
  );
  const or = reading.near(tags[0]!, 1);
  if (!field || !isWhole || (tags.length > 1 && !isCue(or, 'or'))) return false;
  const year = (day: string) =>
    valueSql(field.column.type === 'text' ? day.slice(0, 4) : parseInt(day), catalog.dialect);
  reading.filter(field, (name) => `(${tags.map(({ period }) => rangeSql(name, period!, year)).join(' OR ')})`);
  const isShown = named && named !== reading.near(tags[0]!, -1) && named !== reading.near(tags.at(-1)!, 1);
  reading.take(...tags, tags.length > 1 && or, !isShown && named);
  return true;
}

/** "Bought in 2025 but not in 2026": a row has partners in one period, and none in another. */
function readLapse(reading: Reading, [first, second]: Tag[]): boolean {
  const { catalog, plan } = reading;
  const not = reading.left.find((tag) => isCue(tag, 'not') && tag.first > first!.first && tag.first < second!.first);
  const subject = reading.left.map(tableOf).find(Boolean);
  const date = not && subject && readDate(reading);
  const [link] = (date && pathTo(catalog, [subject], date.table)) || [];
  if (!date || !link || link.up) return false;
  const filters = [first!, second!].flatMap(({ period }, at) => {
    const within = { sql: periodSql(date.sql, period!, catalog.dialect), tables: [date.table], about: '' };
    return (
      membership(
        catalog,
        link,
        date.table,
        [...plan.filters.filter(({ tables }) => !tables.includes(subject)), within],
        !at,
      ) ?? []
    );
  });
  if (filters.length < 2) return false;
  plan.filters = [...plan.filters.filter(({ tables }) => tables.includes(subject)), ...filters];
  reading.take(first, second, not, ...reading.left.filter(({ text }) => /^but$/i.test(text)));
  return true;
}

/** One period is a condition. Two that are compared are also the groups. */
export function readPeriods(reading: Reading): void {
  const { dialect } = reading.catalog;
  const tags = reading.left.filter(({ period }) => period);
  // "Compared with last year" holds that against the period before.
  const before =
    reading.cue('versus') && tags.length === 1 && reading.grounding.earlier?.allTags.findLast(({ period }) => period);
  if (before) tags.unshift(before);
  if (tags.length && readYears(reading, tags)) return;
  if (tags.length === 2 && readLapse(reading, tags)) return;
  const days = reading.left.filter((tag) => isCue(tag, 'dayName'));
  const change = tags.length === 2 && reading.grounding.tags.find(({ text }) => CHANGE.test(text));
  const isCompared = tags.length === 2 && (!!change || !!reading.cue('versus'));
  const date = (tags.length === 1 || isCompared || (days.length && !tags.length)) && readDate(reading);
  if (!date) return;
  const tests = tags.map(({ period }) => periodSql(date.sql, period!, dialect));
  if (tests.length) reading.filter(date, () => (isCompared ? `(${tests.join(' OR ')})` : tests[0]!));
  if (change) {
    const isRate = reading.takeCues('percent') || /^gr/i.test(change.text);
    const spans = tags.map(({ text, period }, at) => ({ name: text, test: tests[at]!, from: period!.from ?? '' }));
    reading.plan.change = { spans: spans.sort((a, b) => a.from.localeCompare(b.from)), isRate };
    reading.explain(
      change,
      ...reading.left.filter((tag) => isCue(tag, 'between', 'versus') || (isCue(tag, 'by') && !tag.first)),
    );
  } else if (isCompared) {
    const names = tags.map(({ text }) => valueSql(text, dialect));
    reading.plan.groups.push({
      sql: `CASE WHEN ${tests[0]} THEN ${names[0]} ELSE ${names[1]} END`,
      tables: [date.table],
    });
    reading.takeCues('versus');
  }
  const numbers = days.flatMap(({ text }) => {
    const word = text.toLowerCase().replace(/s$/, '');
    return DAY_SETS[word] ?? WEEKDAYS.findIndex((day) => day.toLowerCase() === word);
  });
  if (days.length)
    reading.filter(date, () => `${datePartSql('dow', date.sql, dialect)} IN (${numbers.join(', ')})`).about = 'weekday';
  reading.take(...days.map((day) => isCue(reading.near(day, -1), 'or') && reading.near(day, -1)), ...tags, ...days);
}
