import { userInfo } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from 'undici';
import { ShoptalkError } from '../../../../shared/errors.ts';
import { portOf } from '../../servers/address.ts';
import { CONNECT_MS } from '../../servers/advice.ts';
import { tlsOptions } from '../../servers/tls-options.ts';
import type { ServerTarget } from '../engine.ts';

const BUSY = { statuses: [429, 502, 503, 504], tries: 20, waitMs: 100 };

export interface TrinoPage {
  nextUri?: string;
  columns?: { name: string; type: string }[];
  data?: unknown[][];
  error?: { errorName: string; message: string };
}

/** Keeps the digits of an integer that a double cannot hold. */
function exactIntegers(_key: string, value: unknown, context?: { source?: string }): unknown {
  return typeof value === 'number' && !Number.isSafeInteger(value) && /^-?\d+$/.test(context?.source ?? '')
    ? context?.source
    : value;
}

/** Trino's HTTP protocol. The trino-client package rounds big integers and cannot hold a transaction. */
export class TrinoClient {
  readonly #http: Client;
  readonly #headers: Record<string, string>;

  constructor(target: ServerTarget) {
    const { host, password, database, schema } = target;
    const user = target.user || userInfo().username;
    const tls = tlsOptions(target);
    if (password && !tls) {
      throw new ShoptalkError(
        'tls-required',
        'Trino takes a password only with encryption. Turn that on, or leave the password out.',
      );
    }
    const origin = `${tls ? 'https' : 'http'}://${host.includes(':') ? `[${host}]` : host}:${portOf(target)}`;
    this.#http = new Client(origin, { connect: { ...tls, timeout: CONNECT_MS }, headersTimeout: CONNECT_MS * 3 });
    this.#headers = {
      'x-trino-user': user,
      'x-trino-source': 'Shoptalk',
      'x-trino-time-zone': Intl.DateTimeFormat().resolvedOptions().timeZone,
      'x-trino-client-capabilities': 'PARAMETRIC_DATETIME',
      'x-trino-transaction-id': 'NONE',
      ...(database && { 'x-trino-catalog': database }),
      ...(database && schema && { 'x-trino-schema': schema }),
      ...(password && { authorization: `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}` }),
    };
  }

  get inTransaction(): boolean {
    return this.#headers['x-trino-transaction-id'] !== 'NONE';
  }

  /** Leaving early, or aborting, cancels the statement on the server. */
  async *pages(sql: string, timeoutMs: number, signal?: AbortSignal): AsyncGenerator<TrinoPage> {
    const session = { 'x-trino-session': `query_max_run_time=${Math.ceil(timeoutMs) + 1000}ms` };
    let page = await this.#page('POST', '/v1/statement', { body: sql, headers: session });
    try {
      for (;;) {
        yield page;
        if (!page.nextUri) return;
        page = await this.#page('GET', page.nextUri, { signal });
      }
    } finally {
      if (page.nextUri) await this.#page('DELETE', page.nextUri).catch(() => {});
    }
  }

  close(): Promise<void> {
    return this.#http.destroy();
  }

  async #page(
    method: string,
    uri: string,
    options: { body?: string; headers?: object; signal?: AbortSignal } = {},
  ): Promise<TrinoPage> {
    // Only the path of the server's links is followed, so the password goes to no other host.
    const { pathname, search } = new URL(uri, 'http://server');
    const request = { ...options, method, path: pathname + search, headers: { ...this.#headers, ...options.headers } };
    for (let tries = 1; ; tries++) {
      const { statusCode, headers, body } = await this.#http.request(request);
      const text = await body.text();
      if (BUSY.statuses.includes(statusCode) && tries < BUSY.tries) {
        await sleep(BUSY.waitMs);
        continue;
      }
      if (statusCode >= 300) throw new Error(`HTTP ${statusCode} ${text.slice(0, 200)}`);
      const started = headers['x-trino-started-transaction-id'];
      if (typeof started === 'string') this.#headers['x-trino-transaction-id'] = started;
      if (headers['x-trino-clear-transaction-id']) this.#headers['x-trino-transaction-id'] = 'NONE';
      return JSON.parse(text || '{}', /\d{16}/.test(text) ? exactIntegers : undefined) as TrinoPage;
    }
  }
}
