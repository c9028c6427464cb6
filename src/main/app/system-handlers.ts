import { statfs } from 'node:fs/promises';
import { arch, cpus, freemem, release, totalmem, type } from 'node:os';
import manifest from '../../../package.json' with { type: 'json' };
import type { HandlersOf } from '../../shared/call.ts';
import { errorInfo } from '../../shared/errors.ts';
import { formatBytes } from '../../shared/format-bytes.ts';
import type { systemCalls } from '../../shared/system.ts';
import { recentLog } from './log.ts';
import type { Parts } from './parts.ts';

const LOG_LINES = 100;

/** Each fact is safe to paste in public: kinds and sizes, never a source's name, an address or a path. */
function facts({ host, call }: Parts): Record<string, () => string | Promise<string>> {
  const { electron, node } = process.versions;
  return {
    Shoptalk: () => `${manifest.version} on ${electron ? `Electron ${electron}` : `Node ${node}`}`,
    System: () => `${type()} ${release()} ${arch()}`,
    Processor: () => `${cpus()[0]?.model}, ${cpus().length} threads`,
    Memory: () => `${formatBytes(freemem())} free of ${formatBytes(totalmem())}`,
    Disk: () => statfs(host.home).then(({ bavail, bsize }) => `${formatBytes(bavail * bsize)} free`),
    async Model() {
      const { chosen, server } = await call('models:list', undefined);
      return `${chosen?.split(/[/\\]/).at(-1) ?? 'none'} (server: ${server.kind ?? 'not answering'})`;
    },
    async Cooling() {
      const { preset, activity } = await call('models:status', undefined);
      return `${preset}, ${activity}`;
    },
    async Sources() {
      const own = (await call('sources:list', undefined)).filter(({ kind }) => kind !== 'sample');
      return own.map(({ kind, dialect }) => `${dialect} ${kind}`).join(', ') || 'only samples';
    },
  };
}

export function systemHandlers(parts: Parts): HandlersOf<typeof systemCalls> {
  return {
    async 'system:diagnostics'() {
      const lines = Object.entries(facts(parts)).map(async ([label, read]) => {
        try {
          return `${label}: ${await read()}`;
        } catch (error) {
          return `${label}: unknown (${errorInfo(error).code})`;
        }
      });
      return [...(await Promise.all(lines)), '', ...recentLog(parts.host.home, LOG_LINES)].join('\n');
    },
  };
}
