import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { builtFolder } from './built-folder.ts';

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
};

// The grid and the editor write their own style elements and draw their icons from data: addresses.
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

export const SECURITY_HEADERS = {
  'content-security-policy': CONTENT_SECURITY_POLICY,
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
};

/** The built page's file at a URL's path, or null. */
export async function pageFile(pathname: string) {
  if (!/^\/(assets\/\w[\w.-]*)?$/.test(pathname)) return null;
  const path = join(builtFolder, 'renderer', pathname === '/' ? 'index.html' : pathname);
  const body = await readFile(path).catch(() => null);
  const type = CONTENT_TYPES[extname(path)] ?? 'application/octet-stream';
  return body && { body, headers: { ...SECURITY_HEADERS, 'content-type': type } };
}
