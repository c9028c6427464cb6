/** A stretch of days that the question names. An open end is null. */
export interface Period {
  /** Where the question says it. */
  start: number;
  end: number;
  text: string;
  from: string | null;
  /** The first day after it. */
  until: string | null;
  /** It is counted from today, so it means other days tomorrow. */
  relative: boolean;
  /** A date such as 03/04/2026 that was read day first, and could be month first. */
  ambiguous: boolean;
}

type Span = Omit<Period, 'text' | 'from' | 'until'> & { from: string; until: string; yearGiven: boolean };
type Unit = 'day' | 'week' | 'month' | 'quarter' | 'year';
type Range = [from: string, until: string];

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
export const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const ORDINALS = ['first', 'second', 'third', 'fourth'];

const MONTH = String.raw`(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?`;
const DAY = String.raw`([0-3]?\d)(?:st|nd|rd|th)?\b`;
const YEAR = String.raw`((?:19|20)\d\d)\b`;
const OF_YEAR = String.raw`(?:,? (?:of |in )?((?:19|20)\d\d|this year|last year)\b)?`;
const UNIT = '(day|week|month|quarter|year)';

const iso = (year: number, month: number, day = 1): string =>
  new Date(Date.UTC(year, month, day)).toISOString().slice(0, 10);
const monthIndex = (name: string): number =>
  MONTHS.findIndex((month) => month.toLowerCase().startsWith(name.slice(0, 3)));
const partsOf = (day: string) => day.split('-').map(Number) as [number, number, number];

export function shift(day: string, count: number, unit: Unit = 'day'): string {
  const [year, month, date] = partsOf(day);
  if (unit === 'day' || unit === 'week') return iso(year, month - 1, date + count * (unit === 'week' ? 7 : 1));
  const target = month - 1 + count * { month: 1, quarter: 3, year: 12 }[unit];
  return [iso(year, target, date), iso(year, target + 1, 0)].sort()[0]!;
}

/** Weeks start on Monday. */
function startOf(day: string, unit: Unit): string {
  const [year, month] = partsOf(day);
  if (unit === 'day') return day;
  if (unit === 'week') return shift(day, -((new Date(day).getUTCDay() + 6) % 7));
  return iso(year, { month: month - 1, quarter: month - 1 - ((month - 1) % 3), year: 0 }[unit]);
}

const lasting = (from: string, count: number, unit: Unit): Range => [from, shift(from, count, unit)];

function oneDay(year: number, month: number, day: number): Range | undefined {
  const date = iso(year, month, day);
  return partsOf(date)[1] === month + 1 ? lasting(date, 1, 'day') : undefined;
}

