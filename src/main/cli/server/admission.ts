import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { ShoptalkError } from '../../../shared/errors.ts';

function isToken(given: string | null, token: string): boolean {
  const [left, right] = [Buffer.from(given ?? ''), Buffer.from(token)];
  return left.length === right.length && timingSafeEqual(left, right);
}

/**
 * Gives a request's URL, or throws if it may not be served. Host stops DNS rebinding, Origin stops other sites, and
 * the token stops other programs and users. It is no cookie, since a browser sends those to every port of a host.
 */
export function admit(request: IncomingMessage, token: string): URL {
  const { host = '', origin } = request.headers;
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host) || (origin !== undefined && origin !== `http://${host}`)) {
    throw new ShoptalkError('forbidden', 'Shoptalk only serves its own page, at the address that it printed.');
  }
  const url = new URL(`http://${host}${request.url}`);
  // The page's scripts and styles hold no data.
  if (url.pathname.startsWith('/assets/') || isToken(url.searchParams.get('token'), token)) return url;
  throw new ShoptalkError('unauthorized', 'Open the whole address that Shoptalk printed. It changes at every start.');
}
