import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { installRealModels, REAL_MODEL } from '../support/real-model.ts';
import { startNursery } from './nursery.ts';

let nursery;
beforeAll(async () => (nursery = await startNursery()));
afterAll(() => nursery.close());

const MAIN = join(import.meta.dirname, '../../src/main/cli/main.ts');
const linesOf = (output) =>
  output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

async function shoptalk(args, { input = '', env = nursery.environment } = {}) {
  const child = spawn(process.execPath, [MAIN, ...args], { env });
  child.stdin.end(input);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { stdout, stderr, status };
}

test('chat answers a line at a time, and /new forgets the turns before', async () => {
  nursery.model.reply('CANNOT');
  const input = 'Total sales\nonly Sweden\n/new\nDelete all orders\n';
  const { stdout } = await shoptalk(['chat', '--db', nursery.path, '--json'], { input });
  expect(linesOf(stdout)).toMatchObject([{ ready: true }, { rows: [[71]] }, { rows: [[35]] }, { kind: 'refused' }]);
});

test('the exit status tells an answer, a refusal and a wrong call apart', async () => {
  const [answer, refusal, wrong] = await Promise.all([
    shoptalk(['sql', 'SELECT name FROM categories', '--db', nursery.path, '--csv']),
    shoptalk(['sql', 'DROP TABLE orders', '--db', nursery.path, '--json']),
    shoptalk(['ask', 'Sales', '--dialect', 'klingon']),
  ]);
  expect(answer).toMatchObject({ status: 0, stdout: expect.stringMatching(/name\r?\nHerbs\r?\nTools/) });
  expect([refusal.status, JSON.parse(refusal.stdout).kind]).toEqual([1, 'refused']);
  expect(wrong).toMatchObject({ status: 2, stderr: expect.stringContaining('not a dialect') });
});

test('eval scores by rows, and resumes', async () => {
  const [cases, out] = ['cases.jsonl', 'out.jsonl'].map((name) => join(nursery.home, name));
  const lines = [
    { question: 'How many orders are there?', sql: 'SELECT COUNT(id) AS n FROM orders' },
    { question: 'How many orders were there?', sql: 'SELECT 99' },
    { question: 'When will order 1001 arrive?', sql: null },
  ];
  writeFileSync(cases, lines.map((one) => JSON.stringify({ ...one, db: 'nursery.sqlite' })).join('\n'));
  const run = async () => JSON.parse((await shoptalk(['eval', cases, '--out', out, '--json'])).stdout);
  nursery.model.reply('SELECT COUNT(*) FROM orders');
  const report = await run();
  expect(report).toMatchObject({ cases: 3, right: 1, wrongUnflagged: 1, declined: 1 });
  nursery.model.reply('CANNOT');
  expect(await run()).toEqual(report);
  expect(nursery.model.requests).toEqual([]);
  expect(linesOf(readFileSync(out, 'utf8'))).toHaveLength(3);
});

test('a test of a model scores that model, and never shows a question its own example', async () => {
  const example = { question: 'How many customers do we have?', sql: 'SELECT COUNT(name) FROM customers' };
  await nursery.learn({ examples: [example] });
  nursery.model.reply('SELECT COUNT(*) FROM depots');
  expect(await nursery.app.call('answers:evaluate', { sourceId: nursery.sourceId })).toMatchObject({
    cases: 1,
    right: 0,
    rightFlagged: 0,
  });
  expect(JSON.stringify(nursery.model.requests)).not.toContain(example.sql);
});

test('real Ollama and real weights write the query for a question', { timeout: 300_000 }, async () => {
  const home = join(nursery.home, 'real');
  await installRealModels(home);
  const cases = join(nursery.home, 'real.jsonl');
  writeFileSync(cases, JSON.stringify({ question: 'How many customers are there?', sql: 'SELECT 3', db: 'insurance' }));
  const env = { ...process.env, SHOPTALK_HOME: home, LLM_MODEL: REAL_MODEL, LLM_API_URL: undefined };
  const { stdout, stderr } = await shoptalk(['eval', cases, '--without', 'reading', '--json'], { env });
  const report = JSON.parse(stdout || stderr);
  expect(report.right + report.rightFlagged).toBe(1);
  expect(report.tokensWritten).toBeGreaterThan(3);
});