/** Longer forms come first, since the first to claim some words keeps them. */
function findSpans(text: string, today: string, before: Period | undefined): Span[] {
  const spans: Span[] = [];
  const thisYear = partsOf(today)[0];
  const scan = (
    pattern: string,
    read: (groups: string[]) => Range | undefined,
    ambiguous?: (groups: string[]) => boolean,
  ) => {
    for (const match of text.matchAll(new RegExp(`\\b${pattern}`, 'g'))) {
      const [start, end] = [match.index, match.index + match[0].length];
      const range = spans.some((span) => span.start < end && start < span.end) ? undefined : read(match.slice(1));
      const dated = /\d{4}/.test(match[0]);
      const yearGiven =
        dated || /\b(?:this|last|past|previous|next|current|today|yesterday|to.date|ytd|mtd)\b/.test(match[0]);
      if (range)
        spans.push({
          start,
          end,
          from: range[0],
          until: range[1],
          relative: !dated,
          yearGiven,
          ambiguous: !!ambiguous?.(match.slice(1)),
        });
    }
  };
  /** Without a year, that of the period before, or else the latest that has begun. */
  const inYear = (given: string | undefined, range: (year: number) => Range | undefined) => {
    const year = given ?? (before?.relative ? undefined : before?.from?.slice(0, 4));
    if (year) return range(Number(year) || thisYear - Number(year === 'last year'));
    const current = range(thisYear);
    return current && current[0] <= today ? current : range(thisYear - 1);
  };
  const months = (year: string | undefined, first: number, count: number) =>
    inYear(year, (y) => lasting(iso(y, first), count, 'month'));
  const ordinal = (word: string, last: number) =>
    /last|final/.test(word) ? last : (parseInt(word) || ORDINALS.indexOf(word) + 1) - 1;

  scan(String.raw`(\d{4})[-/](\d\d?)[-/](\d\d?)\b`, ([y, m, d]) => oneDay(+y!, +m! - 1, +d!));
  scan(
    String.raw`(\d\d?)[-/.](\d\d?)[-/.]${YEAR}`,
    ([a, b, y]) => oneDay(+y!, +b! - 1, +a!) ?? oneDay(+y!, +a! - 1, +b!),
    ([a, b]) => +a! <= 12 && +b! <= 12 && +a! !== +b!,
  );
  scan(String.raw`((?:19|20)\d\d)-(0[1-9]|1[0-2])\b`, ([y, m]) => months(y, +m! - 1, 1));
  scan(
    `(?:(?:between|from) (?:the )?)?${DAY} ?(?:-|–|to|and|through) ?(?:the )?${DAY} (?:of )?${MONTH}${OF_YEAR}`,
    ([a, b, m, y]) => inYear(y, (year) => [iso(year, monthIndex(m!), +a!), iso(year, monthIndex(m!), +b! + 1)]),
  );
  scan(`(?<!top )${DAY} (?:of )?${MONTH}${OF_YEAR}`, ([d, m, y]) =>
    inYear(y, (year) => oneDay(year, monthIndex(m!), +d!)),
  );
  scan(`${MONTH} (?:the )?${DAY}${OF_YEAR}`, ([m, d, y]) => inYear(y, (year) => oneDay(year, monthIndex(m!), +d!)));
  scan(`${YEAR} ?q([1-4])\\b`, ([y, q]) => months(y, (+q! - 1) * 3, 3));
  scan(`([qh])([1-4])\\b${OF_YEAR}`, ([kind, n, y]) =>
    kind === 'q' ? months(y, (+n! - 1) * 3, 3) : months(y, (+n! - 1) * 6, 6),
  );
  scan(
    `(first|second|third|fourth|1st|2nd|3rd|4th|final|last(?= \\w+ (?:of|in) )) (quarter|half)\\b${OF_YEAR}`,
    ([n, kind, y]) => (kind === 'quarter' ? months(y, ordinal(n!, 3) * 3, 3) : months(y, ordinal(n!, 1) * 6, 6)),
  );
  const count = `(\\d{1,3}|${NUMBER_WORDS.join('|')})`;
  const counted = (word: string) => Number(word) || NUMBER_WORDS.indexOf(word);
  scan(`(first|last) ${count} months (?:of|in) ${YEAR}`, ([end, n, y]) =>
    months(y, end === 'first' ? 0 : 12 - counted(n!), counted(n!)),
  );
  scan(`${MONTH},? (?:of )?((?:19|20)\\d\\d|this year|last year)\\b`, ([m, y]) => months(y, monthIndex(m!), 1));
  scan(`(?:last|past|previous) ${count} ${UNIT}s?\\b`, ([n, unit]) => [
    shift(shift(today, 1), -counted(n!), unit as Unit),
    shift(today, 1),
  ]);
  scan(
    `(?:(?:previous|prior) ${UNIT}|${UNIT} (?:before|earlier)|following ${UNIT}|${UNIT} (?:after|later))\\b(?=\\W*$)`,
    (units) => {
      const at = units.findIndex(Boolean);
      const moved = (day: string) => shift(day, at < 2 ? -1 : 1, units[at] as Unit);
      return before?.from && before.until ? [moved(before.from), moved(before.until)] : undefined;
    },
  );
  scan(`past ${UNIT}\\b`, ([unit]) => [shift(shift(today, 1), -1, unit as Unit), shift(today, 1)]);
  scan(`(this|current|last|previous|next) (week|month|quarter|year)\\b(?! of)`, ([which, unit]) => {
    const steps = which === 'next' ? 1 : /last|previous/.test(which!) ? -1 : 0;
    return lasting(shift(startOf(today, unit as Unit), steps, unit as Unit), 1, unit as Unit);
  });
  scan(String.raw`(?:(year|month)[ -]to[ -]date|([ym])td)\b`, ([word, letter]) => [
    startOf(today, (word ?? letter)!.startsWith('y') ? 'year' : 'month'),
    shift(today, 1),
  ]);
  scan(String.raw`(today|yesterday)\b`, ([day]) => lasting(shift(today, day === 'today' ? 0 : -1), 1, 'day'));
  // A month's name alone may be a person's or a verb, so it needs a word that introduces a time.
  scan(
    `(?<=\\b(?:in|for|of|during|since|from|to|until|through|before|after|between|and|about|only|just|vs|versus) |^(?=\\w+(?: only)?\\W*$)|(?=\\w+ ?(?:-|–|to|through|and|vs) ?${MONTH.replace('(', '(?:')}))${MONTH}(?! (?:be|have|not)\\b)`,
    ([m]) => months(undefined, monthIndex(m!), 1),
  );
  scan(
    `(?<!(?:[$£€#<>=.-]|\\b(?:than|over|under|above|below|least|most|top|id|number|no\\.?|order|invoice|customer|product)) ?)${YEAR}(?![.,]\\d)`,
    ([y]) => months(y, 0, 12),
  );
  return spans.sort((a, b) => a.start - b.start);
}

