import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { Readable } from 'node:stream';

export interface Endpoint {
  /** Without a trailing slash. */
  url: string;
  apiKey?: string;
}

interface Sending {
  method?: string;
  headers?: Record<string, string>;
  body?: string | Uint8Array | Readable;
  signal?: AbortSignal;
}

/** For calls that do no model work. */
export const promptly = (): AbortSignal => AbortSignal.timeout(30_000);

/**
 * `fetch` gives up on headers after five minutes, and a model server sends none until it has read the prompt.
 * This also follows no redirect, so a prompt goes only where the user pointed it, and keeps no connection that a
 * restarted server would have dropped.
 */
export function send(url: string, { body, ...options }: Sending, apiKey?: string): Promise<Response> {
  const headers = { ...options.headers, ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
  return new Promise<IncomingMessage>((resolve, reject) => {
    const request = (url.startsWith('https:') ? httpsRequest : httpRequest)(
      url,
      { ...options, headers, agent: false },
      resolve,
    );
    request.on('error', reject);
    if (body instanceof Readable) body.on('error', (error) => request.destroy(error)).pipe(request);
    // Node sends a DELETE's body without a length unless it is given one.
    else if (body) request.setHeader('content-length', Buffer.byteLength(body)).end(body);
    else request.end();
  }).then((message) => new Response(Readable.toWeb(message) as ReadableStream, { status: message.statusCode }));
}

export async function sendJson(
  endpoint: Endpoint,
  path: string,
  body?: object,
  signal = promptly(),
): Promise<Response> {
  const posting = body && {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  };
  return succeeded(await send(endpoint.url + path, { ...posting, signal }, endpoint.apiKey));
}

/** Fails with the server's own words, and its status. */
export async function succeeded(response: Response): Promise<Response> {
  if (response.ok) return response;
  const text = await response.text();
  const message = /"(?:message|error)":\s*"((?:[^"\\]|\\.)*)"/.exec(text)?.[1] ?? `status ${response.status}`;
  throw Object.assign(new Error(message), { status: response.status });
}

/** Undefined where the server has no such page. Not reaching it at all is still an error. */
export async function probe<Body>(endpoint: Endpoint, path: string): Promise<Partial<Body> | undefined> {
  const response = await send(endpoint.url + path, { signal: promptly() }, endpoint.apiKey);
  const body = await response.json().catch(() => undefined);
  return response.ok ? body : undefined;
}

/** The address without the `/v1` that OpenAI-style instructions add. */
export function rootOf(endpoint: Endpoint): Endpoint {
  return { ...endpoint, url: endpoint.url.replace(/\/v1$/, '') };
}
