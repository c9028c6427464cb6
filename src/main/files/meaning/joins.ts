import type { Join } from '../../../shared/catalog.ts';
import { singular } from '../../sql/words.ts';
import type { Shown, ShownColumn } from '../build/shapes.ts';
import { id, type Workbench } from '../workbench.ts';
import { headerKey } from './names.ts';

/** The share of a column's values that must be found in the other table. */
const MOSTLY_FOUND = 0.5;
const MAX_KEY_COLUMNS = 3;

type Pair = [from: ShownColumn, to: ShownColumn];

const canBeKey = ({ type, role, empty, misfitsOf, tellsOrigin }: ShownColumn) =>
  !empty &&
  !misfitsOf &&
  !tellsOrigin &&
  (!role || role === 'identifier') &&
  ['VARCHAR', 'BIGINT', 'DATE'].includes(type);

/** Columns of the same name, or `customer_id` and the `id` of `customers`. Two bare `id`s are each their table's own. */
function pairsOf(from: Shown, to: Shown): Pair[] {
  const noun = headerKey(singular(to.name));
  const refers = (one: string, other: string) =>
    one === other
      ? !/^(id|no|number|name|notes?|description|status|type)$/.test(one)
      : one === noun + other || (one === noun && /^(id|name|code)$/.test(other));
  return from.columns.filter(canBeKey).flatMap((column) => {
    const match = to.columns.find(
      (other) => canBeKey(other) && other.type === column.type && refers(headerKey(column.name), headerKey(other.name)),
    );
    return match ? [[column, match] as Pair] : [];
  });
}

function combinations<Item>(items: Item[], size: number): Item[][] {
  return size === 0
    ? [[]]
    : items.flatMap((item, at) => combinations(items.slice(at + 1), size - 1).map((rest) => [item, ...rest]));
}

/** Tests keys against the rows of tables in the attached database `next`. */
export class KeyFinder {
  readonly #bench: Workbench;
  readonly #unique = new Map<string, boolean>();

  constructor(bench: Workbench) {
    this.#bench = bench;
  }

  async isUnique(table: Shown, columns: string[]): Promise<boolean> {
    const names = columns.map(id);
    const from = `next.main.${id(table.name)}`;
    const repeats = async (rows: string) =>
      (await this.#bench.count(
        `(SELECT 1 FROM ${rows} GROUP BY ${names} HAVING count(*) > 1 OR ${names.map((name) => `${name} IS NULL`).join(' OR ')})`,
      )) > 0;
    const ascends = async () =>
      (await this.#bench.count(
        `(SELECT ${names[0]} AS key, lag(${names[0]}) OVER () AS before FROM ${from}) WHERE key IS NULL OR key <= before`,
      )) === 0;
    const key = `${from} ${names}`;
    // The first rows, or the order of the rows, usually settle it without grouping them all.
    if (!this.#unique.has(key))
      this.#unique.set(
        key,
        !(await repeats(`(FROM ${from} LIMIT 10000)`)) && ((await ascends()) || !(await repeats(from))),
      );
    return this.#unique.get(key) ?? false;
  }

  /** In a short table any column may be unique by chance, so only the first that names an ID is tried. */
  async primaryKey(table: Shown): Promise<string[]> {
    const first = table.columns.find(({ role }) => role === 'identifier')?.name;
    const key = table.primaryKey ?? (first && table.columns[0]?.name === first ? [first] : []);
    return key.length > 0 && (await this.isUnique(table, key)) ? key : [];
  }

  async #isFound(from: Shown, to: Shown, pairs: Pair[]): Promise<boolean> {
    const values = (table: Shown, side: 0 | 1) =>
      `SELECT DISTINCT ${pairs.map((pair) => id(pair[side].name))} FROM next.main.${id(table.name)} WHERE ${id(pairs[0]?.[side].name ?? '')} IS NOT NULL`;
    const [found = 0, referring = 0, referred = 0] = await this.#bench.numbers(
      `WITH a AS (${values(from, 0)}), b AS (${values(to, 1)}) SELECT (SELECT count(*) FROM (FROM a INTERSECT FROM b)), (SELECT count(*) FROM a), (SELECT count(*) FROM b)`,
    );
    return found > 0 && found >= Math.min(referring, referred) * MOSTLY_FOUND;
  }

  /** The smallest set of matching columns that is unique in `to`, IDs before names and dates. */
  async join(from: Shown, to: Shown): Promise<Join | undefined> {
    const all = pairsOf(from, to).sort(
      (a, b) => Number(b[1].role === 'identifier') - Number(a[1].role === 'identifier'),
    );
    const pairs = all.slice(0, 5);
    for (let size = 1; size <= MAX_KEY_COLUMNS; size++) {
      for (const key of combinations(pairs, size)) {
        // A date that happens to be unique is not the key where the tables share more.
        if (size === 1 && pairs.length > 1 && key[0]?.[1].type === 'DATE') continue;
        const [fromColumns, toColumns] = [key.map(([one]) => one.name), key.map(([, other]) => other.name)];
        if (!(await this.isUnique(to, toColumns)) || !(await this.#isFound(from, to, key))) continue;
        return {
          from: { table: from.name, columns: fromColumns },
          to: { table: to.name, columns: toColumns },
          inferred: true,
        };
      }
    }
    return undefined;
  }

  /** At most one join for each two tables, beside those that are already `known`. The smaller is tried first as the one referred to. */
  async joins(smallestFirst: Shown[], known: Join[]): Promise<Join[]> {
    const joins = [...known];
    for (const [small, large] of combinations(smallestFirst, 2) as [Shown, Shown][]) {
      if (
        known.some(({ from, to }) => [from.table, to.table].every((name) => name === small.name || name === large.name))
      )
        continue;
      const join = (await this.join(large, small)) ?? (await this.join(small, large));
      if (join) joins.push(join);
    }
    return joins;
  }
}
