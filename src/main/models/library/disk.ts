import { statfs } from 'node:fs/promises';
import { ShoptalkError } from '../../../shared/errors.ts';
import { formatBytes } from '../../../shared/format-bytes.ts';

/** `spareBytes` must stay free as well. */
export async function requireSpace(folder: string, bytes: number, spareBytes = 2e8): Promise<void> {
  const { bavail, bsize } = await statfs(folder);
  const free = bavail * bsize;
  if (free >= bytes + spareBytes) return;
  throw new ShoptalkError(
    'disk-full',
    `This needs ${formatBytes(bytes + spareBytes)} of disk space, and ${formatBytes(free)} is free at ${folder}. Free some space and try again.`,
  );
}
