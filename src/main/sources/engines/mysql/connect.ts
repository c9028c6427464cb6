import { once } from 'node:events';
import mysql from 'mysql2';
import type { Cell, CellType } from '../../../../shared/cells.ts';
import { ShoptalkError } from '../../../../shared/errors.ts';
import { isSocket, portOf } from '../../servers/address.ts';
import { CONNECT_MS, connectFailure, connectionLost } from '../../servers/advice.ts';
import { tlsOptions } from '../../servers/tls-options.ts';
import { toCell } from '../cells.ts';
import { refusedByEngine, type Connection, type ServerTarget } from '../engine.ts';
import { streamRows, type RowFlow, type RowSink } from '../stream-rows.ts';

const { Types } = mysql;
const CELL_TYPES: [CellType, number[]][] = [
  ['integer', [Types.TINY, Types.SHORT, Types.INT24, Types.LONG, Types.LONGLONG, Types.YEAR, Types.BIT]],
  ['decimal', [Types.DECIMAL, Types.NEWDECIMAL]],
  ['float', [Types.FLOAT, Types.DOUBLE]],
  ['date', [Types.DATE, Types.NEWDATE]],
  ['timestamp', [Types.DATETIME, Types.TIMESTAMP]],
  ['text', [Types.TIME, Types.JSON, Types.GEOMETRY]],
  ['null', [Types.NULL]],
];
const BINARY_CHARSET = 63;
const BINARY_FLAG = 128;
/** These change how strings and names are read, and the guard has to read them as the server does. */
const LEXICAL_MODES = /^(?:NO_BACKSLASH_ESCAPES|ANSI_QUOTES|ANSI|ORACLE|MSSQL|DB2|MAXDB|POSTGRESQL)$/;
const READ_ONLY_TRANSACTION = 1792;
const CONNECTION_KILLED = [1053, 1927, 4031];

function typeOf({ columnType = -1, characterSet }: mysql.FieldPacket): CellType {
  return (
    CELL_TYPES.find(([, types]) => types.includes(columnType))?.[0] ??
    (characterSet === BINARY_CHARSET ? 'binary' : 'text')
  );
}

function readerOf(field: mysql.FieldPacket): (value: unknown) => Cell {
  const type = typeOf(field);
  if (field.columnType === Types.GEOMETRY) return (value) => (value === null ? null : JSON.stringify(value));
  if (field.columnType !== Types.BIT) return (value) => toCell(value, type);
  // A stored BIT comes as bytes, but one that was computed comes as digits.
  const computed = Number(field.flags) & BINARY_FLAG;
  return (bits) =>
    toCell(bits instanceof Buffer ? BigInt(computed ? String(bits) : `0x${bits.toString('hex')}`) : bits, type);
}

async function open(target: ServerTarget): Promise<mysql.Connection> {
  const ssl = tlsOptions(target);
  const connection = mysql.createConnection({
    ...(isSocket(target.host) ? { socketPath: target.host } : { host: target.host, port: portOf(target) }),
    database: target.database || undefined,
    user: target.user,
    password: target.password,
    ssl: ssl && { ...ssl, verifyIdentity: ssl.rejectUnauthorized },
    connectTimeout: CONNECT_MS,
    flags: ['-LOCAL_FILES'],
    rowsAsArray: true,
    dateStrings: true,
    jsonStrings: true,
    supportBigNumbers: true,
    bigNumberStrings: true,
  });
  // Without a listener, a dropped connection would end the process.
  connection.on('error', () => {});
  await once(connection, 'connect');
  return connection;
}

async function cancelOnServer(target: ServerTarget, threadId: number): Promise<void> {
  const line = (await open(target)).promise();
  await line.query(`KILL QUERY ${threadId}`).finally(() => line.end());
}

export async function connect(target: ServerTarget): Promise<Connection> {
  const connection = await open(target).catch((error) => Promise.reject(connectFailure(error, target)));
  const session = connection.promise();
  let reusable = true;
  connection.on('error', () => (reusable = false));
  const [[[version = '', modes = ''] = []]] = (await session.query('SELECT version(), @@sql_mode')) as unknown as [
    string[][],
  ];
  const sqlMode = modes.split(',').filter((mode) => !LEXICAL_MODES.test(mode));
  await session.query('SET SESSION sql_mode = ?', [sqlMode.join()]);
  // For the session too, since DDL would commit a transaction and go on outside it.
  await session.query('SET SESSION TRANSACTION READ ONLY');

  /** Compound statements and SET could lift the above, and INTO OUTFILE ignores it. None of them has columns. */
  async function checkReturnsRows(sql: string): Promise<void> {
    const { statement } = (await session.prepare(sql)) as unknown as { statement: { columns: unknown[] } };
    session.unprepare(sql);
    if (statement.columns.length === 0 && !/^explain\b/i.test(sql)) throw refusedByEngine();
  }

  function start(sql: string, sink: RowSink): RowFlow {
    let readers: ReturnType<typeof readerOf>[] = [];
    const query = connection.query(sql);
    query.on('fields', (given: unknown) => {
      const fields = (given ?? []) as mysql.FieldPacket[];
      readers = fields.map(readerOf);
      sink.columns(fields.map((field) => ({ name: field.name, type: typeOf(field) })));
    });
    query.on('result', (row) => Array.isArray(row) && sink.row(readers.map((read, index) => read(row[index]))));
    query.on('error', sink.end);
    // A dropped connection is reported to the connection, not to its query.
    connection.on('error', sink.end);
    query.on('end', () => {
      connection.off('error', sink.end);
      sink.end();
    });
    return {
      pause: () => connection.pause(),
      resume: () => connection.resume(),
      cancel() {
        reusable = false;
        cancelOnServer(target, connection.threadId).catch((error: unknown) => {
          connection.destroy();
          sink.end(error);
        });
      },
    };
  }

  return {
    async *read(sql, { signal, timeoutMs }) {
      const limitMs = Math.ceil(timeoutMs) + 1000;
      const limit = /mariadb/i.test(version)
        ? `max_statement_time = ${limitMs / 1000}`
        : `max_execution_time = ${limitMs}`;
      try {
        await session.query(`SET SESSION ${limit}`);
        await session.query('START TRANSACTION READ ONLY');
        await checkReturnsRows(sql);
        yield* streamRows((sink) => start(sql, sink), signal);
      } catch (error) {
        if (error instanceof ShoptalkError) throw error;
        const { errno = -1, message } = error as mysql.QueryError;
        if (errno === READ_ONLY_TRANSACTION) throw refusedByEngine();
        if (errno > 0 && !CONNECTION_KILLED.includes(errno)) throw new ShoptalkError('query-failed', message);
        reusable = false;
        throw connectionLost(target);
      } finally {
        if (reusable) await session.query('ROLLBACK').catch(() => (reusable = false));
      }
    },
    reusable: () => reusable,
    close: () => session.end().catch(() => connection.destroy()),
  };
}
