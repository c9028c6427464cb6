import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { installFromConda } from '../../scripts/setup/conda.js';
import { cacheFolder } from '../../scripts/setup/folders.js';
import { findProgram } from '../../scripts/setup/programs.js';
import { findNearby } from '../../src/main/models/library/nearby.ts';
import { installRealModels, TINY_MODEL } from '../support/real-model.ts';
import { startLmStudio } from './lm-studio.ts';
import { modelHome } from './model-app.ts';

const KEY = 'test-key';
const place = modelHome();
const servers: Record<string, { LLM_API_URL: string; LLM_API_KEY?: string }> = {};
let llamaServer: ReturnType<typeof spawn>;
let studio: Awaited<ReturnType<typeof startLmStudio>>;

async function llamaServerProgram(): Promise<string> {
  const prefix = join(cacheFolder(), 'llama-server');
  const installed = findProgram('llama-server');
  if (!installed) await installFromConda(prefix, ['llama.cpp=*=cpu*']);
  return installed ?? join(prefix, 'bin', 'llama-server');
}

beforeAll(async () => {
  await installRealModels(place.home);
  const owner = place.open();
  await owner.call('models:set-cooling', { overrides: { threads: 1, contextTokens: 1024 } });
  servers.Ollama = { LLM_API_URL: await owner.models.servers.current().runner!.url() };

  // Our model file is still plain GGUF to other programs.
  const file = join(place.home, 'tiny.gguf');
  await owner.call('models:export', { name: TINY_MODEL, path: file });
  const options = `--alias ${TINY_MODEL} --port 0 --ctx-size 1024 --parallel 1 --threads 1 --api-key ${KEY} --offline`;
  llamaServer = spawn(await llamaServerProgram(), ['--model', file, ...options.split(' ')], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let log = '';
  llamaServer.stderr!.on('data', (text) => (log += text));
  const url = await vi.waitUntil(() => /is listening on (http:\S+)/.exec(log)?.[1], { timeout: 60_000 });
  servers['llama-server'] = { LLM_API_URL: `${url}/v1/`, LLM_API_KEY: KEY };
  studio = await startLmStudio(TINY_MODEL, url, KEY);
  servers['LM Studio'] = { LLM_API_URL: studio.url };
}, 600_000);

afterAll(async () => {
  await place.remove();
  studio?.close();
  if (llamaServer?.kill('SIGKILL')) await once(llamaServer, 'exit');
});

describe.each([
  ['Ollama', 'ollama'],
  ['llama-server', 'openai'],
  ['LM Studio', 'lm-studio'],
])('%s', (server, kind) => {
  let app: ReturnType<typeof place.open>;
  beforeAll(() => void (app = place.open({ ...servers[server], LLM_MODEL: TINY_MODEL })));
  afterAll(() => app.close());

  const counting = [
    { role: 'user', content: 'Count to twenty.' },
    { role: 'assistant', content: '1, 2, 3, 4,' },
  ] as const;
  const count = (request = {}) => app.say('', { messages: [...counting], maxTokens: 12, ...request });

  test('is recognised, and lists its models', async () => {
    expect(await app.call('models:list', undefined)).toMatchObject({
      server: { kind },
      chosen: TINY_MODEL,
      remote: null,
    });
    expect((await app.models.get()).contextTokens).toBe(1024);
    await expect(app.models.get('absent')).rejects.toMatchObject({ code: 'model-missing' });
  });

  test('streams the continuation of a prefill, with probabilities and counts', async () => {
    const pieces: string[] = [];
    const reply = await count({ onText: (piece: string) => void pieces.push(piece) });
    expect(reply).toMatchObject({ text: pieces.join(''), finish: 'length', tokensWritten: 12 });
    expect(reply.text).toMatch(/^ ?5, 6, 7/);
    expect(reply.tokens.length).toBeGreaterThan(8);
    expect(reply.tokens.every(({ logprob }) => logprob <= 0)).toBe(true);
    expect(reply.tokensRead).toBeGreaterThan(15);
  });

  test('ends at a stop string, or when the caller has had enough', async () => {
    const stopped = await count({ stop: [', 7'] });
    expect([stopped.text.trim(), stopped.finish]).toEqual(['5, 6', 'stop']);
    const enough = await count({ onText: (piece: string) => (piece.includes('6') ? 'enough' : undefined) });
    expect([enough.text.trim(), enough.finish]).toEqual(['5, 6', 'stop']);
  });

  test('follows a JSON schema', async () => {
    const format = {
      type: 'object',
      properties: { sure: { type: 'boolean' } },
      required: ['sure'],
      additionalProperties: false,
    };
    expect(JSON.parse((await app.say('Is water wet? Reply in JSON.', { format })).text)).toEqual({
      sure: expect.any(Boolean),
    });
  });

  test('refuses a prompt that does not fit, however it is split into turns', async () => {
    const turn = { role: 'user', content: 'many words '.repeat(200) } as const;
    const reply = { role: 'assistant', content: 'Yes.' } as const;
    for (const messages of [[{ ...turn, content: turn.content.repeat(4) }], [turn, reply, turn, reply, turn]]) {
      await expect(app.say('', { messages })).rejects.toMatchObject({ code: 'prompt-too-long' });
    }
  });

  test('can be stopped, and then answers again', async () => {
    const stop = new AbortController();
    await expect(count({ signal: stop.signal, onText: () => stop.abort() })).rejects.toMatchObject({
      name: 'AbortError',
    });
    expect((await count({ maxTokens: 3 })).text).toContain('5');
  });
});

test('a wrong key is named as the cause', async () => {
  const app = place.open({ ...servers['llama-server'], LLM_API_KEY: 'wrong' });
  await expect(app.say('Hello')).rejects.toMatchObject({ code: 'model-key' });
});

test('LM Studio is asked to unload what we loaded, and nothing else', async () => {
  const ours = place.open(servers['LM Studio']);
  await ours.say('Hello', { maxTokens: 2 });
  expect(studio.instances).toMatchObject([{ config: { context_length: 1024 } }]);
  await ours.close();
  expect(studio.instances).toEqual([]);

  studio.instances.push({ id: 'theirs', config: { context_length: 256 } });
  const guest = place.open(servers['LM Studio']);
  await expect(guest.say('word '.repeat(200))).rejects.toMatchObject({ code: 'prompt-too-long' });
  expect(await guest.call('models:unload', undefined)).toBeNull();
  await guest.close();
  expect(studio.instances).toHaveLength(1);
});

test('an installed Ollama or LM Studio is found with its models', async () => {
  const urls = [servers.Ollama!.LLM_API_URL, studio.url];
  const { servers: found, files } = await findNearby({ urls, folder: join(place.home, 'none') });
  expect(found).toMatchObject([
    { kind: 'ollama', models: expect.arrayContaining([TINY_MODEL]) },
    { kind: 'lm-studio', models: [TINY_MODEL] },
  ]);
  expect(files).toEqual([]);
});
