import type { Command } from 'commander';
import type { Catalog, Table } from '../../../shared/catalog.ts';
import { openSource } from '../open-source.ts';
import { withApp } from '../with-app.ts';

/** Row counts, date columns and inferred joins come with the profile. */
const PROFILE_WAIT_MS = 20_000;

function describeTable(table: Table, { joins }: Catalog): string {
  const own = joins.filter(({ from }) => from.table === table.name);
  const nameWidth = Math.max(...table.columns.map(({ name }) => name.length));
  const lines = table.columns.map(({ name, type, sensitive }) => {
    const references = own
      .filter(({ from }) => from.columns.includes(name))
      .map(
        ({ from, to, inferred }) =>
          `→ ${to.table}.${to.columns[from.columns.indexOf(name)]}${inferred ? ' (inferred)' : ''}`,
      );
    const remarks = [table.primaryKey.includes(name) && 'key', sensitive && 'sensitive', ...references].filter(Boolean);
    return `  ${name.padEnd(nameWidth)}  ${type.padEnd('timestamp'.length)}  ${remarks.join(', ')}`.trimEnd();
  });
  const rows = table.rows === null ? '' : `${table.rows.toLocaleString('en')} ${table.rows === 1 ? 'row' : 'rows'}`;
  const about = [table.kind === 'view' && 'view', rows].filter(Boolean).join(', ');
  return [about ? `${table.name} (${about})` : table.name, ...lines].join('\n');
}

export function addSchemaCommands(program: Command): void {
  program
    .command('schema')
    .description("list a source's tables and columns")
    .option('--db <source>', 'a file, a database URL, a saved name or a sample')
    .option('--json', 'print JSON')
    .action(({ db, json }: { db?: string; json?: boolean }) =>
      withApp(async (app) => {
        const { id } = await openSource(app, db);
        const catalog = await (await app.parts.sources.get(id)).catalog(PROFILE_WAIT_MS);
        const tables = catalog.tables.map(({ name, kind, rows, primaryKey, columns }) => ({
          name,
          kind,
          rows,
          primaryKey,
          columns: columns.map(({ name, type, nativeType }) => ({ name, type, nativeType })),
        }));
        const text = () =>
          catalog.tables.map((table) => describeTable(table, catalog)).join('\n\n') || 'It has no tables.';
        console.log(json ? JSON.stringify({ tables, joins: catalog.joins }) : text());
      }),
    );
}
