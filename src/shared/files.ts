import { z } from 'zod';
import type { Call } from './call.ts';
import { ColumnRole } from './catalog.ts';
import { Cell, CellType, ResultColumn } from './cells.ts';
import { sourceCalls, SourceInfo } from './sources.ts';

/** `xls` and its kin are listed so that they get the message that says how to save them. */
const SPREADSHEET_EXTENSIONS = 'csv tsv tab txt xlsx xlsm xls xlsb ods json jsonl ndjson parquet'.split(' ');

export const isSpreadsheet = (path: string): boolean =>
  !path.includes('://') && SPREADSHEET_EXTENSIONS.includes(/\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? '');

export const DateOrder = z.enum(['day-first', 'month-first']);
export type DateOrder = z.infer<typeof DateOrder>;

export const DecimalMark = z.enum(['point', 'comma']);
export type DecimalMark = z.infer<typeof DecimalMark>;

export const ColumnKind = z.enum(['text', 'number', 'date', 'boolean']);
export type ColumnKind = z.infer<typeof ColumnKind>;

export const TableChoices = z.object({
  name: z.string().trim().max(100).optional(),
  skip: z.boolean().optional(),
  types: z.record(z.string(), ColumnKind).optional(),
  /** Turn columns that are months or years into rows. */
  unpivot: z.boolean().optional(),
  /** Present orders and their lines as two tables. */
  split: z.boolean().optional(),
  /** The columns by which a new row replaces old ones. With none, every row is added. */
  key: z.array(z.string()).optional(),
});
export type TableChoices = z.infer<typeof TableChoices>;

/** What the user has settled. Whatever is left out is taken from the files. */
export const ImportChoices = z.object({
  dateOrder: DateOrder.optional(),
  decimalMark: DecimalMark.optional(),
  encoding: z.string().optional(),
  timeZone: z.string().optional(),
  /** Make one table of sheets and files that have the same columns. */
  stack: z.boolean().optional(),
  /** Start the source again from these files alone. */
  replace: z.boolean().optional(),
  everyTable: TableChoices.optional(),
  /** By `FoundTable.id`. */
  tables: z.record(z.string(), TableChoices).optional(),
});
export type ImportChoices = z.infer<typeof ImportChoices>;

/** Something that the files cannot settle. Nothing is imported until it is answered. */
export const ImportQuestion = z.object({
  about: z.enum(['dateOrder', 'decimalMark', 'key', 'split']),
  tableId: z.string(),
  /** For `key`, the columns proposed. */
  columns: z.array(z.string()),
  message: z.string(),
});
export type ImportQuestion = z.infer<typeof ImportQuestion>;

/** A table as it was found in a file, before it is added to another or reshaped. */
export const FoundTable = z.object({
  id: z.string(),
  name: z.string(),
  origin: z.string(),
  rows: z.number(),
  /** Those not `fromFile` were added, such as the sheet's name. */
  columns: z.array(ResultColumn.extend({ fromFile: z.boolean() })),
  sample: z.array(z.array(Cell)),
  /** The table of the source that these rows join, and the key in use. */
  addsTo: z.object({ table: z.string(), key: z.array(z.string()) }).nullable(),
  /** Columns that are months or years. */
  periods: z.array(z.string()),
  unpivoted: z.boolean(),
  /** What groups lines into orders or the like, in words. */
  parentKey: z.string().nullable(),
  split: z.boolean(),
});
export type FoundTable = z.infer<typeof FoundTable>;

export const ReceiptTable = z.object({
  name: z.string(),
  rows: z.number(),
  columns: z.array(
    z.object({
      name: z.string(),
      type: CellType,
      role: ColumnRole.optional(),
      /** Those that a currency column holds. */
      currencies: z.array(z.string()).optional(),
    }),
  ),
  dates: z.array(z.object({ column: z.string(), min: z.string(), max: z.string() })),
  /** Of amounts and quantities, one for each currency. */
  totals: z.array(z.object({ column: z.string(), sum: Cell, currency: z.string().nullable() })),
  /** Cells that did not fit their column. Each is kept as written in the column `keptIn`. */
  misfits: z.array(
    z.object({ column: z.string(), count: z.number(), examples: z.array(z.string()), keptIn: z.string() }),
  ),
});
export type ReceiptTable = z.infer<typeof ReceiptTable>;

