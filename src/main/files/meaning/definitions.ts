import type { Definition } from '../../../shared/knowledge.ts';
import type { Shown, ShownColumn } from '../build/shapes.ts';
import { currencyInHeader } from '../values/numbers.ts';
import { id } from '../workbench.ts';
import { columnNamed, type DefinitionTemplate, type KnownExport } from './known-exports.ts';
import { headerWords } from './names.ts';
import type { Parent } from './parents.ts';

/** Best first. */
const SALES_COLUMNS = [
  /^(order|invoice|grand) (total|value|amount)( amount| sales)?$/,
  /^total( amount| price| sales| commande| pedido)?$|^gesamt(betrag|summe)?$/,
  /^(net )?(sales|revenue)( amount)?$/,
  /^(line|item) (total|amount)$|^amount$|^(ext|extended|final|net) price$/,
  /^(price|preis|prix)( (gross|brutto|ttc))?$/,
];

const withoutCurrency = (name: string) =>
  currencyInHeader(name) ? headerWords(name).replace(/( in)? \S+$/, '') : headerWords(name);

const bare = (name: string) => (/^[a-z][a-z\d_]*$/.test(name) ? name : id(name));

/** Undefined where a column that it names is absent or has no values. */
function withColumns(template: string, columns: ShownColumn[]): string | undefined {
  const names = [...template.matchAll(/\[(.+?)\]/g)].map(([, name = '']) => columnNamed(columns, name));
  if (names.some((column) => !column || column.empty)) return undefined;
  return template.replace(/\[(.+?)\]/g, () => id(names.shift()?.name ?? ''));
}

/** The first template of each term whose columns the file has. */
export function knownDefinitions({ definitions, counted = [] }: KnownExport, tables: Shown[]): Definition[] {
  const columns = tables.flatMap((table) => table.columns);
  const conditions = counted.flatMap((condition) => withColumns(condition, columns) ?? []);
  const [table = '', lines = table] = tables.map(({ name }) => bare(name));
  const fill = (template: DefinitionTemplate) => {
    const sql = withColumns(template.sql, columns)
      ?.replace(/ (WHERE|AND) \{counted\}/g, (_, word) =>
        conditions.length > 0 ? ` ${word} ${conditions.join(' AND ')}` : '',
      )
      .replaceAll('{table}', table)
      .replaceAll('{lines}', lines);
    return sql ? [{ ...template, sql }] : [];
  };
  return [...Map.groupBy(definitions.flatMap(fill), ({ term }) => term).values()].flatMap((choices) =>
    choices.slice(0, 1),
  );
}

function salesSql({ columns }: Shown): string | undefined {
  const amounts = columns.filter(({ role }) => role === 'amount');
  const total = SALES_COLUMNS.flatMap((pattern) =>
    amounts.filter(({ name }) => pattern.test(withoutCurrency(name))),
  )[0];
  if (total) return id(total.name);
  const [quantities, prices] = ['quantity', 'unit-price'].map((wanted) =>
    columns.filter(({ role }) => role === wanted),
  );
  return quantities?.length === 1 && prices?.length === 1
    ? `${id(quantities[0]?.name ?? '')} * ${id(prices[0]?.name ?? '')}`
    : undefined;
}

/** For an export of orders and lines that is not recognised: what keeps a line from being counted as an order. */
export function orderDefinitions(tables: Shown[], { key, noun }: Parent): Definition[] {
  const [first] = tables as [Shown];
  const count = (table: Shown) => (table === first && tables.length > 1 ? 'count(*)' : `count(DISTINCT ${id(key)})`);
  const orders = {
    term: `${noun}s`,
    aliases: [`number of ${noun}s`, `${noun} count`],
    meaning: `Each ${key} counted once`,
    sql: `SELECT ${count(first)} FROM ${bare(first.name)}`,
  };
  const table = tables.find(salesSql);
  const amount = table && salesSql(table);
  if (!table || !amount || /purchase|bill|quote|transaction/.test(noun)) return [orders];
  const from = `FROM ${bare(table.name)}`;
  return [
    {
      term: 'sales',
      aliases: ['revenue', 'turnover', 'takings'],
      meaning: `The sum of ${amount.replaceAll('"', '')}`,
      sql: `SELECT sum(${amount}) ${from}`,
    },
    orders,
    {
      term: `average ${noun}`,
      aliases: [`average ${noun} value`, 'aov'],
      meaning: `Sales divided by ${noun}s`,
      sql: `SELECT ${count(table) === 'count(*)' ? `avg(${amount})` : `sum(${amount}) / ${count(table)}`} ${from}`,
    },
  ];
}
