import type { Column, Dialect, Join, Table } from '../../../shared/catalog.ts';
import type { Cell } from '../../../shared/cells.ts';
import { quoteName, quotePath, quoteText } from '../../sql/quote.ts';
import { nameWords, singular, squash } from '../../sql/words.ts';

/** Real data has a few orphans. */
const MIN_FOUND = 0.9;
const TRIED_A_COLUMN = 3;
const KEY_WORD = /(?:id|key|code|no|nr|num|number|sku|ref|uuid)$/;
const SELF_REFERENCE = /^(?:parent|manager|supervisor|reportsto)/;

export interface JoinEvidence {
  dialect: Dialect;
  /** Values sampled from a column. */
  keysOf(table: Table, column: Column): (string | number)[];
  /** Undefined where the query failed or took too long. */
  probe(sql: string): Promise<Cell[][] | undefined>;
}

interface Key {
  table: Table;
  column: Column;
  primary: boolean;
}

/** `fit` says how strongly the names suggest it, from 0 to 100. */
type Candidate = Key & { fit: number };

const isSoleKey = (table: Table, column: Column) =>
  table.primaryKey.length === 1 && table.primaryKey[0] === column.name;

/** What one row is called, the fullest form first: `shopcustomer` and `customer` for `shop_customers`. */
function rowNames(table: Table): string[] {
  const words = nameWords(table.path.at(-1) ?? '');
  const last = words.pop() ?? '';
  const one = [...words, singular(last)];
  return [...one.map((_, start) => one.slice(start).join('')), words.join('') + last];
}

function keysIn(table: Table): Key[] {
  if (table.kind === 'view') return [];
  return table.columns.flatMap((column) => {
    const primary = isSoleKey(table, column);
    const { unique, nulls } = column.profile ?? {};
    const named = KEY_WORD.test(squash(column.name)) || (column.type === 'text' && /name$/i.test(column.name));
    return primary || (unique && nulls === 0 && named) ? [{ table, column, primary }] : [];
  });
}

/** The names that a column which refers to this key might have, with how well each fits. */
function referringNames({ table, column, primary }: Key): [string, number][] {
  const own = squash(column.name);
  const rows = rowNames(table);
  const isId = own === 'id' || rows.some((row) => own === `${row}id`);
  const names = rows.flatMap((row, index): [string, number][] => {
    const penalty = index === 0 || index === rows.length - 1 ? 0 : 15;
    const forms: [string, number][] = [
      [own.startsWith(row) ? own : row + own, 90],
      [row, 50],
    ];
    if (primary || isId) forms.push([`${row}id`, 80], [`id${row}`, 70], [`${row}key`, 60], [`${row}no`, 60]);
    return forms.map(([name, fit]) => [name, fit - penalty]);
  });
  const generic = own.replace(KEY_WORD, '') === '' && own !== 'sku';
  if (!generic && KEY_WORD.test(own)) names.push([own, primary ? 60 : 40]);
  // Where every column carries its table's prefix, `c_cust_id` is referred to as `o_cust_id`.
  const words = nameWords(column.name);
  if (primary && words.length > 2 && KEY_WORD.test(own)) names.push([words.slice(-2).join(''), 65]);
  return names.map(([name, fit]) => [name, fit + (primary ? 5 : 0)]);
}