export const SetAside = z.object({ origin: z.string(), rows: z.number(), reason: z.string() });
export type SetAside = z.infer<typeof SetAside>;

/** What became of rows that were added to an existing table. */
export const TableChange = z.object({
  table: z.string(),
  key: z.array(z.string()),
  added: z.number(),
  /** New rows that stand in place of old ones, and how many old ones went. */
  changed: z.number(),
  removed: z.number(),
  unchanged: z.number(),
  newColumns: z.array(z.string()),
  examples: z.array(z.object({ key: z.string(), column: z.string(), from: Cell, to: Cell })),
});
export type TableChange = z.infer<typeof TableChange>;

/** What the owner can check against their dashboard. Row counts are of this import; `tables` is the whole source. */
export const Receipt = z.object({
  source: z.string(),
  files: z.array(z.string()),
  rowsRead: z.number(),
  rowsKept: z.number(),
  setAside: z.array(SetAside),
  changes: z.array(TableChange),
  tables: z.array(ReceiptTable),
  /** Sales, orders and the like, where they are defined. */
  figures: z.array(z.object({ term: z.string(), meaning: z.string(), value: Cell })),
  currency: z.string().nullable(),
  notes: z.array(z.object({ message: z.string(), level: z.enum(['info', 'doubt']) })),
});
export type Receipt = z.infer<typeof Receipt>;

/** The whole import, carried out but not yet put in place. */
export const ImportPreview = z.object({
  /** Whether a source of this name is being changed. */
  existing: z.boolean(),
  /** Whether any of these sheets or files were made into one table. */
  stacked: z.boolean(),
  found: z.array(FoundTable),
  skipped: z.array(z.object({ id: z.string(), origin: z.string() })),
  questions: z.array(ImportQuestion),
  receipt: Receipt,
});
export type ImportPreview = z.infer<typeof ImportPreview>;

export const ExportFormat = z.enum(['csv', 'xlsx', 'json']);
export type ExportFormat = z.infer<typeof ExportFormat>;

/** The caller chooses `importId`, and keeps it from the first preview to the commit or the cancel. */
const forImport = z.object({ importId: z.string() });
const forSource = z.object({ sourceId: z.string() });

export const fileCalls = {
  /** Without `into`, the source is new and named after the first file. */
  'files:preview': {
    input: forImport.extend({
      paths: z.array(z.string()).min(1).max(200),
      into: z.string().trim().min(1, 'Give the source a name.').max(100).optional(),
      choices: ImportChoices.default({}),
    }),
    output: ImportPreview,
  },
  /** Puts the last preview in place. */
  'files:commit': { input: forImport, output: z.object({ source: SourceInfo, receipt: Receipt }) },
  'files:cancel': { input: forImport, output: z.void() },
  /** Takes back the source's last import. Null where that was its first, and the source is gone. */
  'files:undo': { input: forSource, output: SourceInfo.nullable() },
  /** Of the source's last import. */
  'files:receipt': { input: forSource, output: z.object({ receipt: Receipt, isFirst: z.boolean() }) },
  /** A source that mirrors one file, imported again only when the file has changed. */
  'files:open': { input: z.object({ path: z.string() }), output: SourceInfo },
  /** Every row of a result as the grid sorts and filters it, or the rows given. `answers:stop` ends it by its `requestId`. */
  'files:export': {
    input: z
      .object({ format: ExportFormat, path: z.string(), requestId: z.string().optional() })
      .and(
        z.union([
          sourceCalls['results:page'].input.pick({ resultId: true, sort: true, filters: true }),
          z.object({ columns: z.array(ResultColumn), rows: z.array(z.array(Cell)) }),
        ]),
      ),
    output: z.object({ rows: z.number() }),
  },
  'files:save-png': { input: z.object({ path: z.string(), base64: z.base64() }), output: z.void() },
} satisfies Record<string, Call>;

export const fileEvents = {
  /** `fraction` is of the whole import. */
  'files:progress': forImport.extend({ step: z.string(), fraction: z.number() }),
};
