import type { Catalog, Table } from '../../../shared/catalog.ts';
import { labelColumns, type Field } from '../../sql/fields.ts';
import { hasTwin, isAncestor, linkSql, namesTableOf, pathTo, type Link } from '../../sql/join-graph.ts';
import { quoteName } from '../../sql/quote.ts';
import { firstRows, nameSql, tableSql } from '../../sql/spelling.ts';

import { identityOf, tradeOf, type Amount } from '../ground/trade.ts';

/** A piece of SQL and the tables that it reads. */
export interface Piece {
  sql: string;
  tables: Table[];
}

/** A follow-up's filter replaces an earlier one about the same thing. */
export interface Filter extends Piece {
  about: string;
  /** It picks one row by its key. */
  isKey?: boolean;
  /** The tables that its own subquery reads. */
  within?: Table[];
}

export interface Group extends Piece {
  /** The table whose rows the groups are. */
  of?: Table;
  /** These tell apart rows of the same name. */
  keys?: string[];
  isTime?: boolean;
}

/** An aggregate over the rows of `tables[0]`. */
export interface Measure extends Piece {
  /** Conditions that belong to the measure's own definition. */
  where?: string;
  /** It counts the rows of its table, each once however often a join repeats it. */
  countsRows?: boolean;
}

/** What a question asks for, as code reads it. */
export interface Plan {
  /** The table whose rows are listed, where there is no measure. */
  subject?: Table;
  shown: Piece[];
  measures: Measure[];
  filters: Filter[];
  groups: Group[];
  /** Tables that a row must have a partner in. */
  joined: Table[];
  /** A condition on the first measure, such as `> 5`. */
  having?: string;
  /** Only the number of groups that pass `having` is wanted. */
  countsGroups?: boolean;
  /** The measure is divided by the number of different values of this. */
  per?: Piece;
  /** The measure is wanted as a percentage of the whole, for the rows that pass this. */
  share?: Filter;
  /** Each group's figure is also wanted as a percentage of all of them. */
  isOfWhole?: boolean;
  /** The measure is wanted for two periods, with how it changed from the first to the second. */
  change?: { spans: { name: string; test: string }[]; isRate: boolean };
  /** Without `by`, it orders by the first measure. */
  order?: { by?: Piece; descending: boolean; limit?: number };
  distinct?: boolean;
  /** Rows with no partner in a joined table stay. */
  keepsAll?: boolean;
  /** Only this is wanted of each row or group, under the name `picked`. */
  picks?: Piece;
}

/** The things that a plan lists, groups by or counts. */
export const thingOf = ({ groups, measures, subject }: Plan): Table | undefined =>
  groups.length ? groups[0]!.of : (measures[0]?.tables[0] ?? subject);

export const countOf = (table: Table): Measure => ({ sql: 'COUNT(*)', tables: [table], countsRows: true });

export const fieldSql = ({ dialect }: Catalog, { table, column }: Field): string =>
  `${nameSql(table.path.at(-1)!, dialect)}.${nameSql(column.name, dialect)}`;

/** What a condition on a column is about. A first and a last name are about one thing. */
export const aboutOf = (catalog: Catalog, { table, column }: Field): string =>
  fieldSql(catalog, { table, column: labelColumns(table).includes(column) ? labelColumns(table)[0]! : column });

export const foldedAmount = (catalog: Catalog, fold: string, amount: Amount): Measure => ({
  sql: `${fold}(${amount.sql((field) => fieldSql(catalog, field))})`,
  tables: [amount.table, ...amount.fields.map(({ table }) => table)],
});

export const pieceOf = (catalog: Catalog, field: Field): Piece => ({
  sql: fieldSql(catalog, field),
  tables: [field.table],
});

/** What a table's rows are shown by: their names, or else their keys. */
export function labelOf(catalog: Catalog, table: Table): Group | undefined {
  const key = identityOf(catalog, table)?.column;
  const named = (!labelColumns(table).length && namesTableOf(catalog, table)) || table;
  const labels = tradeOf(catalog).orderKey?.table === table ? [] : labelColumns(named);
  const keys = key ? [fieldSql(catalog, { table, column: key })] : [];
  const names = labels.map((column) => fieldSql(catalog, { table: named, column }));
  const namesRepeat = labels.length && !labels.some(({ profile }) => profile?.unique);
  const sql = (names.length ? names : keys).join(', ');
  return sql ? { sql, keys: namesRepeat ? keys : [], of: table, tables: [table, named] } : undefined;
}

/** Whether a table's rows have names, in it or beside it. */
export const isNamed = (catalog: Catalog, table: Table): boolean =>
  labelColumns(namesTableOf(catalog, table) ?? table).length > 0;

/** The FROM clause that reaches every table from the first. Undefined where there is no way, or more than one. */
export function fromClause(catalog: Catalog, [base, ...others]: Table[]): { sql: string; links: Link[] } | undefined {
  const { dialect } = catalog;
  const links: Link[] = [];
  for (const table of others) {
    const path = pathTo(catalog, [base!, ...links.map(({ to }) => to)], table);
    if (!path || path.some((link) => hasTwin(catalog, link))) return undefined;
    links.push(...path);
  }
  const name = (table: Table) => nameSql(table.path.at(-1)!, dialect);
  const joins = links.map(
    (link) => ` JOIN ${tableSql(link.to, dialect)} ON ${linkSql(link, name(link.from), name(link.to), dialect)}`,
  );
  return { sql: tableSql(base!, dialect) + joins.join(''), links };
}

