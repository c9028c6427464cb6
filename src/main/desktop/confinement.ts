import { app, protocol, session, shell } from 'electron';
import { pageFile } from '../app/page-files.ts';

const SCHEME = 'shoptalk';
export const PAGE_URL = `${SCHEME}://app/`;

export const isOurPage = (url: string) => url.startsWith(PAGE_URL);

/** Must run before `ready`. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

/** The page loads its own files and nothing else, goes nowhere, and may only write to the clipboard. */
export function confinePage(): void {
  protocol.handle(SCHEME, async ({ url }) => {
    const file = await pageFile(new URL(url).pathname);
    return file ? new Response(file.body, { headers: file.headers }) : new Response(null, { status: 404 });
  });

  const { defaultSession } = session;
  const isAllowed = (permission: string) => permission === 'clipboard-sanitized-write';
  defaultSession.setPermissionCheckHandler((_contents, permission) => isAllowed(permission));
  defaultSession.setPermissionRequestHandler((_contents, permission, answer) => answer(isAllowed(permission)));
  const network = { urls: ['http://*/*', 'https://*/*', 'ws://*/*', 'wss://*/*'] };
  defaultSession.webRequest.onBeforeRequest(network, (_details, answer) => answer({ cancel: true }));
  // Chromium would download a dictionary for each language, even with spell checking off.
  defaultSession.setSpellCheckerLanguages([]);

  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-navigate', (event, url) => isOurPage(url) || event.preventDefault());
    contents.setWindowOpenHandler(({ url }) => {
      if (url.startsWith('https://')) void shell.openExternal(url);
      return { action: 'deny' };
    });
  });
}
