import { formatBytes } from './format-bytes.ts';
import type { Download } from './models.ts';

/** One line of progress, for the window and the terminal alike. */
export function describeDownload({ state, doneBytes, totalBytes, bytesPerSecond, error }: Download): string {
  if (state === 'starting') return 'Starting…';
  if (state === 'verifying') return 'Checking that it arrived whole…';
  if (state === 'failed') return error ?? 'The download failed.';
  const amount = totalBytes ? `${formatBytes(doneBytes)} of ${formatBytes(totalBytes)}` : formatBytes(doneBytes);
  if (state === 'paused') return `Paused at ${amount}`;
  if (!bytesPerSecond || !totalBytes) return amount;
  return `${amount} · ${formatBytes(bytesPerSecond)}/s · ${duration((totalBytes - doneBytes) / bytesPerSecond)} left`;
}

function duration(seconds: number): string {
  if (seconds < 60) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}
