import { writeFile } from 'node:fs/promises';
import { basename, parse } from 'node:path';
import { ShoptalkError } from '../../../shared/errors.ts';
import type { FoundTable, ImportChoices, ImportPreview, SetAside } from '../../../shared/files.ts';
import { cellTypeOf } from '../columns/column.ts';
import type { Zone } from '../columns/date-column.ts';
import type { SheetTable } from '../layout/sheet-tables.ts';
import { stackTables, type Stack } from '../layout/stacks.ts';
import { Manifest, manifestPath, readManifest } from '../manifest.ts';
import { recognise } from '../meaning/known-exports.ts';
import { headerKey } from '../meaning/names.ts';
import { keyText } from '../meaning/parents.ts';
import { Report } from '../report.ts';
import { freeName } from '../unique-names.ts';
import { id, type Workbench } from '../workbench.ts';
import { readIncoming, type Incoming } from './incoming.ts';
import { addRows, findTarget, openLibrary, tableName, type Entry } from './library.ts';
import { periodColumns } from './shapes.ts';
import { shapeEntries, writeVersion } from './write-version.ts';

const SAMPLE_ROWS = 6;
const UNNAMED_SHEET = /^(sheet|tabelle|feuille?|hoja|blad|foglio|planilha|table|data|export|result|worksheet)\s*\d*$/i;

/** A file whose tables have been found. It is read once, however often the choices change. */
export interface StagedFile {
  name: string;
  encoding?: string;
  tables: SheetTable[];
  setAside: SetAside[];
}

export interface BuildRequest {
  source: string;
  choices: ImportChoices;
  /** The file to write, and the current version, if there is one. */
  version: string;
  base: string | null;
  mirrors?: Manifest['mirrors'];
}

function suggestedName(file: StagedFile, { parts, names }: Stack, stackCount: number): string {
  const [{ caption, grid }] = parts as [SheetTable];
  const sheet = grid.sheet && !UNNAMED_SHEET.test(grid.sheet) && /\p{L}/u.test(grid.sheet) ? grid.sheet : undefined;
  const own = parts.length > 1 ? undefined : stackCount > 1 ? (caption ?? sheet) : sheet;
  return tableName(recognise(names.map((name) => ({ name })))?.table ?? own ?? parse(file.name).name);
}

function zoneOf(chosen: string | undefined, earlier: Zone | undefined): Zone {
  try {
    return {
      name: new Intl.DateTimeFormat('en', { timeZone: chosen ?? earlier?.name }).resolvedOptions().timeZone,
      chosen: chosen !== undefined || Boolean(earlier?.chosen),
    };
  } catch {
    throw new ShoptalkError(
      'bad-call',
      `"${chosen}" is not a time zone. Name one such as Europe/London or America/Chicago.`,
    );
  }
}

async function sampleOf(
  bench: Workbench,
  { relation, columns, fileColumns }: Incoming,
): Promise<Pick<FoundTable, 'columns' | 'sample'>> {
  return {
    columns: columns.map(({ name, type }) => ({ name, type: cellTypeOf(type), fromFile: fileColumns.includes(name) })),
    sample: await bench.rows(
      `SELECT ${columns.map(({ name }) => `left(${id(name)}::VARCHAR, 80)`)} FROM ${relation} LIMIT ${SAMPLE_ROWS}`,
    ),
  };
}

