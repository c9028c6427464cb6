import { errorInfo, ShoptalkError } from '../../shared/errors.ts';

const DISK_FULL = /ENOSPC|EDQUOT|EFBIG|no space left|disk is full|not enough space|disk quota|file too large/i;

/** The plain message for a full disk, from Node's error or DuckDB's. Any other error is returned as it is. */
export function explainFullDisk(error: unknown): unknown {
  return DISK_FULL.test(errorInfo(error).message)
    ? new ShoptalkError('disk-full', 'The disk is full, so nothing was changed. Free some space and try again.')
    : error;
}
