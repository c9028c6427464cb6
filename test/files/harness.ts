import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { afterAll } from 'vitest';
import { ImportSession } from '../../src/main/files/import-session.ts';
import { readManifest } from '../../src/main/files/manifest.ts';
import { id, literal } from '../../src/main/files/workbench.ts';
import type { ImportChoices } from '../../src/shared/files.ts';

const root = mkdtempSync(join(tmpdir(), 'shoptalk-files-'));
afterAll(() => rmSync(root, { recursive: true, force: true }));

const reader = await (await DuckDBInstance.create(':memory:')).connect();

export const scratchPath = (name: string) => join(mkdtempSync(join(root, 'file-')), name);

export function fileOf(content: string | Uint8Array, name = 'sales.csv'): string {
  const path = scratchPath(name);
  writeFileSync(path, content);
  return path;
}

/** A CSV file of the lines of a template, without their indentation. */
export const csv = (text: string, name?: string) => fileOf(`${text.trim().replace(/^ +/gm, '')}\n`, name);

/** Imports in this process, which saves starting a worker, and reads every table back. */
export async function imported(paths: string | string[], choices: ImportChoices = {}, base: string | null = null) {
  const version = scratchPath('version.duckdb');
  const request = { paths: [paths].flat(), choices, source: 'test', version, base };
  const preview = await new ImportSession(join(version, '..')).preview(request, async () => {});
  const { tables, figures, notes } = preview.receipt;
  const rows: Record<string, unknown[][]> = {};
  await reader.run(`ATTACH ${literal(version)} AS version (READ_ONLY)`);
  for (const { name } of tables) rows[name] = (await reader.runAndReadAll(`FROM version.${id(name)}`)).getRowsJson();
  await reader.run('DETACH version');

  const first = tables[0]!;
  const columns = tables.flatMap((table) => table.columns);
  return {
    ...preview,
    version,
    rows,
    joins: readManifest(version).joins,
    /** Of the first table, as text. */
    lines: rows[first.name]!.map((row) => row.join('|')),
    column: (name: string) => rows[first.name]!.map((row) => row[first.columns.findIndex((one) => one.name === name)]),
    types: Object.fromEntries(columns.map(({ name, type }) => [name, type])),
    roles: Object.fromEntries(columns.map(({ name, role }) => [name, role])),
    figures: Object.fromEntries(figures.map(({ term, value }) => [term, value])),
    doubts: notes.filter(({ level }) => level === 'doubt').map(({ message }) => message),
  };
}