/** Carries out a whole import into a new version, which nothing reads until it is committed. */
export async function buildImport(
  bench: Workbench,
  files: StagedFile[],
  { source, choices, version, base, mirrors }: BuildRequest,
  onStep: (step: string, fraction: number) => Promise<void>,
): Promise<ImportPreview> {
  const report = new Report();
  const earlier = base ? readManifest(base) : undefined;
  const context = { bench, report, choices, zone: zoneOf(choices.timeZone, earlier?.zone) };
  const entries: Entry[] = base && earlier && !choices.replace ? await openLibrary(bench, base, earlier) : [];
  const stacking = choices.stack ?? true;
  const arrivals: { entry: Entry; found: Omit<FoundTable, 'unpivoted' | 'split' | 'parentKey'> }[] = [];
  const skipped: ImportPreview['skipped'] = [];

  for (const [fileAt, file] of files.entries()) {
    await onStep(`Working out the columns of ${file.name}`, fileAt / files.length / 2);
    report.setAside.push(...file.setAside);
    if (file.encoding && !file.encoding.startsWith('UTF'))
      report.note(`${file.name} was read as ${file.encoding} text.`);
    const stacks = await stackTables(bench, file.tables, stacking, report);
    const filled = new Set<Entry>();
    for (const [stackAt, stack] of stacks.entries()) {
      const tableId = `${fileAt}.${stackAt}`;
      const own = { ...choices.everyTable, ...choices.tables?.[tableId] };
      const origin =
        stack.parts.length > 1 ? `${file.name}, ${stack.parts.length} tables stacked` : (stack.parts[0]?.origin ?? '');
      if (own.skip) {
        skipped.push({ id: tableId, origin });
        report.setAside.push({
          origin,
          rows: stack.parts.reduce((sum, { rowCount }) => sum + rowCount, 0),
          reason: 'Left out by choice',
        });
        continue;
      }
      const name = own.name ? tableName(own.name) : suggestedName(file, stack, stacks.length);
      const open = entries.filter((entry) => !filled.has(entry) && ((stacking && !own.name) || entry.name === name));
      const target = findTarget(open, stack.names, name);
      const incoming = await readIncoming(context, stack, tableId, own, target);
      const { relation, columns, conventions, rowCount } = incoming;
      const entry = target ?? {
        name: freeName(
          name,
          entries.map((one) => one.name),
          '_',
        ),
        named: Boolean(own.name),
        shownAs: null,
        hasRest: false,
        relation,
        columns,
        file: file.name,
        isNew: true,
      };
      const key = target && (await addRows(context, target, incoming, { file: file.name, tableId, own }));
      if (!target) entries.push(entry);
      filled.add(
        Object.assign(entry, conventions, {
          unpivot: own.unpivot ?? target?.unpivot,
          split: own.split ?? target?.split,
        }),
      );

      const recognised = recognise(columns);
      if (recognised) report.note(`${origin} is recognised as ${recognised.name}.`);
      const moved = columns.filter(({ comment }) => comment?.startsWith('Local time')).map((column) => column.name);
      if (moved.length > 0)
        report.note(`Times in ${moved.join(', ')} were moved into the shop's time zone, ${context.zone.name}.`);
      const periods = periodColumns(incoming).map((column) => column.name);
      const addsTo = key ? { table: entry.name, key } : null;
      arrivals.push({
        entry,
        found: {
          id: tableId,
          name: entry.name,
          origin,
          rows: rowCount,
          addsTo,
          periods,
          ...(await sampleOf(bench, incoming)),
        },
      });
    }
  }
  const present = new Set(arrivals.flatMap(({ found }) => found.columns.map(({ name }) => headerKey(name))));
  const unknown = Object.keys(choices.everyTable?.types ?? {}).find((name) => !present.has(headerKey(name)));
  if (unknown) throw new ShoptalkError('bad-call', `No table has a column named "${unknown}".`);

  await onStep('Finding orders and their lines', 0.5);
  const shapes = await shapeEntries(bench, entries, report);
  for (const { entry, found } of arrivals) {
    const parent = shapes.get(entry)?.parent;
    if (!parent?.unsure || entry.split !== undefined) continue;
    report.questions.push({
      about: 'split',
      tableId: found.id,
      columns: [parent.unsure],
      message: `In ${found.origin}, rows with the same ${keyText(parent)} repeat one amount in the column "${parent.unsure}". It could be the total of those rows, to count once, or each row's own.`,
    });
  }
  await onStep('Writing the tables', 0.6);
  const { tables, figures, currency, ...known } = await writeVersion(bench, version, shapes, report);

  const rowsKept = arrivals.reduce((sum, { found }) => sum + found.rows, 0);
  const { setAside, changes, notes, questions } = report;
  const rowsRead = setAside.reduce((sum, { rows }) => sum + rows, rowsKept);
  const receipt = {
    source,
    files: files.map(({ name }) => name),
    rowsRead,
    rowsKept,
    setAside,
    changes,
    tables,
    figures,
    currency,
    notes,
  };
  const manifest = Manifest.parse({
    ...known,
    previous: base && basename(base),
    mirrors,
    zone: context.zone,
    receipt,
  });
  await writeFile(manifestPath(version), JSON.stringify(manifest), { flush: true });

  const found = arrivals.map(({ entry, found: table }) => {
    const { form, parent } = shapes.get(entry) ?? {};
    return {
      ...table,
      unpivoted: form === 'unpivoted',
      split: form === 'split',
      parentKey: parent ? keyText(parent) : null,
    };
  });
  const stacked = entries.some(({ file, columns }) => file && columns.some(({ tellsOrigin }) => tellsOrigin));
  return { existing: base !== null, stacked, found, skipped, questions, receipt };
}
