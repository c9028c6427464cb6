import { randomUUID } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { plainFileName } from '../../app/file-name.ts';

/** A path in a new folder, so that the file keeps its name, which names the table or source made of it. */
export async function pathOfItsOwn(parent: string, name: string): Promise<string> {
  const folder = join(parent, randomUUID());
  await mkdir(folder, { recursive: true, mode: 0o700 });
  return join(folder, plainFileName(name));
}
