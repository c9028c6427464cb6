import { InvalidArgumentError, Option, type Command } from 'commander';
import { ShoptalkError } from '../../../shared/errors.ts';
import {
  ColumnKind,
  DateOrder,
  DecimalMark,
  type ImportChoices,
  type Receipt,
  type ReceiptTable,
  type TableChoices,
} from '../../../shared/files.ts';
import {
  changedCellText,
  changeText,
  countOf,
  figureText,
  misfitText,
  setAsideText,
} from '../../../shared/receipt-words.ts';
import { withApp } from '../with-app.ts';

const IMPORT_ID = 'command';

interface ImportOptions
  extends
    Pick<ImportChoices, 'dateOrder' | 'encoding' | 'timeZone' | 'stack' | 'replace'>,
    Pick<TableChoices, 'unpivot' | 'split'> {
  into?: string;
  json?: boolean;
  preview?: boolean;
  undo?: boolean;
  decimal?: DecimalMark;
  table?: string;
  type?: TableChoices['types'];
  key?: string;
  keepBoth?: boolean;
}

function withType(text: string, earlier: TableChoices['types']): TableChoices['types'] {
  const [, column, kind] = /^(.+)=(\w+)$/.exec(text) ?? [];
  const parsed = ColumnKind.safeParse(kind);
  if (!column || !parsed.success) throw new InvalidArgumentError(`Write COLUMN=${ColumnKind.options.join('|')}.`);
  return { ...earlier, [column]: parsed.data };
}

function choicesOf(options: ImportOptions): ImportChoices {
  const { dateOrder, decimal, encoding, timeZone, stack, replace, table, type, unpivot, split, key, keepBoth } =
    options;
  const everyTable = {
    name: table,
    types: type,
    unpivot,
    split,
    key: keepBoth ? [] : key?.split(',').map((name) => name.trim()),
  };
  return { dateOrder, decimalMark: decimal, encoding, timeZone, stack, replace, everyTable };
}

function tableLines({ name, rows, columns, dates, totals, misfits }: ReceiptTable): string[] {
  const details = [
    ...dates.map(({ column, min, max }) => `${column}: ${min} to ${max}`),
    ...totals.map(({ column, sum, currency }) => `Sum of ${column}: ${figureText(sum, currency)}`),
    ...misfits.map(misfitText),
  ];
  return [
    `${name}: ${countOf(rows, 'row')}, ${countOf(columns.length, 'column')}`,
    ...details.map((line) => `  ${line}`),
  ];
}

function receiptText({ source, rowsRead, rowsKept, setAside, changes, tables, figures, notes }: Receipt): string {
  const paragraphs = [
    [
      `${source}: ${countOf(rowsRead, 'row')} read, ${rowsKept.toLocaleString('en')} kept.`,
      ...setAside.map((rows) => `  ${setAsideText(rows)}`),
    ],
    changes.flatMap((change) => [changeText(change), ...change.examples.map((cell) => `  ${changedCellText(cell)}`)]),
    ...tables.map(tableLines),
    figures.map(({ term, meaning, value }) => `${term}: ${figureText(value)} (${meaning})`),
    notes.map(({ message, level }) => (level === 'doubt' ? `Check: ${message}` : message)),
  ];
  const lines = paragraphs.filter(({ length }) => length > 0).flatMap((paragraph) => [...paragraph, '']);
  // Cells are the file's own text, and must not drive the terminal.
  return lines
    .map((line) => line.replace(/\p{Cc}+/gu, ' '))
    .join('\n')
    .trimEnd();
}

function undoImport({ into, json }: ImportOptions): Promise<void> {
  return withApp(async (app) => {
    const known = into === undefined ? undefined : app.parts.sources.findImport(into)?.info;
    if (!known) throw new ShoptalkError('bad-call', 'With --undo, give --into the name of an imported source.');
    const source = await app.call('files:undo', { sourceId: known.id });
    const text = source
      ? `${known.name} is as it was before its last import.`
      : `${known.name} had one import, and is removed.`;
    console.log(json ? JSON.stringify({ source: known.name, removed: source === null }) : text);
  });
}

function importFiles(paths: string[], options: ImportOptions): Promise<void> {
  if (options.undo && paths.length === 0) return undoImport(options);
  if (options.undo || paths.length === 0)
    throw new ShoptalkError('bad-call', 'Name the files to import, or give --undo alone.');
  return withApp(async (app) => {
    if (process.stderr.isTTY)
      app.subscribe(({ name, payload }) => name === 'files:progress' && console.error(`${payload.step}…`));
    const preview = await app.call('files:preview', {
      importId: IMPORT_ID,
      paths,
      into: options.into,
      choices: choicesOf(options),
    });
    if (!options.preview) await app.call('files:commit', { importId: IMPORT_ID });
    if (options.json) return console.log(JSON.stringify(options.preview ? preview : preview.receipt));
    const advice = [
      ...preview.found
        .filter(({ periods, unpivoted }) => periods.length > 0 && !unpivoted)
        .map(({ name }) => `${name} has months or years as columns; --unpivot turns them into rows.`),
      ...preview.questions.map(({ message }) => message),
      ...(options.preview ? ['This is a preview. Nothing was imported.'] : []),
    ];
    console.log([receiptText(preview.receipt), ...advice].join('\n'));
  });
}

export function addImportCommands(program: Command): void {
  program
    .command('import')
    .description('make a source of CSV, TSV, XLSX, JSON Lines or Parquet files, or add to one')
    .argument('[files...]')
    .option('--into <name>', 'the source to make or add to (default: a new one, named after the first file)')
    .option('--json', 'print the receipt as JSON')
    .option('--preview', 'print the receipt, and import nothing')
    .option('--undo', "take back the source's last import")
    .addOption(new Option('--date-order <order>', 'how to read 03/04/2026').choices(DateOrder.options))
    .addOption(
      new Option('--decimal <mark>', 'the decimal mark, for numbers such as 1,234').choices(DecimalMark.options),
    )
    .option('--encoding <name>', 'the encoding of text files, such as windows-1252')
    .option('--time-zone <zone>', "the shop's time zone, such as Europe/London (default: this computer's)")
    .option('--type <column=type>', `read a column as ${ColumnKind.options.join(', ')}; can be repeated`, withType)
    .option('--table <name>', 'the name of the table')
    .option('--key <columns>', 'new rows replace old ones with the same values in these columns; * is the whole row')
    .addOption(new Option('--keep-both', 'add every row, even where it matches an old one').conflicts('key'))
    .option('--replace', 'start the source again from these files')
    .option('--unpivot', 'turn columns that are months or years into rows')
    .option('--split', 'make separate tables of orders and their lines')
    .option('--no-split', 'keep orders and their lines in one table')
    .option('--no-stack', 'keep sheets and files with the same columns apart')
    .action(importFiles);
}
