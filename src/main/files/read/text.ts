import { isUtf8 } from 'node:buffer';
import { openAsBlob, readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ShoptalkError } from '../../../shared/errors.ts';
import type { Workbench } from '../workbench.ts';

const SAMPLE_BYTES = 64_000;

export interface TextFile {
  name: string;
  /** Of the text in UTF-8: the user's file, or a copy where that is in another encoding. */
  path: string;
  encoding: string;
}

export async function openText(bench: Workbench, path: string, name: string, chosen?: string): Promise<TextFile> {
  const bytes = readFileSync(path);
  if (!chosen && isUtf8(bytes)) return { name, path, encoding: 'UTF-8' };
  const [{ detect }, iconv] = await Promise.all([import('chardet'), import('iconv-lite')]);
  const start = Math.max(0, bytes.findIndex((byte) => byte > 127) - SAMPLE_BYTES / 2);
  const encoding = chosen ?? detect(bytes.subarray(start, start + SAMPLE_BYTES)) ?? 'unknown';
  if (!iconv.encodingExists(encoding)) {
    throw new ShoptalkError('bad-file', `${name} cannot be read in the encoding "${encoding}". Save it as CSV UTF-8.`);
  }
  const copy = join(bench.folder, `${bench.newName()}.txt`);
  await writeFile(copy, (await openAsBlob(path)).stream().pipeThrough(iconv.decodeWebStream(encoding)));
  return { name, path: copy, encoding };
}
