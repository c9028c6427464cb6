import { isDate } from '../fields.ts';
import type { Node } from '../parse.ts';
import { referenceOf, scopesOf, sqlOf, type Query, type Scope } from '../scope.ts';
import { datePartSql, daysBetweenSql, STRFTIME_PARTS, timeBucketSql, type TimeUnit } from '../date-sql.ts';
import { dateSql } from '../stored-dates.ts';
import { as, bare, callOf, COMPARISONS, expression, kindOf, numberOf, ownNodes, replace, textOf } from '../tree.ts';
import type { Mend } from './mend.ts';

const BUCKETS: Record<string, TimeUnit> = {
  '%y': 'year',
  yyyy: 'year',
  '%y-%m': 'month',
  'yyyy-mm': 'month',
  '%y-%m-%d': 'day',
  'yyyy-mm-dd': 'day',
};

/** What this dialect says for a function that is another's. Undefined where it is fine, or not known. */
function translation(query: Query, scope: Scope, node: Node): string | undefined {
  const { dialect } = query.catalog;
  const sql = (part: Node) => sqlOf(query, part);
  const { name, args } = callOf(node) ?? {
    name: kindOf(node) as string,
    args: [as(node, 'year', 'month', 'day', 'quarter', 'extract')?.this ?? []].flat(),
  };
  const [first, second, third] = args;
  const pattern = args.map(textOf).find((text) => text !== undefined);
  const date = args.find((arg) => textOf(arg) === undefined);
  const lacksParts = ['sqlite', 'postgresql', 'redshift'].includes(dialect);
  if (lacksParts && ['year', 'month', 'day', 'quarter', 'hour'].includes(name) && first)
    return datePartSql(name, sql(first), dialect);
  const formats = {
    sqlite: 'strftime',
    duckdb: 'strftime',
    mysql: 'date_format',
    trino: 'date_format',
    tsql: 'format',
    postgresql: 'to_char',
    redshift: 'to_char',
  };
  const misformats = name !== formats[dialect] || (dialect === 'sqlite' && first === date);
  if (['strftime', 'date_format', 'to_char'].includes(name) && misformats && pattern && date) {
    const unit = BUCKETS[pattern.toLowerCase()];
    const part = Object.keys(STRFTIME_PARTS).find((one) => STRFTIME_PARTS[one] === pattern);
    return unit ? timeBucketSql(sql(date), unit, dialect) : part && datePartSql(part, sql(date), dialect);
  }
  const ends = [as(node, 'sub')?.left, as(node, 'sub')?.right];
  const julian = ends.map((end) => (callOf(end)?.name === 'julianday' ? callOf(end)!.args[0] : undefined));
  if (dialect !== 'sqlite') {
    if (julian[0] && julian[1]) return `(${daysBetweenSql(sql(julian[1]), sql(julian[0]), dialect)})`;
    return name === 'datediff' && second && !third && dialect !== 'mysql'
      ? `(${daysBetweenSql(sql(second), sql(first!), dialect)})`
      : undefined;
  }
  const dated = (end: Node | undefined) =>
    end && (callOf(end)?.name === 'date' || isDate(referenceOf(scope, end)?.column ?? { type: 'null' }));
  if (ends.every(dated)) return `(${daysBetweenSql(sql(ends[1]!), sql(ends[0]!), dialect)})`;
  if (name === 'datediff' && second && !third) return `(${daysBetweenSql(sql(second), sql(first!), dialect)})`;
  if (name === 'datediff' && third && /^'?d(?:ay|d)?'?$/i.test(sql(first!)))
    return `(${daysBetweenSql(sql(second!), sql(third), dialect)})`;
  if (name === 'extract' && first)
    return datePartSql(String(as(node, 'extract')!.field).toLowerCase(), sql(first), dialect);
  if (name === 'date_part' && pattern && date) return datePartSql(pattern.toLowerCase(), sql(date), dialect);
  if (name === 'date_trunc' && date && /^(?:day|month|year)$/.test(pattern ?? ''))
    return timeBucketSql(sql(date), pattern as TimeUnit, dialect);
  if (name === 'now' || name === 'getdate') return "datetime('now', 'localtime')";
  if (name === 'curdate') return "date('now', 'localtime')";
  const loose = as(node, 'i_like');
  return loose && `${sql(loose.left)} LIKE ${sql(loose.right)}`;
}

/** `strftime` gives text, which in SQLite never equals a number. */
function quoteDateParts(query: Query, node: Node): boolean {
  const compared = as(node, ...COMPARISONS);
  const [range, among] = [as(node, 'between'), as(node, 'in')];
  const call = callOf(compared?.left ?? range?.this ?? among?.this);
  const numbers = [compared?.right, range?.low, range?.high, ...(among?.expressions ?? [])].filter(
    (one) => numberOf(one) !== undefined,
  );
  if (call?.name !== 'strftime' || !/^%[YmdHW]$/.test(call.args.map(textOf).join(''))) return false;
  for (const number of numbers)
    replace(number!, expression(`'${String(numberOf(number)).padStart(2, '0')}'`, query.catalog.dialect));
  return numbers.length > 0;
}

/** Dates kept as 31/12/2026 or as seconds mean nothing to a date function or a comparison until they are converted. */
function convertDates(query: Query, scope: Scope, node: Node): boolean {
  const call = callOf(node);
  const compared = as(node, ...COMPARISONS) ?? { left: as(node, 'between')?.this, right: as(node, 'between')?.low };
  const readsDate =
    call &&
    /^(?:strftime|date|datetime|julianday|to_char|date_format|date_trunc)$/.test(call.name) &&
    !call.args.some((arg) => textOf(arg) === 'unixepoch');
  const operands = readsDate ? call.args : /^\d{4}-/.test(textOf(compared.right) ?? '') ? [compared.left!] : [];
  return operands.some((operand) => {
    const column = referenceOf(scope, operand)?.column;
    const written = column?.dateFormat && sqlOf(query, bare(operand));
    const converted = written && dateSql(written, column, query.catalog.dialect);
    if (!converted || converted === written) return false;
    replace(operand, expression(converted, query.catalog.dialect));
    return true;
  });
}

/** Another dialect's functions, and dates used as what they are not. */
export function mendFunctions(query: Query): Mend[] {
  return scopesOf(query).flatMap((scope) => {
    const mends: Mend[] = [];
    // Innermost first, since a translation is written from the text of its arguments.
    for (const node of ownNodes(scope.select).reverse()) {
      const translated = translation(query, scope, node);
      if (translated) replace(node, expression(translated, query.catalog.dialect));
      if (translated || quoteDateParts(query, node)) mends.push({ code: 'dialect' });
    }
    for (const node of ownNodes(scope.select))
      if (convertDates(query, scope, node)) mends.push({ code: 'date-format' });
    if (query.catalog.dialect === 'tsql' ? scope.select.limit : scope.select.top) mends.push({ code: 'dialect' });
    return mends;
  });
}
