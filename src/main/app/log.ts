import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { errorInfo } from '../../shared/errors.ts';

const MOST_BYTES = 500_000;

const logFile = (home: string) => join(home, 'logs', 'shoptalk.log');
const olderLogFile = (home: string) => join(home, 'logs', 'shoptalk.1.log');

/** Appends a line. It must be made of the program's own words: no question, name, path, value or secret. */
export function log(home: string, line: string): void {
  const file = logFile(home);
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > MOST_BYTES) renameSync(file, olderLogFile(home));
    appendFileSync(file, `${new Date().toISOString()} ${line}\n`);
  } catch {
    // A full disk must not turn the report of one failure into a second one.
  }
}

/** Where an error was thrown, as file names and lines. The stack begins with the message, which is cut off first. */
function origin({ stack = '', message }: Error): string[] {
  const frames = stack.includes(message) ? stack.slice(stack.indexOf(message) + message.length) : '';
  return [...frames.matchAll(/^ +at .*[/\\]([\w.-]+:\d+):\d+\)?$/gm)].slice(0, 5).map(([, place = '']) => place);
}

/** Logs the code and, for a bug, the place. Never the message, since drivers quote values and passwords in theirs. */
export function logFailure(home: string, during: string, error: unknown): void {
  const { code } = errorInfo(error);
  const details = code === 'internal' && error instanceof Error ? [error.name, ...origin(error)] : [];
  if (code !== 'stopped') log(home, [`${during} failed: ${code}`, ...details].join(' '));
}

export function recentLog(home: string, lines: number): string[] {
  return [olderLogFile(home), logFile(home)]
    .filter((file) => existsSync(file))
    .flatMap((file) => readFileSync(file, 'utf8').trimEnd().split('\n'))
    .slice(-lines);
}
