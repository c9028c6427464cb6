import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { Join, type Catalog, type ColumnProfile } from '../../shared/catalog.ts';
import { DateOrder, DecimalMark, Receipt } from '../../shared/files.ts';
import { Definition } from '../../shared/knowledge.ts';

const StoredColumn = z.object({
  name: z.string(),
  /** DuckDB's name for it. */
  type: z.string(),
  /** With no values, its type is not yet known. */
  empty: z.boolean(),
  currency: z.string().optional(),
  percent: z.boolean().optional(),
  comment: z.string().optional(),
  /** The column whose misfitting cells this one keeps as written. */
  misfitsOf: z.string().optional(),
  /** It says which sheet or file a row came from. */
  tellsOrigin: z.boolean().optional(),
});
export type StoredColumn = z.infer<typeof StoredColumn>;

/** A table as its files had it, to which later files are added. */
const StoredTable = z.object({
  name: z.string(),
  /** Whether the user gave the name, which then stands in place of "orders" and the like. */
  named: z.boolean(),
  /** The table of the source that has a row for each of its rows. */
  shownAs: z.string().nullable(),
  /** The columns that stand on every line of a parent, and are kept in the parents' table alone. */
  fromParent: z.object({ table: z.string(), key: z.string(), columns: z.array(z.string()) }).optional(),
  /** Whether the flat file has the rest of its columns, row for row. */
  hasRest: z.boolean(),
  columns: z.array(StoredColumn),
  key: z.array(z.string()).optional(),
  unpivot: z.boolean().optional(),
  split: z.boolean().optional(),
  dateOrder: DateOrder.optional(),
  decimalMark: DecimalMark.optional(),
});
export type StoredTable = z.infer<typeof StoredTable>;

/** What is known about one version of an imported source. It lies beside the version's DuckDB file. */
export const Manifest = z.object({
  /** The file name of the version that undo returns to. */
  previous: z.string().nullable(),
  /** For a source that mirrors one file: which, and how it stood. */
  mirrors: z.object({ path: z.string(), stamp: z.string() }).optional(),
  /** `chosen` where the user named it. */
  zone: z.object({ name: z.string(), chosen: z.boolean() }),
  stored: z.array(StoredTable),
  primaryKeys: z.record(z.string(), z.array(z.string())),
  /** By `table` or `table.column`. */
  comments: z.record(z.string(), z.string()),
  joins: z.array(Join),
  definitions: z.array(Definition),
  receipt: Receipt,
});
export type Manifest = z.infer<typeof Manifest>;

export const manifestPath = (version: string): string => `${version}.json`;

export const flatPath = (version: string): string => `${version}.flat`;

export const readManifest = (version: string): Manifest =>
  Manifest.parse(JSON.parse(readFileSync(manifestPath(version), 'utf8')));

/** The check for mixed currencies can neither wait for a profile nor trust a sample. */
function currencyProfile(currencies: string[], sampled?: ColumnProfile): ColumnProfile {
  const ends = { min: currencies[0] ?? null, max: currencies.at(-1) ?? null };
  return { nulls: 0, unique: false, samples: currencies, ...ends, ...sampled, distinct: currencies.length };
}

/** Adds what the import learnt, which DuckDB's own catalog does not hold, to the catalog of the file `version`. */
export function applyImported(catalog: Catalog, version: string): Catalog {
  const { receipt, primaryKeys, comments, joins, definitions } = readManifest(version);
  const comment = new Map(Object.entries(comments));
  const tables = catalog.tables.map((table) => {
    const known = receipt.tables.find(({ name }) => name === table.name);
    if (!known) return table;
    const columns = table.columns.map((column) => {
      const misfits = known.misfits.find((one) => one.column === column.name);
      const { role, currencies } = known.columns.find(({ name }) => name === column.name) ?? {};
      return {
        ...column,
        role,
        profile: currencies ? currencyProfile(currencies, column.profile) : column.profile,
        comment: comment.get(`${table.name}.${column.name}`),
        misfits: misfits && { count: misfits.count, examples: misfits.examples },
      };
    });
    return {
      ...table,
      columns,
      rows: known.rows,
      primaryKey: primaryKeys[table.name] ?? [],
      comment: comment.get(table.name),
    };
  });
  return { ...catalog, tables, joins, definitions };
}
