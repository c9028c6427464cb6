import { expect, test } from 'vitest';
import { fitToScreen, readWindowState } from './window-state.ts';

const laptop = { x: 0, y: 25, width: 1440, height: 875 };

test('the first window is centred', () => {
  expect(fitToScreen(undefined, laptop)).toEqual({ x: 80, y: 43, width: 1280, height: 840 });
});

test('a window that fits stays where it was', () => {
  const bounds = { x: 100, y: 50, width: 1000, height: 700 };
  expect(fitToScreen(bounds, laptop)).toEqual(bounds);
});

test('a window left on an unplugged monitor comes back whole', () => {
  expect(fitToScreen({ x: -2560, y: -300, width: 2400, height: 1300 }, laptop)).toEqual(laptop);
});

test('a file that holds something else is ignored', () => {
  expect(readWindowState(import.meta.filename)).toBeUndefined();
});
