import Database from 'better-sqlite3';
import type { Client } from 'pg';
import { BOOKS_SCHEMA, timestampOf } from '../../../../../seeds/books.ts';
import { errorInfo, ShoptalkError } from '../../../../shared/errors.ts';
import type { ServerTarget } from '../../../sources/engines/engine.ts';
import { quoteName } from '../../../sql/quote.ts';
import type { Book } from './library.ts';

// These are the only statements with which the app writes to a source. Each connection is opened here, used for
// them alone, and closed.

/** The comment by which the app knows a server's table for its own. */
const MARK = 'Shoptalk library';

const rowOf = ({ title, author, description, source }: Book) => [
  title,
  author,
  description,
  source,
  timestampOf(new Date()),
];

export function addToFile(path: string, books: Book[]): number {
  const db = new Database(path, { fileMustExist: true });
  try {
    const insert = db.prepare('INSERT INTO books VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING');
    return db.transaction(() => books.reduce((added, book) => added + insert.run(rowOf(book)).changes, 0)).immediate();
  } finally {
    db.close();
  }
}

async function ensureTable(client: Client): Promise<void> {
  const { rows } = await client.query(
    "SELECT to_regclass('books') AS found, obj_description(to_regclass('books'), 'pg_class') AS mark",
  );
  if (rows[0].found === null) await client.query(`${BOOKS_SCHEMA} COMMENT ON TABLE books IS '${MARK}'`);
  else if (rows[0].mark !== MARK)
    throw new Error('it has a table named books that Shoptalk did not create. Use an empty database.');
}

/** Creates the table if it is not there, and never writes to one that is someone else's. All or nothing. */
export async function addToServer(target: ServerTarget, books: Book[]): Promise<number> {
  const [{ default: pg }, { clientConfig }] = await Promise.all([
    import('pg'),
    import('../../../sources/engines/postgresql/connect.ts'),
  ]);
  const client = new pg.Client(clientConfig(target));
  // A lost connection also fails the query that is waiting, which reports it.
  client.on('error', () => {});
  try {
    await client.connect();
    await client.query("BEGIN; SET LOCAL statement_timeout TO '15s'");
    if (target.schema) await client.query(`SET LOCAL search_path TO ${quoteName(target.schema, 'postgresql')}`);
    await ensureTable(client);
    let added = 0;
    for (const book of books) {
      added +=
        (await client.query('INSERT INTO books VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING', rowOf(book)))
          .rowCount ?? 0;
    }
    await client.query('COMMIT');
    return added;
  } catch (error) {
    throw new ShoptalkError('library', `Books cannot be kept in ${target.database}: ${errorInfo(error).message}`);
  } finally {
    await client.end();
  }
}
