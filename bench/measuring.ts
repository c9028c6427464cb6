import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

export interface Measure {
  measure: string;
  value: number;
  unit: string;
  target?: string;
}

export const percentile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)]!;

/** The median time of `work`, in milliseconds. */
export async function timed(work: () => unknown, runs = 1): Promise<number> {
  const times: number[] = [];
  while (times.length < runs) {
    const started = performance.now();
    await work();
    times.push(performance.now() - started);
  }
  return Number(percentile(times, 0.5).toPrecision(3));
}

/** Linux can divide shared memory among the processes that share it. Elsewhere it is counted for each. */
const COLUMNS = `pid=,ppid=,${process.platform === 'linux' ? 'pss' : 'rss'}=,args=`;

/** This process and all that descend from it. */
export async function ownProcesses(): Promise<{ pid: number; megabytes: number; command: string }[]> {
  const { stdout } = await promisify(execFile)('ps', ['-Aww', '-o', COLUMNS], { maxBuffer: 1e8 });
  const all = [...stdout.matchAll(/^ *(\d+) +(\d+) +(\d+) (.*)/gm)].map(([, pid, parent, kilobytes, command]) => ({
    pid: Number(pid),
    parent: Number(parent),
    megabytes: Number(kilobytes) / 1024,
    command: command!,
  }));
  const own = all.filter(({ pid }) => pid === process.pid);
  for (const { pid } of own) own.push(...all.filter(({ parent }) => parent === pid));
  return own;
}
