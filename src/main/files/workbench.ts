import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { DuckDBInstance, type DuckDBAppender, type DuckDBConnection } from '@duckdb/node-api';
import { quoteName, quoteText } from '../sql/quote.ts';

export const id = (name: string): string => quoteName(name, 'duckdb');
export const literal = (text: string): string => quoteText(text, 'duckdb');

/** Every relation of an import carries this column, which keeps the rows in the order of their files. */
export const ROW = '"#row"';

/** The scratch database of one import. What does not fit in memory spills into `folder`. */
export class Workbench {
  readonly folder: string;
  readonly #connection: DuckDBConnection;
  #lastName = 0;

  private constructor(folder: string, connection: DuckDBConnection) {
    this.folder = folder;
    this.#connection = connection;
  }

  static async open(folder: string): Promise<Workbench> {
    const instance = await DuckDBInstance.create(':memory:', {
      autoinstall_known_extensions: 'false',
      autoload_known_extensions: 'false',
      memory_limit: '640MB',
      temp_directory: join(folder, 'spill'),
      threads: `${Math.min(4, availableParallelism())}`,
    });
    const connection = await instance.connect();
    await connection.run("SET TimeZone = 'UTC'");
    return new Workbench(folder, connection);
  }

  async run(sql: string): Promise<void> {
    await this.#connection.run(sql);
  }

  /** Big integers, decimals and dates come as text. */
  async rows<Row extends unknown[] = (string | null)[]>(sql: string): Promise<Row[]> {
    return (await this.#connection.runAndReadAll(sql)).getRowsJson() as Row[];
  }

  /** The one row of a query of counts and the like, in which NULL is 0. */
  async numbers(sql: string): Promise<number[]> {
    return (await this.rows(sql))[0]?.map(Number) ?? [];
  }

  async count(from: string): Promise<number> {
    return (await this.numbers(`SELECT count(*) FROM ${from}`))[0] ?? 0;
  }

  newName(): string {
    return `work_${++this.#lastName}`;
  }

  /** Returns the new relation's name. */
  async create(kind: 'TABLE' | 'VIEW', query: string): Promise<string> {
    const name = this.newName();
    await this.run(`CREATE ${kind} ${name} AS ${query}`);
    return name;
  }

  /** Lets go of the files of the versions read and written. After a full disk it may not be able to, which changes nothing. */
  async detachAll(): Promise<void> {
    const detach = ['base', 'base_flat', 'next', 'next_flat'].map((name) => `DETACH DATABASE IF EXISTS ${name}`);
    await this.run(['USE memory', ...detach].join(';')).catch(() => {});
  }

  appender(table: string): Promise<DuckDBAppender> {
    return this.#connection.createAppender(table);
  }
}
