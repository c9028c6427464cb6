import { randomUUID } from 'node:crypto';
import { rename, rm } from 'node:fs/promises';
import { ShoptalkError } from '../../shared/errors.ts';
import { explainFullDisk } from './disk-errors.ts';

/** Lets `write` fill a file beside `path`, which takes its place only when whole. A failure leaves an older file as it was. */
export async function writeWhole(path: string, write: (partial: string) => Promise<unknown>): Promise<void> {
  const partial = `${path}.${randomUUID().slice(0, 8)}.partial`;
  try {
    await write(partial);
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    const { code = '' } = error as NodeJS.ErrnoException;
    if (!/^E(BUSY|PERM|ACCES|NOENT|ROFS|ISDIR|NOTDIR)$/.test(code)) throw explainFullDisk(error);
    throw new ShoptalkError(
      'cannot-write',
      `${path} cannot be written (${code}). Close it if it is open in another program, or choose another folder.`,
    );
  }
}