const clause = (keyword: string, parts: (string | undefined)[], link = ', '): string => {
  const present = [...new Set(parts.filter(Boolean))];
  return present.length ? ` ${keyword} ${present.join(link)}` : '';
};

/** An aggregate over only the rows that pass a test. */
const onlyWhere = (figure: string, test: string): string =>
  figure.replace(
    /^(\w+\((?:DISTINCT )?)(.*)\)$/,
    (_, open, inner) => `${open}CASE WHEN ${test} THEN ${inner === '*' ? 1 : inner} END)`,
  );

function changeSql({ dialect }: Catalog, figure: string, { spans, isRate }: NonNullable<Plan['change']>): string[] {
  const [before, after] = spans.map(({ test }) => onlyWhere(figure, test));
  const change = isRate ? `100.0 * (${after} - ${before}) / NULLIF(${before}, 0)` : `${after} - ${before}`;
  const names = [...spans.map(({ name }) => `in ${name}`), isRate ? 'percentage change' : 'change'];
  return [before, after, change].map((sql, at) => `${sql} AS ${quoteName(names[at]!, dialect)}`);
}

export function fromOf(catalog: Catalog, plan: Plan): ReturnType<typeof fromClause> {
  const { shown, measures, filters, groups, order, share, per, picks } = plan;
  const base = measures[0]?.tables[0] ?? plan.subject;
  const pieces = [...measures, ...groups, ...shown, ...filters, share, per, picks, order?.by].flatMap(
    (one) => one ?? [],
  );
  // Figures from two branches, such as sold and in stock, hang from what they are grouped by, so that neither loses rows.
  const isAside = ({ tables: [table] }: Measure) =>
    table !== base && !isAncestor(catalog, table!, base!) && !isAncestor(catalog, base!, table!);
  const root = (measures.some(isAside) && groups[0]?.of) || base;
  return root && fromClause(catalog, [root, ...plan.joined, ...pieces.flatMap(({ tables }) => tables)]);
}

export function planSql(catalog: Catalog, plan: Plan): string | undefined {
  const { shown, measures, filters, groups, order, share, per, picks } = plan;
  const base = measures[0]?.tables[0] ?? plan.subject;
  const from = fromOf(catalog, plan);
  if (!from) return undefined;
  const repeats = from.links.some(({ up }) => !up);
  const figures = measures.map(({ sql, countsRows, tables: [table] }) => {
    const mayRepeat = (!per && (repeats || table !== base)) || tradeOf(catalog).orderKey?.table === table;
    const key = countsRows && mayRepeat && identityOf(catalog, table!);
    return key ? `COUNT(DISTINCT ${fieldSql(catalog, key)})` : sql;
  });
  if (share) figures[0] = `100.0 * ${onlyWhere(figures[0]!, share.sql)} / ${figures[0]}`;
  if (plan.change) figures.splice(0, 1, ...changeSql(catalog, figures[0]!, plan.change));
  if (per) figures[0] = `1.0 * ${figures[0]} / COUNT(DISTINCT ${per.sql})`;
  if (plan.isOfWhole) figures.push(`100.0 * ${figures[0]} / SUM(${figures[0]}) OVER () AS percentage`);
  // An inner join would drop the rows with no partner from the whole, or from the first figure.
  if (share || plan.keepsAll || (repeats && new Set(measures.map(({ tables }) => tables[0])).size > 1))
    from.sql = from.sql.replaceAll(' JOIN ', ' LEFT JOIN ');
  const grouping =
    clause('WHERE', [...measures.map(({ where }) => where), ...filters.map((filter) => filter.sql)], ' AND ') +
    clause(
      'GROUP BY',
      groups.length
        ? [...groups.flatMap((group) => [...(group.keys ?? []), group.sql]), ...shown.map((one) => one.sql), picks?.sql]
        : [],
    ) +
    clause('HAVING', [plan.having && `${figures[0]} ${plan.having}`]);
  if (plan.countsGroups)
    return `SELECT COUNT(*) FROM (SELECT ${figures[0]} AS figure FROM ${from.sql}${grouping}) AS passing`;
  const items = [
    ...groups,
    ...shown,
    ...(order?.by && !measures.length && !shown.some(({ sql }) => sql.split(', ').includes(order.by!.sql))
      ? [order.by]
      : []),
  ].map(({ sql }) => sql);
  const time = groups.find(({ isTime }) => isTime);
  const sorted = order
    ? `${order.by?.sql ?? figures[0]}${order.descending ? ' DESC' : ''}`
    : (time?.sql ?? (groups.length && figures[0] ? `${figures[0]} DESC` : undefined));
  const sql =
    clause(
      plan.distinct || (repeats && !measures.length) ? 'SELECT DISTINCT' : 'SELECT',
      picks ? [`${picks.sql} AS picked`] : [...items, ...figures],
    ).trimStart() +
    ` FROM ${from.sql}${grouping}` +
    clause('ORDER BY', [picks && !order?.limit ? undefined : sorted]);
  return order?.limit ? firstRows(sql, order.limit, catalog.dialect) : sql;
}
