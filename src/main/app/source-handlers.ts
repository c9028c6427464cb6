import { statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { HandlersOf } from '../../shared/call.ts';
import { ShoptalkError } from '../../shared/errors.ts';
import { isSpreadsheet } from '../../shared/files.ts';
import type { sourceCalls, SourceInfo } from '../../shared/sources.ts';
import { isConnectionString, parseConnectionString } from '../sources/servers/connection-string.ts';
import type { Parts } from './parts.ts';

const DEFAULT_SAMPLE = 'shop';
const FILE_URL = /^(?:sqlite3?|duckdb):\/\//i;

/** `sqlite:///shop.db` means a relative path to some tools and an absolute one to others. */
function pathOf(target: string): string {
  if (target.startsWith('file://')) return fileURLToPath(target);
  if (!FILE_URL.test(target)) return target;
  const path = target.replace(FILE_URL, '');
  return isFile(path) ? path : path.replace(/^\//, '');
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function sourceHandlers({ sources, host, call }: Parts): HandlersOf<typeof sourceCalls> {
  const list = () => sources.saved.list().map((entry) => sources.saved.info(entry));

  function environmentTarget(): string {
    const { DATABASE_PATH: path, SQL_AGENT_DOMAIN: domain } = host.env;
    return path || (domain?.toLowerCase() === 'sales' ? DEFAULT_SAMPLE : domain) || DEFAULT_SAMPLE;
  }

  async function resolveTarget(target: string, password?: string): Promise<SourceInfo> {
    const path = pathOf(target);
    const saved = sources.saved.named(target) ?? sources.saved.find(target);
    if (isFile(path) && !(saved && /^[^./\\]+$/.test(target))) {
      return isSpreadsheet(path) ? call('files:open', { path }) : sources.putFile(path);
    }
    if (saved?.kind === 'server' && password)
      return sources.putServer({ sourceId: saved.id, settings: saved.settings, password });
    if (saved) return sources.saved.info(saved);
    if (path === target && isConnectionString(target))
      return sources.putServer({ ...parseConnectionString(target), ...(password && { password }) });
    // What was meant as an address may hold a password, so it is not repeated.
    const named = /[@=]/.test(target) ? 'That' : path;
    const names = list().map(({ name }) => name);
    throw new ShoptalkError(
      'source-missing',
      `${named} is not a file, a database URL or one of these sources: ${names.join(', ')}.`,
    );
  }

  return {
    'sources:list': list,
    async 'sources:open'({ target, password }) {
      const info = await resolveTarget(target || environmentTarget(), password);
      await sources.get(info.id);
      return info;
    },
    'sources:remove': ({ sourceId }) => sources.remove(sourceId),
    'sources:relocate': ({ sourceId, path }) => sources.putFile(path, sourceId),
    'sources:refresh': ({ sourceId }) => sources.refresh(sourceId),
    'sources:catalog': ({ sourceId }) => sources.catalog(sourceId),
    'servers:parse'({ text }) {
      const { settings, password } = parseConnectionString(text);
      return { settings, hasPassword: Boolean(password) };
    },
    'servers:test': async (request) => ({ tables: (await sources.testServer(request)).tables.length }),
    'servers:connect': (request) => sources.putServer(request),
    async 'servers:form'({ sourceId }) {
      const entry = sourceId === undefined ? undefined : sources.saved.get(sourceId);
      const keychain = await host.secrets.available();
      if (entry?.kind !== 'server') return { keychain, saved: null };
      const passwordKnown = (await sources.passwords.get(entry.id)) !== undefined;
      return { keychain, saved: { name: entry.name, settings: entry.settings, passwordKnown } };
    },
    'results:page': (request) => sources.results.page(request),
  };
}
