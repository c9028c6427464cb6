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
  body?: string | Readable;
  signal?: AbortSignal;
}

/** For calls that do no model work. */
export const promptly = (): AbortSignal => AbortSignal.timeout(30_000);

/**
 * `fetch` gives up on headers after five minutes, and a model server sends none until it has read the prompt.
 * This also follows no redirect, so a prompt goes only where the user pointed it.
 */
export function send(url: string, { body, ...options }: Sending, apiKey?: string): Promise<Response> {
  const headers = { ...options.headers, ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
  return new Promise<IncomingMessage>((resolve, reject) => {
    const request = (url.startsWith('https:') ? httpsRequest : httpRequest)(url, { ...options, headers }, resolve);
    request.on('error', reject);
    if (body instanceof Readable) body.on('error', (error) => request.destroy(error)).pipe(request);
    else request.end(body);
  }).then(
    (message) =>
      new Response(Readable.toWeb(message) as ReadableStream, {
        status: message.statusCode,
        // The Ollama client prints to stdout about errors of any other type.
        headers: { 'content-type': 'application/json' },
      }),
  );
}
