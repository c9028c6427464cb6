import { glob, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Nearby } from '../../../shared/models.ts';
import { otherServer } from '../servers.ts';
import { nameFromFile } from './names.ts';

const USUAL_PLACES = {
  urls: ['http://127.0.0.1:11434', 'http://127.0.0.1:1234'],
  /** LM Studio's server is off by default, but its files can be imported. */
  folder: join(homedir(), '.lmstudio', 'models'),
};

export async function findNearby({ urls, folder } = USUAL_PLACES): Promise<Nearby> {
  const servers = await Promise.all(
    urls.map((url) =>
      otherServer(url, async () => undefined)
        .use(async ({ kind, list }) => [{ url, kind, models: (await list()).map(({ name }) => name) }])
        .catch(() => []),
    ),
  );
  const found = await Array.fromAsync(glob('*/*/*.gguf', { cwd: folder }));
  const paths = found.filter((path) => !/mmproj|embed|-of-\d{5}/i.test(path)).map((path) => join(folder, path));
  const files = await Promise.all(
    paths.map(async (path) => ({ path, name: nameFromFile(path), bytes: (await stat(path)).size })),
  );
  return { servers: servers.flat(), files };
}
