import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startApp } from './harness.ts';

let home;
beforeAll(async () => (home = await startApp()));
afterAll(() => home.close());

const MAIN = join(import.meta.dirname, '../../src/main/cli/main.ts');
const shoptalk = (...args) =>
  promisify(execFile)(process.execPath, [MAIN, ...args], { env: home.environment }).catch((error) => error);

test('a question is saved and run with another value', async () => {
  const sql = "SELECT Age FROM Customers WHERE Name = 'Alice'";
  const added = await shoptalk('saved', 'add', 'Age', 'How old is Alice?', '--sql', sql, '--db', 'insurance');
  expect(added.stdout).toContain('How old is {customer_name}?');
  const { stdout } = await shoptalk('saved', 'run', 'age', 'customer_name=bob', '--db', 'insurance', '--json');
  expect(JSON.parse(stdout)).toMatchObject({ rows: [[45]], modelCalls: 0 });
  expect(await shoptalk('saved', 'run', 'age', 'bob')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('NAME=VALUE'),
  });
});

test('a data check that fails sets the exit status', async () => {
  expect(await shoptalk('checks', 'run', '--db', 'pipeline')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Fails: accounted = silver + quarantine'),
  });
});