const OPENERS: [RegExp, (span: Span) => [string | null, string | null]][] = [
  [
    /\b(?:since|on or after|in or after|starting(?: from| on| in)?) (?:the )?(?:(?:start|beginning) of )?$/,
    (span) => [span.from, null],
  ],
  [
    /\b(?:through|until|till|up to(?: and including)?|[oi]n or before|by the end of) (?:the )?$/,
    (span) => [null, span.until],
  ],
  [/\b(?:after|later than) (?:the )?(?:year )?$/, (span) => [span.until, null]],
  [/\b(?:before|prior to|earlier than) (?:the )?(?:year )?$/, (span) => [null, span.from]],
];
/** After these words, "from 2024 to 2025" holds two periods against each other. */
export const CHANGE = /\b(?:changed?|gr[eo]w|growth|(?:in|de)creased?|difference)\b/i;
const RANGE_LINK =
  /^ ?(?:-|–|to|through(?: to)?|thru|until|till|up to(?: and including)?|up until) ?(?:the )?(?:end of )?$/;

/** Two spans as one, where the words make them a range. An end without a year takes the other's. */
function asRange(text: string, first: Span, last: Span): Span | undefined {
  const link = text.slice(first.end, last.start);
  const opener = /\b(between|from) (?:the )?$/.exec(text.slice(0, first.start));
  if (!RANGE_LINK.test(link) && !(/^ and (?:the )?$/.test(link) && opener?.[1] === 'between')) return undefined;
  const yearsApart = partsOf(last.from)[0] - partsOf(first.from)[0];
  let { from } = first;
  let { until } = last;
  if (!first.yearGiven) from = shift(from, yearsApart, 'year');
  else if (!last.yearGiven) until = shift(until, -yearsApart, 'year');
  if (from >= until && !first.yearGiven) from = shift(from, -1, 'year');
  else if (from >= until && !last.yearGiven) until = shift(until, 1, 'year');
  const relative = first.relative && last.relative;
  return {
    ...last,
    start: opener?.index ?? first.start,
    from,
    until,
    relative,
    ambiguous: first.ambiguous || last.ambiguous,
  };
}

/** The periods in a question, as exact days. A range includes its last day. `today` is read in local time. `previous` is what the question before was about. */
export function findPeriods(question: string, today: Date, previous?: Period): Period[] {
  const text = question.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  const spans = findSpans(text, iso(today.getFullYear(), today.getMonth(), today.getDate()), previous);
  const periods: Period[] = [];
  const add = ({ start, end, relative, ambiguous }: Span, [from, until]: [string | null, string | null]) =>
    periods.push({ start, end, text: question.slice(start, end), from, until, relative, ambiguous });
  for (let span = spans.shift(); span; span = spans.shift()) {
    const range = spans[0] && !CHANGE.test(text) && asRange(text, span, spans[0]);
    const before = text.slice(0, span.start);
    const opener = OPENERS.find(([words]) => words.test(before));
    const onward = /^ (?:onwards?|or later|or after|and later)\b/.exec(text.slice(span.end));
    const backward = /^ (?:or earlier|or before)\b/.exec(text.slice(span.end));
    if (range) {
      spans.shift();
      add(range, [range.from, range.until]);
    } else if (opener) add({ ...span, start: opener[0].exec(before)!.index }, opener[1](span));
    else if (onward) add({ ...span, end: span.end + onward[0].length }, [span.from, null]);
    else if (backward) add({ ...span, end: span.end + backward[0].length }, [null, span.until]);
    else add(span, [span.from, span.until]);
  }
  return periods;
}
