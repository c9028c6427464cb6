import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { rm, stat } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { ShoptalkError } from '../../../shared/errors.ts';
import { pathOfItsOwn } from './path-of-its-own.ts';

const remove = (path: string) => rm(dirname(path), { recursive: true, force: true });

/** A browser cannot be given a path: a call fills a reserved one, and the file is then sent once and removed. */
export function createDownloads(home: string) {
  const reserved = new Map<string, string>();
  return {
    async reserve(name: string): Promise<{ id: string; path: string }> {
      const download = { id: randomUUID(), path: await pathOfItsOwn(join(home, 'outbox'), name) };
      reserved.set(download.id, download.path);
      return download;
    },

    async send(id: string, response: ServerResponse): Promise<void> {
      const path = reserved.get(id);
      if (!path) throw new ShoptalkError('not-found', 'That download is gone. Save the file again.');
      reserved.delete(id);
      try {
        const { size } = await stat(path);
        response.writeHead(200, {
          'content-type': 'application/octet-stream',
          'content-disposition': 'attachment',
          'content-length': size,
        });
        await pipeline(createReadStream(path), response);
      } finally {
        await remove(path);
      }
    },

    close: () => Promise.all(reserved.values().map(remove)),
  };
}
