import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Reply {
  status?: number;
  headers?: Record<string, string>;
  /** Sent as it is if a string, otherwise as JSON. Without it, the request is never answered. */
  body?: unknown;
}

/** Made-up works, in the shape that /search.json documents. */
export const WORKS = [
  {
    key: '/works/OL1W',
    title: 'The Keeper’s Comet',
    author_name: ['A. Writer'],
    first_publish_year: 1987,
    subject: ['Lighthouses', 'Astronomy'],
    first_sentence: ['The lamp went out at nine.'],
  },
  {
    key: '/works/OL2W',
    title: "Stars: a 'Beginner's' Guide; --",
    author_name: ['B. Writer', 'C. Writer'],
    subject: ['Astronomy'],
  },
  { key: '/works/OL3W', title: 'THE KEEPER’S COMET', author_name: ['a. writer'] },
  { key: '/works/OL4W', title: 'Night Sky Almanac' },
];

export const found = (docs: unknown[]): Reply => ({
  body: { numFound: docs.length, start: 0, numFoundExact: true, docs },
});

/** Open Library's search on loopback. It gives its replies in turn, the last one again and again. */
export async function startOpenLibrary() {
  const requests: { url: URL; headers: IncomingHttpHeaders; at: number }[] = [];
  let replies = [found(WORKS)];
  const server = createServer((request, response) => {
    const { status = 200, headers, body } = replies[Math.min(requests.length, replies.length - 1)]!;
    requests.push({ url: new URL(request.url!, url), headers: request.headers, at: Date.now() });
    if (body !== undefined)
      response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url,
    requests,
    reply(...next: Reply[]) {
      replies = next;
      requests.length = 0;
    },
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
