import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { nextState, verdictOf, type CoolingState, type Reading } from './policy.ts';
import { presetTuning } from './presets.ts';
import { linuxSensors } from './sensors.ts';

const CALM = { celsius: null, thermal: null, throttled: null, onBattery: false, freeBytes: null };

/** Plays a trace of one reading every five seconds, and lists each change of verdict with its time. */
function changes(trace: Partial<Reading>[]): string[] {
  let state: CoolingState = {};
  let last = 'fast';
  return trace.flatMap((reading, index) => {
    state = nextState(state, { ...CALM, ...reading, seconds: index * 5 });
    const { preset, unload } = verdictOf(state, 'fast');
    const verdict = [preset, unload].filter(Boolean).join(', unload ');
    return verdict === last ? [] : [`${index * 5} s: ${(last = verdict)}`];
  });
}

const degrees = (...all: number[]) => all.map((celsius) => ({ celsius }));
const lasting = (seconds: number, reading: Partial<Reading>) => Array.from({ length: seconds / 5 }, () => reading);

test('the spikes of ordinary answers change nothing', () => {
  expect(changes(degrees(48, 91, 97, 96, 71, 55, 52, 93, 98, 99, 94, 66, 51))).toEqual([]);
});

test('a long job steps down, then unloads, and recovers in steps', () => {
  const rising = degrees(62, 81, 86, 88, 89, 91, 92, 94, 94, 95, 96, 96, 97, 97, 98, 98);
  const falling = [...degrees(90, 84), ...lasting(70, { celsius: 78 }), ...lasting(70, { celsius: 60 })];
  expect(changes([...rising, ...falling])).toEqual([
    '40 s: balanced',
    '75 s: cool, unload after-answer',
    '150 s: balanced',
    '220 s: fast',
  ]);
});

test('critical heat acts on the first reading', () => {
  expect(changes([...degrees(80, 104, 96), ...lasting(30, { celsius: 70 })])).toEqual([
    '5 s: cool, unload now',
    '35 s: fast',
  ]);
  expect(changes([{ thermal: 'critical' }])).toEqual(['0 s: cool, unload now']);
});

test('a system without a thermometer is cooled by its own verdicts', () => {
  expect(changes([...lasting(40, { thermal: 'serious' }), ...lasting(70, { thermal: 'fair' })])).toEqual([
    '30 s: cool, unload after-answer',
    '100 s: fast',
  ]);
  expect(changes([...lasting(30, { throttled: true }), ...lasting(70, { throttled: false })])).toEqual([
    '20 s: balanced',
    '90 s: fast',
  ]);
});

test('low memory unloads without slowing, and battery slows without unloading', () => {
  const memory = [
    ...lasting(15, { freeBytes: 2e8 }),
    ...lasting(80, { freeBytes: 6e8 }),
    ...lasting(70, { freeBytes: 4e9 }),
  ];
  expect(changes(memory)).toEqual(['10 s: fast, unload after-answer', '155 s: fast']);
  expect(changes([{ onBattery: true }, {}, { onBattery: true }, {}, {}, {}])).toEqual(['0 s: balanced', '25 s: fast']);
});

test('a temperature that wanders about a threshold never makes the preset flap', () => {
  const wandering = fc.array(fc.integer({ min: 80, max: 94 }), { minLength: 200, maxLength: 200 });
  return fc.assert(
    fc.property(wandering, (trace) => changes(degrees(...trace)).length <= 1),
    { seed: 1 },
  );
});

test('the default preset uses both cores of a small machine, and spares some of a large one', () => {
  expect([1, 2, 4, 8].map((cores) => presetTuning('balanced', cores).threads)).toEqual([1, 2, 3, 6]);
  expect([1, 2, 4, 8].map((cores) => presetTuning('cool', cores).threads)).toEqual([1, 1, 2, 4]);
});

test('on Linux only a rising count means throttling now', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'shoptalk-sensors-'));
  const sense = linuxSensors(join(folder, 'count'));
  const seen = [(await sense()).throttled];
  for (const count of [40, 40, 55, 55]) {
    writeFileSync(join(folder, 'count'), `${count}\n`);
    seen.push((await sense()).throttled);
  }
  rmSync(folder, { recursive: true });
  expect(seen).toEqual([null, false, false, true, false]);
});
