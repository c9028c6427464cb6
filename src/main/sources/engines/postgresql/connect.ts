import { userInfo } from 'node:os';
import pg from 'pg';
import type { Cell, CellType } from '../../../../shared/cells.ts';
import { ShoptalkError } from '../../../../shared/errors.ts';
import { quoteName } from '../../../sql/quote.ts';
import { isSocket, portOf } from '../../servers/address.ts';
import { CONNECT_MS, connectFailure, connectionLost } from '../../servers/advice.ts';
import { tlsOptions } from '../../servers/tls-options.ts';
import { decimalCell, toCell } from '../cells.ts';
import { refusedByEngine, type Connection, type ServerTarget } from '../engine.ts';
import { streamRows, type RowFlow, type RowSink } from '../stream-rows.ts';

const { builtins } = pg.types;
const CELL_TYPES = new Map<number, CellType>([
  [builtins.BOOL, 'boolean'],
  [builtins.BYTEA, 'binary'],
  [builtins.INT2, 'integer'],
  [builtins.INT4, 'integer'],
  [builtins.INT8, 'integer'],
  [builtins.OID, 'integer'],
  [builtins.FLOAT4, 'float'],
  [builtins.FLOAT8, 'float'],
  [builtins.NUMERIC, 'decimal'],
  [builtins.MONEY, 'decimal'],
  [builtins.DATE, 'date'],
  [builtins.TIMESTAMP, 'timestamp'],
  [builtins.TIMESTAMPTZ, 'timestamp'],
]);
const READ_ONLY_TRANSACTION = '25006';
/** The connection failed, or an administrator ended it. */
const CONNECTION_STATES = /^(?:08|57P)/;

/** Money comes in the server's locale: `-$1,234.50` or `1.234,50 €`. */
function moneyCell(text: string): Cell {
  const [, whole = '', fraction = '0'] = /^(.*?)(?:[.,](\d\d))?\D*$/.exec(text) ?? [];
  return decimalCell(`${/[-(]/.test(text) ? '-' : ''}${whole.replace(/\D/g, '')}.${fraction}`);
}

/** Every value is read from the server's own text, so dates and big numbers stay exact. */
function parserOf(oid: number): (text: string) => Cell {
  const type = CELL_TYPES.get(oid) ?? 'text';
  if (oid === builtins.MONEY) return moneyCell;
  if (type === 'boolean') return (text) => text === 't';
  if (type === 'binary') return (text) => text.replace('\\x', '0x');
  return (text) => toCell(text, type);
}

/** The protocol's own request, which also works through a connection pooler. pg has no public way to send it. */
function cancelOnServer(client: pg.Client): void {
  const { host, port, processID, secretKey } = client as pg.Client & { processID: number; secretKey: number };
  const line = new pg.Connection() as pg.Connection & {
    connect(portOrPath: number | string, host?: string): void;
    cancel(processID: number, secretKey: number): void;
  };
  line.on('error', () => {});
  line.on('connect', () => line.cancel(processID, secretKey));
  if (isSocket(host)) line.connect(`${host}/.s.PGSQL.${port}`);
  else line.connect(port, host);
}

export function clientConfig(target: ServerTarget): pg.ClientConfig {
  return {
    host: target.host,
    port: portOf(target),
    database: target.database || undefined,
    user: target.user || userInfo().username,
    password: target.password,
    ssl: tlsOptions(target) ?? false,
    application_name: 'Shoptalk',
    connectionTimeoutMillis: CONNECT_MS,
    keepAlive: true,
  };
}

/**
 * `settings` are tried once each, and those that the server takes are made in every transaction: behind a pooler,
 * a setting for the session would reach other programs and miss us.
 */
export async function connectPostgres(target: ServerTarget, settings: string[]): Promise<Connection> {
  const client = new pg.Client({ ...clientConfig(target), types: { getTypeParser: parserOf as never } });
  let reusable = true;
  client.on('error', () => (reusable = false));
  const accepted = target.schema ? [`search_path TO ${quoteName(target.schema, 'postgresql')}`] : [];
  try {
    await client.connect();
    for (const setting of settings) {
      await client.query(`SET LOCAL ${setting}`).then(
        () => accepted.push(setting),
        () => {},
      );
    }
  } catch (error) {
    void client.end().catch(() => {});
    throw connectFailure(error, target);
  }

  function start(sql: string, sink: RowSink): RowFlow {
    // The extended protocol takes one statement only, so nothing can follow a COMMIT.
    const query = new pg.Query({ text: sql, rowMode: 'array', queryMode: 'extended' } as pg.QueryConfig);
    const describe = ({ fields }: { fields: pg.FieldDef[] }) =>
      sink.columns(fields.map(({ name, dataTypeID }) => ({ name, type: CELL_TYPES.get(dataTypeID) ?? 'text' })));
    query.once('row', (_row, result) => describe(result as pg.QueryResult));
    query.on('row', sink.row).on('error', sink.end);
    query.on('end', (result) => {
      describe(result);
      sink.end();
    });
    client.query(query);
    const { stream } = client.connection;
    return {
      pause: () => stream.pause(),
      resume: () => stream.resume(),
      cancel() {
        // The request may arrive late, and would then end the next query.
        reusable = false;
        cancelOnServer(client);
      },
    };
  }

  return {
    async *read(sql, { signal, timeoutMs }) {
      const setUp = [...accepted, `statement_timeout TO ${Math.ceil(timeoutMs) + 1000}`].map(
        (setting) => `SET LOCAL ${setting}`,
      );
      try {
        // After its first query, a transaction can no longer be made writable.
        await client.query(['BEGIN READ ONLY', ...setUp, 'SELECT 1'].join('; '));
        yield* streamRows((sink) => start(sql, sink), signal);
      } catch (error) {
        if (!(error instanceof pg.DatabaseError) || CONNECTION_STATES.test(error.code ?? '')) {
          reusable = false;
          throw connectionLost(target);
        }
        if (error.code === READ_ONLY_TRANSACTION) throw refusedByEngine();
        throw new ShoptalkError('query-failed', [error.message, error.hint].filter(Boolean).join('. '));
      } finally {
        if (reusable) await client.query('ROLLBACK').catch(() => (reusable = false));
      }
    },
    reusable: () => reusable,
    close: () => client.end(),
  };
}
