import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { createApp } from '../../src/main/app/app.ts';
import { nodeHost } from '../../src/main/cli/node-host.ts';
import type { Host } from '../../src/shared/host.ts';

/** The app in a folder of its own, which also has room for the user's files. */
export function sourceApp(overrides: Partial<Host> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'shoptalk-sources-'));
  const host = { ...nodeHost({ SHOPTALK_HOME: join(folder, 'home') }), ...overrides };
  const app = createApp(host);
  const open = async (target?: string) => app.parts.sources.get((await app.call('sources:open', { target })).id);

  function sqliteFile(script: string, name = 'till.db'): string {
    const path = join(mkdtempSync(join(folder, 'data-')), name);
    new Database(path).exec(`PRAGMA foreign_keys = OFF; ${script}`).close();
    return path;
  }

  return {
    ...app,
    host,
    folder,
    open,
    sqliteFile,
    openSqlite: (script: string) => open(sqliteFile(script)),
    async hide(sourceId: string, hiddenTables: string[]) {
      const knowledge = await app.call('knowledge:get', { sourceId });
      await app.call('knowledge:set', { sourceId, knowledge: { ...knowledge, hiddenTables } });
    },
    async remove() {
      await app.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export type SourceApp = ReturnType<typeof sourceApp>;

/** SQLite's numbers from 1 to `count`, as the table `n(i)`. */
export const numbers = (count: number) =>
  `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count})`;