function candidatesFor(table: Table, column: Column, byName: Map<string, Candidate[]>): Candidate[] {
  const words = nameWords(column.name);
  const ownKey = isSoleKey(table, column) || (column.profile?.unique === true && table.columns[0] === column);
  if (ownKey && rowNames(table).some((row) => words.join('').replace(KEY_WORD, '') === row)) return [];
  const neighbours = (other: Table) =>
    Number(other.path.at(-2) === table.path.at(-2)) * 2 +
    Number(nameWords(other.name)[0] === nameWords(table.name)[0]) * 2;

  const found = words.flatMap((_, start) =>
    (byName.get(words.slice(start).join('')) ?? [])
      .filter((key) => (key.table === table ? start > 0 && key.column !== column : true))
      .map((key) => ({ ...key, fit: key.fit - (start > 0 ? 20 : 0) + neighbours(key.table) }))
      // Small whole numbers are found in almost any key, so their names have to say more.
      .filter((key) => key.fit >= (ownKey ? 70 : column.type === 'text' ? 30 : 50)),
  );
  const self = table.columns.find((other) => other !== column && isSoleKey(table, other));
  if (self && SELF_REFERENCE.test(words.join(''))) found.push({ table, column: self, primary: true, fit: 45 });
  const best = new Map(found.toSorted((a, b) => a.fit - b.fit).map((key) => [key.column, key]));
  return [...best.values()].sort((a, b) => b.fit - a.fit).slice(0, TRIED_A_COLUMN);
}

/** The share of the values that the key holds. */
async function shareFound(
  values: (string | number)[],
  key: Key,
  { dialect, probe }: JoinEvidence,
): Promise<number | undefined> {
  const asText = key.column.type === 'text';
  const list = values.map((value) => (asText || typeof value === 'string' ? quoteText(String(value), dialect) : value));
  const name = quoteName(key.column.name, dialect);
  const rows = await probe(
    `SELECT count(DISTINCT ${name}) FROM ${quotePath(key.table.path, dialect)} WHERE ${name} IN (${list.join(', ')})`,
  );
  return rows && Number(rows[0]?.[0]) / values.length;
}

/** The declared joins, and those that the names suggest and the data bears out. */
export async function inferJoins(tables: Table[], declared: Join[], evidence: JoinEvidence): Promise<Join[]> {
  const byName = new Map<string, Candidate[]>();
  for (const key of tables.flatMap(keysIn)) {
    for (const [name, fit] of referringNames(key)) {
      const known = byName.get(name) ?? [];
      byName.set(name, known);
      known.push({ ...key, fit });
    }
  }
  const tablesByName = new Map(tables.map((table) => [table.name, table]));
  const declaredFrom = Map.groupBy(declared, (join) => join.from.table);
  const joins = new Set(declared);

  /** SQLite does not enforce its keys, so one may name the wrong column. */
  async function isRefuted({ to }: Join, values: (string | number)[]): Promise<boolean> {
    const table = tablesByName.get(to.table);
    const column = table?.columns.find(({ name }) => name === to.columns[0]);
    if (evidence.dialect !== 'sqlite' || to.columns.length > 1 || values.length === 0 || !table || !column)
      return false;
    return (await shareFound(values, { table, column, primary: true }, evidence)) === 0;
  }

  for (const table of tables.filter(({ kind }) => kind === 'table')) {
    for (const column of table.columns) {
      if (column.sensitive || !['integer', 'decimal', 'text'].includes(column.type)) continue;
      const candidates = candidatesFor(table, column, byName);
      if (candidates.length === 0) continue;
      const values = evidence.keysOf(table, column);
      const known = declaredFrom.get(table.name)?.find((join) => join.from.columns.includes(column.name));
      if (known && !(await isRefuted(known, values))) continue;
      for (const key of candidates) {
        const comparable = evidence.dialect === 'sqlite' || (key.column.type === 'text') === (column.type === 'text');
        const reversed = declaredFrom
          .get(key.table.name)
          ?.some(({ to }) => to.table === table.name && to.columns[0] === column.name);
        if (!comparable || reversed) continue;
        const holds =
          values.length > 0
            ? ((await shareFound(values, key, evidence)) ?? 0) >= (key.fit >= 90 ? 0.5 : MIN_FOUND)
            : key.primary && key.fit >= 85;
        if (!holds) continue;
        if (known) joins.delete(known);
        joins.add({
          from: { table: table.name, columns: [column.name] },
          to: { table: key.table.name, columns: [key.column.name] },
          inferred: true,
        });
        break;
      }
    }
  }
  return [...joins];
}
