import { execFile } from 'node:child_process';
import {
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import Database from 'better-sqlite3';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { installOllama } from '../../src/main/models/runner/install.ts';
import { blobFolder } from '../../src/main/models/runner/runner.ts';
import { installRealModels, REAL_MODEL, TINY_MODEL } from '../support/real-model.ts';
import { BIN, serveApp } from '../support/served-app.ts';
import { modelHome, NO_MODEL_ENV, type ModelHome } from './model-app.ts';

const patiently = { timeout: 20_000 };
const briefly = { maxTokens: 4 };
/** Two threads that wait on each other crawl when other tests share the cores. */
const oneThread = { overrides: { threads: 1 } };
let place: ModelHome;

async function openApp(env = {}) {
  const app = place.open({ LLM_MODEL: TINY_MODEL, ...env });
  await app.call('models:set-cooling', oneThread);
  return app;
}

beforeEach(async () => {
  place = modelHome();
  await installRealModels(place.home);
});
afterEach(() => place.remove());

test('a warm-up and the questions after it load the model once, and Cool down now frees it', async () => {
  const app = await openApp({ OLLAMA_HOST: '127.0.0.1:1', OLLAMA_DEBUG: '2' });
  await (await app.models.get()).warm([{ role: 'system', content: 'Be brief.' }]);
  const model = place.processOf('model')!;
  expect((await app.say('Say zebra', briefly)).tokensWritten).toBeGreaterThan(0);
  await app.call('models:load', {});
  expect(place.processOf('model')!.pid).toBe(model.pid);
  expect((await app.status()).loaded!.bytes).toBeGreaterThan(1e8);
  const log = readFileSync(join(place.home, 'runner', 'ollama.log'), 'utf8');
  expect(log).toContain('OLLAMA_NO_CLOUD:true');
  expect(log).not.toContain('zebra');

  expect(await app.call('models:unload', undefined)).toBe(TINY_MODEL);
  expect(place.processOf('model')).toBeUndefined();
  expect((await app.say('Hello', briefly)).text).not.toBe('');
  await app.close();
  await vi.waitFor(() => expect(place.processes()).toEqual([]), patiently);
});

test('a preset sets the priority, and an idle model leaves by itself', async () => {
  const app = await openApp();
  await app.say('Hello', briefly);
  const { nice } = place.processOf('model')!;
  await app.call('models:set-cooling', { preset: 'cool', overrides: { idleMinutes: 0.03 } });
  await app.say('Hello', briefly);
  expect(place.processOf('server')!.nice).toBeGreaterThan(nice);
  await vi.waitFor(() => expect(place.processOf('model')).toBeUndefined(), patiently);
  await vi.waitFor(async () => {
    await app.models.watch.tick();
    expect((await app.status()).loaded).toBeNull();
  }, patiently);
});

test.each(['model', 'server'] as const)(
  'killing the %s process mid-answer is explained, and the next question works',
  async (role) => {
    const app = await openApp();
    await app.say('Hello', briefly);
    const { pid } = place.processOf(role)!;
    const onText = vi.fn().mockImplementationOnce(() => void process.kill(pid, 'SIGKILL'));
    await expect(app.say('Tell a long story.', { maxTokens: 400, onText })).rejects.toMatchObject({
      code: 'model-crashed',
    });
    expect((await app.say('Hello', briefly)).text).not.toBe('');
    expect(place.processes().filter((process) => process.role === 'model')).toHaveLength(1);
  },
);

test.each(['question', 'warm-up'])('Stop during a long %s ends the process that is reading it', async (reader) => {
  const app = await openApp();
  await app.say('Hello', briefly);
  const longPrompt = Array.from({ length: 1500 }, (_, index) => index).join(' ');
  const messages = [{ role: 'user' as const, content: longPrompt }];
  if (reader === 'warm-up') void (await app.models.get()).warm(messages);
  await expect(app.say('', { messages, signal: AbortSignal.timeout(300) })).rejects.toThrow();
  await vi.waitFor(() => expect(place.processOf('model')).toBeUndefined(), patiently);
  expect((await app.say('Hello', briefly)).text).not.toBe('');
});

test('a frozen model is given up on, and replaced', async () => {
  const app = await openApp();
  await app.say('Hello', briefly);
  const impatient = await openApp({ SHOPTALK_MODEL_TIMEOUT: '1' });
  const { pid } = place.processOf('model')!;
  process.kill(pid, 'SIGSTOP');
  await expect(impatient.say('Hello', briefly)).rejects.toMatchObject({ code: 'model-hung' });
  expect((await app.say('Hello', briefly)).text).not.toBe('');
  expect(place.processOf('model')!.pid).not.toBe(pid);
});

test('two apps that start at once share one runner, which outlives either', async () => {
  const [first, second] = await Promise.all([openApp(), openApp()]);
  await Promise.all([first.say('Hello', briefly), second.say('Hello', briefly)]);
  const { pid } = place.processOf('model')!;
  await first.close();
  await second.say('Hello', briefly);
  expect(place.processOf('model')!.pid).toBe(pid);
});

test('a command works on the open app’s runner, and killing the app leaves no process', async () => {
  const env = { ...NO_MODEL_ENV, SHOPTALK_HOME: place.home };
  const models = async (...args: string[]) =>
    (await promisify(execFile)(process.execPath, [BIN, 'models', ...args], { env: { ...process.env, ...env } })).stdout;
  const served = await serveApp(env);
  try {
    await served.call('models:load', { name: TINY_MODEL });
    const { pid } = place.processOf('server')!;
    expect(await models('unload')).toBe(`Unloaded ${TINY_MODEL}.\n`);
    await models('load', TINY_MODEL);
    expect(place.processOf('server')!.pid).toBe(pid);
    expect(place.processOf('model')).toBeDefined();
  } finally {
    await served.end('SIGKILL');
  }
  await vi.waitFor(() => expect(place.processes()).toEqual([]), patiently);
});

test('a model copied to a file answers the same on another machine, and a damaged copy is refused', async () => {
  const app = await openApp();
  const resources = join(place.home, 'resources');
  const file = join(resources, 'models', 'Mon modèle.gguf');
  mkdirSync(dirname(file), { recursive: true });
  symlinkSync(dirname(await installOllama()), join(resources, 'ollama'));
  await app.call('models:export', { name: TINY_MODEL, path: file });
  const expected = await app.say('What is the capital of France?', briefly);

  const other = modelHome();
  try {
    const offline = other.open({}, { resources });
    await offline.call('models:set-cooling', oneThread);
    expect((await offline.call('models:list', undefined)).chosen).toBe(TINY_MODEL);
    const { text, tokensRead } = expected;
    expect(await offline.say('What is the capital of France?', briefly)).toMatchObject({ text, tokensRead });
    await expect(offline.call('models:import', { path: file })).rejects.toMatchObject({ code: 'model-exists' });
    await offline.call('models:remove', { name: TINY_MODEL });
    expect((await offline.call('models:list', undefined)).chosen).toBeNull();

    const bad = join(other.home, 'bad.gguf');
    const refused = (why: string) => expect(offline.call('models:import', { path: bad })).rejects.toThrow(why);
    copyFileSync(file, bad);
    const handle = await open(bad, 'r+');
    await handle.write('rot', 1e8).finally(() => handle.close());
    await refused('bad.gguf is damaged');
    truncateSync(bad, Math.floor(statSync(bad).size / 10));
    await refused('bad.gguf is damaged');
    writeFileSync(bad, '<html>Sign in to download this model</html>');
    await refused('bad.gguf is not a model file');
    const sizes = readdirSync(blobFolder(other.home)).map((blob) => statSync(join(blobFolder(other.home), blob)).size);
    expect(sizes.filter((bytes) => bytes > 1e4)).toEqual([]);
  } finally {
    await other.remove();
  }
});

test('real weights answer a question about one table', { timeout: 180_000 }, async () => {
  const app = await openApp();
  const file = join(place.home, 'pets.sqlite');
  new Database(file)
    .exec('CREATE TABLE pets (id INTEGER PRIMARY KEY, name TEXT, weight REAL)')
    .exec("INSERT INTO pets (name, weight) VALUES ('Rex', 31.5), ('Tom', 4), ('Pip', 0.5)")
    .close();
  const { id: sourceId } = await app.call('sources:open', { target: file });
  const answer = await app.call('answers:ask', {
    sourceId,
    model: REAL_MODEL,
    question: 'What is the average weight of the pets?',
  });
  expect(answer).toMatchObject({ kind: 'data', rows: [[12]] });
  expect(answer.modelCalls).toBeGreaterThan(0);
});
