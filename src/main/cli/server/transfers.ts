import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, mkdtemp, open, rm } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { ShoptalkError } from '../../../shared/errors.ts';
import { plainFileName } from '../../app/file-name.ts';

/** A path in a new folder of its own, so that the file keeps its name, which names the table or source made of it. */
async function newPath(parent: string, name: string): Promise<string> {
  const path = join(parent, randomUUID(), plainFileName(name));
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  return path;
}

/** A browser knows no paths, so its files come as uploads and leave as downloads. */
export async function createTransfers(home: string) {
  const outbox = await mkdtemp(join(tmpdir(), 'shoptalk-downloads-'));
  const downloads = new Map<string, string>();

  return {
    async upload(name: string, body: IncomingMessage): Promise<string> {
      const path = await newPath(join(home, 'uploads'), name);
      try {
        await pipeline(body, createWriteStream(path));
        return path;
      } catch (error) {
        await rm(dirname(path), { recursive: true, force: true });
        throw error;
      }
    },

    async reserveDownload(name: string): Promise<{ id: string; path: string }> {
      const download = { id: randomUUID(), path: await newPath(outbox, name) };
      downloads.set(download.id, download.path);
      return download;
    },

    async download(id: string, response: ServerResponse): Promise<void> {
      const path = downloads.get(id);
      if (!path) throw new ShoptalkError('not-found', 'That download is gone. Save the file again.');
      downloads.delete(id);
      const file = await open(path);
      response.writeHead(200, {
        'content-type': 'application/octet-stream',
        'content-disposition': 'attachment',
        'content-length': (await file.stat()).size,
      });
      await pipeline(file.createReadStream(), response).finally(() => rm(dirname(path), { recursive: true }));
    },

    close: () => rm(outbox, { recursive: true, force: true }),
  };
}
