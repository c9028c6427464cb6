import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { ShoptalkError } from '../../shared/errors.ts';
import { log, logFailure, recentLog } from './log.ts';

let home: string;
beforeEach(() => void (home = mkdtempSync(join(tmpdir(), 'shoptalk-log-'))));
afterEach(() => rmSync(home, { recursive: true }));

test('the log rotates into two files and keeps the newest lines', () => {
  for (let line = 1; line <= 300; line++) log(home, `${'x'.repeat(10_000)} ${line}`);
  const sizes = readdirSync(join(home, 'logs')).map((name) => statSync(join(home, 'logs', name)).size);
  expect(sizes).toHaveLength(2);
  expect(Math.max(...sizes)).toBeLessThan(520_000);
  expect(recentLog(home, 2).map((line) => line.slice(-3))).toEqual(['299', '300']);
});

test('a failure is logged by code and place, never by message', () => {
  logFailure(home, 'sources:open', new ShoptalkError('sign-in', 'Password hunter2 was refused.'));
  logFailure(home, 'answers:sql', new TypeError('Bad value "Sarah Jones\n    at home/Sarah-Jones:1:1"'));
  const [expected, bug] = recentLog(home, 10);
  expect(expected).toMatch(/Z sources:open failed: sign-in$/);
  expect(bug).toMatch(/Z answers:sql failed: internal TypeError log\.test\.ts:\d+/);
  expect(bug).not.toMatch('Sarah');
});
