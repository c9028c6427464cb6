import Database from 'better-sqlite3';

export type Row = (string | number | null)[];

/** Creates the tables and fills them, in the order given, which must put parents first. */
export function writeDatabase(file: string, schema: string, tables: Record<string, Row[]>): void {
  const db = new Database(file);
  try {
    db.transaction(() => {
      db.exec(schema);
      for (const [table, rows] of Object.entries(tables)) {
        const insert = db.prepare(`INSERT INTO ${table} VALUES (${rows[0]!.map(() => '?').join(', ')})`);
        for (const row of rows) insert.run(row);
      }
    })();
  } finally {
    db.close();
  }
}
