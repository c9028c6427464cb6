import { existsSync } from 'node:fs';
import type { TableChoices } from '../../../shared/files.ts';
import { countOf } from '../../../shared/receipt-words.ts';
import type { Typed } from '../columns/typed-table.ts';
import { flatPath, type Manifest, type StoredTable } from '../manifest.ts';
import { headerKey, headerWords } from '../meaning/names.ts';
import { findParent } from '../meaning/parents.ts';
import { id, literal, ROW, type Workbench } from '../workbench.ts';
import type { Incoming, IncomingContext } from './incoming.ts';
import { align, keyColumns, merge, proposeKey, withFileName } from './merge.ts';

/** The share of columns that two tables must have in common to be the same table. */
const SAME_TABLE = 0.7;

/** A table of the version that is being built, still flat. */
export interface Entry extends StoredTable, Typed {
  /** The file of this import that last gave it rows. */
  file?: string;
  isNew: boolean;
}

export function tableName(text: string): string {
  const name =
    headerWords(text)
      .replace(/[#%\p{Sc}]/gu, ' ')
      .trim()
      .replace(/ +/g, '_')
      .slice(0, 60) || 'data';
  return /^\d/.test(name)
    ? `data_${name}`
    : /^(order|table|group|select|all|end|case|check|default|pivot|summarize|show|from|to|in|on)$/.test(name)
      ? `${name}_data`
      : name;
}

/** The tables of the version that the import adds to. */
export async function openLibrary(bench: Workbench, version: string, { stored }: Manifest): Promise<Entry[]> {
  await bench.run(`ATTACH ${literal(version)} AS base (READ_ONLY)`);
  if (existsSync(flatPath(version))) await bench.run(`ATTACH ${literal(flatPath(version))} AS base_flat (READ_ONLY)`);
  const entries: Entry[] = [];
  for (const table of stored) {
    const { name, shownAs, columns, fromParent, hasRest } = table;
    const from = [
      shownAs && `base.main.${id(shownAs)} AS shown`,
      hasRest && `base_flat.main.${id(name)} AS rest`,
    ].filter(Boolean);
    const rows = `(SELECT row_number() OVER () AS ${ROW}, * FROM ${from.join(' POSITIONAL JOIN ')})`;
    const parents = fromParent
      ? `JOIN (SELECT ${[fromParent.key, ...fromParent.columns].map(id)} FROM base.main.${id(fromParent.table)}) USING (${id(fromParent.key)}) ORDER BY ${ROW}`
      : '';
    const query = `SELECT ${ROW}, ${columns.map((column) => id(column.name))} FROM ${rows} ${parents}`;
    entries.push({ ...table, isNew: false, relation: await bench.create(parents ? 'TABLE' : 'VIEW', query) });
  }
  return entries;
}

/** The table that has most of these columns; among equals, the one of the same name. */
export function findTarget(entries: Entry[], names: string[], name: string): Entry | undefined {
  const keys = new Set(names.map(headerKey));
  const scored = entries.map((entry) => {
    const own = new Set(
      entry.columns
        .filter(({ tellsOrigin, misfitsOf }) => !tellsOrigin && !misfitsOf)
        .map((column) => headerKey(column.name)),
    );
    const share = own.intersection(keys).size / Math.max(own.size, keys.size);
    // Files that come together are stacked only if they are all but the same.
    const enough = entry.isNew ? own.isSubsetOf(keys) || own.isSupersetOf(keys) : true;
    return {
      entry,
      score:
        enough && share >= (entry.name === name && !entry.isNew ? 0.5 : SAME_TABLE)
          ? share + Number(entry.name === name)
          : 0,
    };
  });
  return scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)[0]?.entry;
}

/** Adds rows to a table, and returns the key that was used. It asks first wherever a key that was never confirmed would drop a row. */
export async function addRows(
  { bench, report }: IncomingContext,
  target: Entry,
  incoming: Incoming,
  { file, tableId, own }: { file: string; tableId: string; own: TableChoices },
): Promise<string[]> {
  const hasFileColumn = target.columns.some(({ name, tellsOrigin }) => tellsOrigin && name.startsWith('File'));
  const old = !hasFileColumn && target.isNew ? await withFileName(bench, target, target.file ?? '') : target;
  const added = hasFileColumn || target.isNew ? await withFileName(bench, incoming, file) : incoming;
  const aligned = await align(bench, old, added);

  const remembered =
    target.key?.length && target.key.every((name) => aligned.shared.includes(name)) ? target.key : undefined;
  const confirmed = own.key ? keyColumns(aligned, target.name, own.key) : remembered;
  const parentKey = async () =>
    ((await findParent(bench, incoming, false)) ?? (await findParent(bench, target, false)))?.parts;
  const key = confirmed ?? (await proposeKey(bench, aligned, await parentKey()));
  const { typed, change } = await merge(bench, aligned, target.name, key);

  const wholeRow = key.length === aligned.shared.length;
  const isCopy = change.unchanged === incoming.rowCount;
  if (!confirmed && !isCopy && (change.changed > 0 || (wholeRow && change.unchanged > 0))) {
    const matching = countOf(change.changed + change.unchanged, 'row');
    const how = wholeRow
      ? `identical to rows in ${target.name}`
      : `with the same ${key.join(' and ')} as rows in ${target.name}`;
    report.questions.push({
      about: 'key',
      tableId,
      columns: wholeRow ? ['*'] : key,
      message: `${file} has ${matching} ${how}. They could replace those rows or be added to them.`,
    });
  }
  if (isCopy) report.note(`Every row of ${file} was already in ${target.name}, so none is counted twice.`);
  const absent = target.columns.filter(
    ({ name, empty, tellsOrigin, misfitsOf }) => !empty && !tellsOrigin && !misfitsOf && !aligned.shared.includes(name),
  );
  if (absent.length > 0)
    report.doubt(`${file} lacks ${absent.map(({ name }) => name).join(', ')}, which will be empty in its rows.`);
  report.changes.push(change);
  Object.assign(target, typed, { file, key: confirmed });
  return wholeRow ? ['*'] : key;
}
