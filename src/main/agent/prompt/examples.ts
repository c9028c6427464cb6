import type { Catalog, Dialect, Table } from '../../../shared/catalog.ts';
import {
  columnKey,
  fieldsOf,
  findColumn,
  isKey,
  isNumeric,
  labelColumns,
  roleOf,
  tableKey,
  yesValue,
  type Field,
} from '../../sql/fields.ts';
import { childLinks, hasTwin, type Link } from '../../sql/join-graph.ts';
import { timeBucketSql } from '../../sql/date-sql.ts';
import { dateSql } from '../../sql/stored-dates.ts';
import { firstRows, nameSql, tableSql, valueSql } from '../../sql/spelling.ts';
import { nameKey, plural, spoken } from '../../sql/words.ts';
import { vocabularyOf } from '../ground/lexicon.ts';
import { mainDate } from '../ground/events.ts';
import { mainTables, tradeOf, type Amount } from '../ground/trade.ts';

import { CANNOT, GENERAL, withHints } from './protocol.ts';

export type Turn = [question: string, reply: string];

const one = (table: Table): string => tableKey(table);
const many = (table: Table): string => plural(tableKey(table));
/** A shortened name is spelt out, which teaches the model what it stands for. */
const words = ({ column }: Field): string =>
  columnKey(column) === nameKey(column.name) ? spoken(column.name) : columnKey(column);

/** Writes example queries as briefly as they can be written, since the model copies their style. */
class Writer {
  readonly catalog: Catalog;
  readonly dialect: Dialect;

  constructor(catalog: Catalog, dialect: Dialect) {
    this.catalog = catalog;
    this.dialect = dialect;
  }

  table = (table: Table): string => tableSql(table, this.dialect);
  full = ({ table, column }: Field): string =>
    `${nameSql(table.path.at(-1)!, this.dialect)}.${nameSql(column.name, this.dialect)}`;

  /** With its table only where another of these has a column of that name. */
  name = (field: Field, ...tables: Table[]): string =>
    tables.some((table) => table !== field.table && findColumn(table, field.column.name))
      ? this.full(field)
      : nameSql(field.column.name, this.dialect);

  label = (table: Table, ...tables: Table[]): string =>
    labelColumns(table)
      .map((column) => this.name({ table, column }, ...tables))
      .join(', ');
  sample = ({ column }: Field): string => String(column.profile!.samples[0]);
  equals = (field: Field, name = this.full(field)): string => `${name} = ${valueSql(this.sample(field), this.dialect)}`;

  /** From a child to its parent. */
  join({ from, to, pairs }: Link): string {
    const [parentKey, childKey] = pairs[0]!.map((name) => nameSql(name, this.dialect));
    const [parent, child] = [from, to].map((table) => nameSql(table.path.at(-1)!, this.dialect));
    const condition =
      parentKey === childKey && this.dialect !== 'tsql'
        ? `USING (${parentKey})`
        : `ON ${child}.${childKey} = ${parent}.${parentKey}`;
    return `${this.table(to)} JOIN ${this.table(from)} ${condition}`;
  }

  numberIn(table: Table): Field | undefined {
    const numbers = fieldsOf(table).filter(
      (field) =>
        isNumeric(field.column) &&
        (field.column.type !== 'text' || roleOf(field.column)) &&
        !isKey(this.catalog, field) &&
        yesValue(field.column) === undefined &&
        !field.column.sensitive &&
        !/year|code|zip|phone/.test(columnKey(field.column)),
    );
    return numbers.find(({ column }) => roleOf(column)) ?? numbers[0];
  }

  categoryIn(table: Table): Field | undefined {
    const isCategory = ({ column }: Field) =>
      column.type === 'text' &&
      column.profile &&
      !column.profile.unique &&
      column.profile.distinct > 1 &&
      !column.profile.nulls;
    return fieldsOf(table)
      .filter(
        (field) =>
          isCategory(field) &&
          !isKey(this.catalog, field) &&
          !labelColumns(table).includes(field.column) &&
          yesValue(field.column) === undefined &&
          this.sample(field).length <= 24,
      )
      .sort((a, b) => a.column.profile!.distinct - b.column.profile!.distinct)[0];
  }
}

function oneTableTurns(write: Writer, tables: Table[]): Turn[] {
  const turns: Turn[] = [];
  const { table: from, name, label } = write;
  const measured = tables.filter((table) => write.numberIn(table));
  const listed = measured.find((table) => labelColumns(table).length);
  const divided = tables.filter((table) => write.categoryIn(table));
  const [counted, split] = [divided[0], divided.find((table) => measured.includes(table))];
  if (counted) {
    const category = write.categoryIn(counted)!;
    const question = withHints(`How many ${many(counted)} have ${words(category)} ${write.sample(category)}?`, [
      write.equals(category),
    ]);
    turns.push([question, `SELECT COUNT(*) FROM ${from(counted)} WHERE ${write.equals(category, name(category))}`]);
  } else turns.push([`How many ${many(tables[0]!)} are there?`, `SELECT COUNT(*) FROM ${from(tables[0]!)}`]);
  if (listed) {
    const number = write.numberIn(listed)!;
    turns.push(
      [
        `Which ${one(listed)} has the highest ${words(number)}?`,
        firstRows(`SELECT ${label(listed)} FROM ${from(listed)} ORDER BY ${name(number)} DESC`, 1, write.dialect),
      ],
      [
        `List the ${many(listed)} whose ${words(number)} is below average.`,
        `SELECT ${label(listed)} FROM ${from(listed)} WHERE ${name(number)} < (SELECT AVG(${name(number)}) FROM ${from(listed)})`,
      ],
    );
  }
  if (split) {
    const [number, category] = [write.numberIn(split)!, write.categoryIn(split)!];
    turns.push([
      `What is the average and maximum ${words(number)} for each ${words(category)}?`,
      `SELECT ${name(category)}, AVG(${name(number)}), MAX(${name(number)}) FROM ${from(split)} GROUP BY ${name(category)}`,
    ]);
  } else if (measured[0]) {
    const number = write.numberIn(measured[0])!;
    turns.push([`What is the total ${words(number)}?`, `SELECT SUM(${name(number)}) FROM ${from(measured[0])}`]);
  }
  const shared = divided.at(-1);
  if (shared) {
    const category = write.categoryIn(shared)!;
    turns.push([
      `Which ${plural(words(category))} have at least 2 ${many(shared)}?`,
      `SELECT ${name(category)} FROM ${from(shared)} GROUP BY ${name(category)} HAVING COUNT(*) >= 2`,
    ]);
  }
  return turns;
}

