import { ShoptalkError } from '../../../shared/errors.ts';

/** An address as people type it, as a URL without a trailing slash. */
export function serverUrl(typed: string): string {
  const text = typed.trim();
  const url = URL.parse(text.includes('://') ? text : `http://${text}`);
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    throw new ShoptalkError(
      'bad-server',
      'That is not the address of a model server. One looks like http://127.0.0.1:11434.',
    );
  }
  if (url.username || url.password) {
    throw new ShoptalkError(
      'bad-server',
      'Leave the name and password out of the address, and give the server’s key apart from it.',
    );
  }
  return url.origin + url.pathname.replace(/(\/chat\/completions|\/api\/(chat|generate)|^\/api)?\/*$/, '');
}

export function isThisMachine(url: string): boolean {
  return /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(URL.parse(url)?.hostname ?? '');
}
