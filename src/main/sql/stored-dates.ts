import type { Column, DateFormat, Dialect } from '../../shared/catalog.ts';
import { quoteText } from './quote.ts';

export const MONTHS = 'janfebmaraprmayjunjulaugsepoctnovdec';

/** How each count of time becomes seconds since 1970. */
const UNIX_SECONDS: Partial<Record<DateFormat, (count: string) => string>> = {
  'unix-seconds': (count) => count,
  'unix-milliseconds': (count) => `${count} / 1000`,
  'apple-seconds': (count) => `${count} + 978307200`,
  'dotnet-ticks': (count) => `${count} / 10000000 - 62135596800`,
  'excel-days': (count) => `round((${count} - 25569) * 86400)`,
  'julian-days': (count) => `round((${count} - 2440587.5) * 86400)`,
};

function fromUnixSeconds(seconds: string, dialect: Dialect): string {
  if (dialect === 'sqlite') return `datetime(${seconds}, 'unixepoch')`;
  if (dialect === 'redshift') return `(TIMESTAMP 'epoch' + (${seconds}) * INTERVAL '1 second')`;
  if (dialect === 'tsql') return `DATEADD(second, ${seconds}, '1970-01-01')`;
  return `${dialect === 'mysql' || dialect === 'trino' ? 'from_unixtime' : 'to_timestamp'}(${seconds})`;
}

type Part = 'YYYY' | 'YY' | 'MM' | 'Mon' | 'DD';
const PERCENT_PARTS: Record<Part, string> = { YYYY: '%Y', YY: '%y', MM: '%m', Mon: '%b', DD: '%d' };
const TSQL_STYLES: Partial<Record<DateFormat, number>> = {
  'month-first': 1,
  'day-first': 3,
  'year-first': 11,
  compact: 12,
};

interface Layout {
  parts: Part[];
  mark: string;
}

/** The format gives the order of the parts, and one stored value shows how they are written. */
function layoutOf(format: DateFormat, example: string): Layout {
  const mark = /\D/.exec(example)?.[0] ?? '';
  if (format === 'compact' || format === 'year-first') return { parts: ['YYYY', 'MM', 'DD'], mark };
  const month = /^\d+\D[a-z]/i.test(example) ? 'Mon' : 'MM';
  const year = /\d{4}/.test(example) ? 'YYYY' : 'YY';
  return { parts: format === 'day-first' ? ['DD', month, year] : [month, 'DD', year], mark };
}

/** SQLite has no parser for dates, but `%d` reads the number that a text starts with. */
function sqliteDate(text: string, { parts, mark }: Layout): string {
  const afterMark = (rest: string) => `substr(${rest}, instr(${rest}, ${quoteText(mark, 'sqlite')}) + 1)`;
  const starts = mark
    ? [text, afterMark(text), afterMark(afterMark(text))]
    : [`substr(${text}, 1, 4)`, `substr(${text}, 5, 2)`, `substr(${text}, 7)`];
  const start = (part: Part) => starts[parts.indexOf(part)];
  const month = start('MM') ?? `(instr('${MONTHS}', lower(substr(${start('Mon')}, 1, 3))) + 2) / 3`;
  const year = start('YYYY') ? '%04d' : '20%02d';
  return `date(printf('${year}-%02d-%02d', ${start('YYYY') ?? start('YY')}, ${month}, ${start('DD')}))`;
}

/** A date column as something that compares and formats as a date, however it is stored. */
export function dateSql(reference: string, { dateFormat, type, profile }: Column, dialect: Dialect): string {
  if (!dateFormat || dateFormat === 'native' || dateFormat === 'iso') return reference;
  const seconds = UNIX_SECONDS[dateFormat]?.(reference);
  if (seconds) return fromUnixSeconds(seconds, dialect);

  const layout = layoutOf(dateFormat, String(profile?.min));
  if (dialect === 'sqlite') return sqliteDate(reference, layout);
  const text = dateFormat === 'compact' && dialect !== 'mysql' ? `CAST(${reference} AS varchar(8))` : reference;
  if (dialect === 'tsql')
    return `TRY_CONVERT(date, ${text}, ${TSQL_STYLES[dateFormat]! + (layout.parts.includes('YY') ? 0 : 100)})`;
  if (dialect === 'postgresql' || dialect === 'redshift')
    return `to_date(CASE WHEN ${text} ~ '[1-9]' THEN ${text} END, '${layout.parts.join(layout.mark)}')`;
  const pattern = `'${layout.parts.map((part) => PERCENT_PARTS[part]).join(layout.mark)}'`;
  if (dialect === 'mysql') return `STR_TO_DATE(${text}, ${pattern})`;
  const day = type === 'timestamp' ? `regexp_replace(${text}, ' \\d+:.*', '')` : text;
  return `CAST(${dialect === 'trino' ? `try(date_parse(${day}, ${pattern}))` : `try_strptime(${day}, ${pattern})`} AS date)`;
}