function joinTurns(write: Writer, tables: Table[]): Turn[] {
  const links = tables
    .filter((table) => labelColumns(table).length)
    .flatMap((table) => childLinks(write.catalog, table))
    .filter((link) => link.pairs.length === 1 && tables.includes(link.to));
  const plain = links.filter((link) => !hasTwin(write.catalog, link));
  const [first, second = first, third = first] = plain.length ? plain : links;
  if (!first || !second || !third) return [];
  const named = { table: second.from, column: labelColumns(second.from).at(-1)! };
  const top = write.label(first.from, first.to);
  const [parentKey, childKey] = third.pairs[0]!.map((name) => nameSql(name, write.dialect));
  const turns: Turn[] = [
    [
      `Which ${one(first.from)} has the most ${many(first.to)}?`,
      firstRows(`SELECT ${top} FROM ${write.join(first)} GROUP BY ${top} ORDER BY COUNT(*) DESC`, 1, write.dialect),
    ],
    [
      `Which ${many(third.from)} have no ${many(third.to)}?`,
      `SELECT ${write.label(third.from)} FROM ${write.table(third.from)} WHERE ${parentKey} NOT IN (SELECT ${childKey} FROM ${write.table(third.to)})`,
    ],
  ];
  if (!named.column.profile?.samples.length) return turns;
  const question = withHints(`How many ${many(second.to)} does ${write.sample(named)} have?`, [write.equals(named)]);
  return [
    [question, `SELECT COUNT(*) FROM ${write.join(second)} WHERE ${write.equals(named, write.name(named, second.to))}`],
    ...turns,
  ];
}

function tradeTurns(write: Writer, tables: Table[]): Turn[] {
  const { catalog, dialect } = write;
  const { orders, lines, products, orderAmount, lineAmount, units } = tradeOf(catalog);
  const turns: Turn[] = [];
  const sum = (amount: Amount, ...joined: Table[]) => `SUM(${amount.sql((field) => write.name(field, ...joined))})`;
  const dated = orders ?? tables.find((table) => mainDate(catalog, table)?.table === table);
  const date = dated && mainDate(catalog, dated);
  if (dated && date?.table === dated) {
    const month = timeBucketSql(dateSql(write.name(date), date.column, dialect), 'month', dialect);
    const [asked, figure] = orderAmount ? ['Sales', sum(orderAmount)] : [`Number of ${many(dated)}`, 'COUNT(*)'];
    turns.push([
      `${asked} per month`,
      `SELECT ${month}, ${figure} FROM ${write.table(dated)} GROUP BY ${dialect === 'tsql' ? month : 1}`,
    ]);
  }
  const link =
    products && labelColumns(products).length
      ? childLinks(catalog, products).find(({ to }) => to === lines)
      : undefined;
  if (link && lineAmount && units) {
    const label = write.label(link.from, link.to);
    turns.push([
      `Revenue and units sold by ${one(link.from)}`,
      `SELECT ${label}, ${sum(lineAmount, link.from, link.to)}, SUM(${write.name(units, link.from)}) FROM ${write.join(link)} GROUP BY ${label}`,
    ]);
  }
  return turns;
}

/** Example turns made from the source's own schema. They steer a small model far more than rules do. */
export function exampleTurns(catalog: Catalog, dialect: Dialect): Turn[] {
  const write = new Writer(catalog, dialect);
  const richness = (table: Table) =>
    [
      labelColumns(table).length,
      write.numberIn(table),
      write.categoryIn(table),
      childLinks(catalog, table).length,
    ].filter(Boolean).length;
  const tables = mainTables(catalog).toSorted((a, b) => richness(b) - richness(a));
  if (!tables[0]) return [];
  const selling = tradeTurns(write, tables);
  const absent = ['shoe size', 'blood type', 'star sign'].find(
    (thing) => !vocabularyOf(catalog).includes(thing.split(' ')[0]!),
  );
  return [
    ['Who painted the Mona Lisa?', `${GENERAL} Leonardo da Vinci.`],
    ...(absent ? [[`What is the ${absent} of each ${one(tables[0])}?`, CANNOT] as Turn] : []),
    ...joinTurns(write, tables),
    ...selling,
    // Every turn is read before the first answer, so those on selling take the place of the rarest forms.
    ...oneTableTurns(write, tables)
      .filter(([, sql]) => selling.length < 2 || !/GROUP BY|\(SELECT/.test(sql))
      .reverse(),
  ];
}
