import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { availableParallelism, freemem, totalmem } from 'node:os';
import { promisify } from 'node:util';
import type { Reading } from './policy.ts';

/** What has to be asked for. The rest of a reading arrives as power events. */
export type Sensors = () => Promise<Pick<Reading, 'celsius' | 'throttled' | 'freeBytes'>>;

/** Where there is no sensor, asking starts other programs, so it gives up after the first try. */
function thermometer(): () => Promise<number | null> {
  let present: boolean | undefined;
  return async () => {
    if (present === false) return null;
    const { main } = await (await import('systeminformation/cpu-temperature')).cpuTemperature();
    const celsius = main !== null && main > 0 && main < 130 ? main : null;
    present ||= celsius !== null;
    return celsius;
  };
}

/** Intel processors count the times that they were slowed. */
export function linuxSensors(
  counter = '/sys/devices/system/cpu/cpu0/thermal_throttle/package_throttle_count',
): Sensors {
  const celsius = thermometer();
  let last = Infinity;
  return async () => {
    const count = await readFile(counter, 'utf8').then(Number, () => null);
    const throttled = count === null ? null : count > last;
    last = count ?? last;
    return { celsius: await celsius(), throttled, freeBytes: freemem() };
  };
}

/** macOS gives no temperature, and keeps "free" memory near zero by design. */
function macSensors(): Sensors {
  return async () => {
    const { stdout } = await promisify(execFile)('/usr/sbin/sysctl', ['-n', 'kern.memorystatus_level']);
    return { celsius: null, throttled: null, freeBytes: (Number(stdout) / 100) * totalmem() };
  };
}

/** The temperature needs administrator rights and is often a constant, so the speed-limit event stands in. */
function windowsSensors(): Sensors {
  return async () => ({ celsius: null, throttled: null, freeBytes: freemem() });
}

export function systemSensors(): Sensors {
  return process.platform === 'darwin'
    ? macSensors()
    : process.platform === 'win32'
      ? windowsSensors()
      : linuxSensors();
}

/** Second threads of a core, and Apple's efficiency cores, slow a model down. */
export async function countCores(): Promise<number> {
  const logical = availableParallelism();
  if (logical <= 2) return logical;
  const { physicalCores, performanceCores } = await (await import('systeminformation/cpu')).cpu();
  const fast = (process.platform === 'darwin' && performanceCores) || physicalCores || logical / 2;
  return Math.min(logical, Math.max(2, Math.floor(fast)));
}
