import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { startScriptedModel, type ScriptedModel } from '../support/scripted-model.ts';
import { modelHome, type ModelHome } from './model-app.ts';

const models = { small: 1e8, other: 1e8, 'far:cloud': 300, huge: 1e13 };
const prefix = [{ role: 'system' as const, content: 'The schema.' }];
let place: ModelHome;
let server: ScriptedModel;
let app: ReturnType<ModelHome['open']>;

beforeEach(async () => {
  place = modelHome();
  server = await startScriptedModel('Hello there', { models, contextTokens: 32_768 });
  app = place.open({ LLM_API_URL: server.url });
});
afterEach(async () => {
  await place.remove();
  await server.close();
});

const warm = async (messages = prefix) => (await app.models.get()).warm(messages);

/** Has the server hold a question. Its reply comes on `finish`. */
async function answering() {
  const { promise: held, resolve: finish } = Promise.withResolvers<void>();
  server.reply(() => held.then(() => 'Hello there'));
  const reply = app.say('First');
  reply.catch(() => {});
  await expect.poll(() => server.requests).toHaveLength(1);
  return { reply, finish };
}

describe('requests', () => {
  test('a warm-up and a question load the model alike, with no truncation, thinking or penalty', async () => {
    await warm();
    await app.say('Hi');
    for (const { body } of [server.warmUps[0]!, server.requests[0]!]) {
      expect(body).toMatchObject({ truncate: false, shift: false, think: false, keep_alive: 600 });
      expect(body.options).toMatchObject({ num_ctx: 8192, repeat_penalty: 1, temperature: 0 });
      expect(body.options).not.toHaveProperty('num_thread');
    }
  });

  test('a preset that the user picks sets the threads of another server too', async () => {
    await app.call('models:set-cooling', { preset: 'cool' });
    await app.say('Hi');
    expect(server.requests[0]!.body).toMatchObject({
      keep_alive: 120,
      options: { num_ctx: 4096, num_thread: expect.any(Number) },
    });
  });

  test('a prefix is read once, and again after another has displaced it', async () => {
    await Promise.all([warm(), warm()]);
    await app.say('', { messages: [...prefix, { role: 'user', content: 'Hi' }] });
    await warm();
    expect(server.warmUps).toHaveLength(1);
    await app.say('Something else');
    await warm();
    expect(server.warmUps).toHaveLength(2);
  });

  test('requests wait their turn, visibly, and one that is stopped meanwhile is never sent', async () => {
    const stop = new AbortController();
    const { reply: first, finish } = await answering();
    const [second, third] = [app.say('Second', { signal: stop.signal }), app.say('Third')];
    await expect.poll(app.status).toMatchObject({ activity: 'answering', waiting: 2 });
    stop.abort();
    await expect(second).rejects.toMatchObject({ name: 'AbortError' });
    finish();
    await Promise.all([first, third]);
    expect(server.requests.map(({ question }) => question)).toEqual(['First', 'Third']);
  });

  test.each([
    [{ text: 'SELECT', fault: 'hang' }, 'model-hung'],
    [{ fault: 'hang' }, 'model-hung'],
    [{ text: 'SELECT', fault: 'cut' }, 'model-cut-short'],
    [{ text: 'SELECT', fault: 'drop' }, 'model-crashed'],
    [{ text: 'SELECT', fault: 'error' }, 'model-failed'],
    [{ text: `SELECT a${' OR name = 1'.repeat(60)}` }, 'model-repeats'],
  ] as const)('%j fails as %s, and the next request works', async (reply, code) => {
    const impatient = place.open({
      LLM_API_URL: server.url,
      SHOPTALK_MODEL_TIMEOUT: code === 'model-hung' ? '1' : '',
    });
    server.reply([reply, 'Fine']);
    await expect(impatient.say('Hi', { maxTokens: 500 })).rejects.toMatchObject({ code });
    expect((await impatient.say('Hi')).text).toBe('Fine');
  });

  test('a long query of similar lines is no loop', async () => {
    const months = Array.from({ length: 12 }, (_, month) => `SUM(CASE WHEN month = ${month} THEN total ELSE 0 END)`);
    server.reply(`SELECT ${months.join(', ')} FROM sales`);
    expect((await app.say('Hi', { maxTokens: 500 })).finish).toBe('stop');
  });

  test('a server that has gone is named', async () => {
    await app.say('Hi');
    await server.close();
    await expect(app.say('Hi')).rejects.toThrow(`Nothing answers at ${server.url}`);
    expect(await app.call('models:list', undefined)).toMatchObject({
      server: { kind: null },
      problem: expect.any(String),
    });
  });
});

describe('choosing', () => {
  test('the argument comes before the variable, and that before the saved choice', async () => {
    await app.call('models:choose', { name: 'other' });
    expect((await place.open({ LLM_API_URL: server.url }).models.get()).name).toBe('other');
    const { models: withVariable } = place.open({ LLM_API_URL: server.url, OLLAMA_MODEL: 'small' });
    expect((await withVariable.get()).name).toBe('small');
    expect((await withVariable.get('Other:latest')).name).toBe('other');
  });

  test('switching unloads the model before, and deleting the chosen one falls back', async () => {
    await app.say('Hi');
    await app.call('models:load', { name: 'other' });
    expect([...server.loaded]).toEqual(['other']);
    await app.call('models:remove', { name: 'other' });
    expect((await app.models.get()).name).toBe('small');
  });

  test('a model that is too large, or in the cloud, is never chosen by itself', async () => {
    await Promise.all(['small', 'other'].map((name) => app.call('models:remove', { name })));
    await expect(app.say('Hi')).rejects.toMatchObject({ code: 'no-model' });
    await expect(app.say('Hi', {}, 'huge')).rejects.toMatchObject({ code: 'model-too-large' });
    expect(server.loaded.size).toBe(0);
    await app.call('models:load', { name: 'huge', anyway: true });
    expect((await app.say('Hi')).text).toBe('Hello there');
  });

  test('a server chosen in the app must answer, and is remembered', async () => {
    const own = place.open();
    await expect(own.call('models:connect', { url: 'ftp://x' })).rejects.toMatchObject({ code: 'bad-server' });
    await own.call('models:connect', { url: ` ${server.url.replace('http://', '')}/api/chat ` });
    expect((await place.open().call('models:list', undefined)).server).toEqual({
      kind: 'ollama',
      url: server.url,
      fixed: false,
    });
  });
});

describe('consent', () => {
  // This spelling reaches the scripted server, but is not one that counts as this machine.
  const elsewhere = () => ({ LLM_API_URL: server.url.replace('127.0.0.1', '[::ffff:127.0.0.1]'), LLM_MODEL: 'small' });
  const cloud = () => ({ LLM_API_URL: server.url, LLM_MODEL: 'far:cloud' });

  test.each([
    ['another machine', elsewhere],
    ['a cloud model', cloud],
  ])('nothing goes to %s before it is given, or after it is withdrawn', async (_, env) => {
    app = place.open(env());
    await expect(app.say('Secret')).rejects.toMatchObject({ code: 'model-consent' });
    await expect(warm()).rejects.toMatchObject({ code: 'model-consent' });

    const destination = await app.call('models:allow', { allowed: true });
    expect((await app.call('models:list', undefined)).remote).toEqual({ destination, allowed: true });
    const model = await app.models.get();
    await app.say('Allowed');
    await app.call('models:allow', { allowed: false });
    await expect(model.chat({ messages: prefix, maxTokens: 5 })).rejects.toMatchObject({ code: 'model-consent' });
    expect([...server.warmUps, ...server.requests].map(({ question }) => question)).toEqual(['Allowed']);
  });
});

describe('unloading on another server', () => {
  test('a command leaves the model to the server’s idle time, and a window unloads it on quitting', async () => {
    await app.say('Hi');
    await app.close();
    expect([...server.loaded]).toEqual(['small']);

    app = place.open({ LLM_API_URL: server.url });
    await app.status();
    await app.say('Hi');
    await app.close();
    expect([...server.loaded]).toEqual([]);
  });

  test('a later command can unload what an earlier one loaded', async () => {
    await app.call('models:load', { name: 'other' });
    await app.close();
    server.loaded.add('small');
    expect(await place.open({ LLM_API_URL: server.url }).call('models:unload', undefined)).toBe('other');
    expect([...server.loaded]).toEqual(['small']);
  });

  test('a model that was there before us is left as it is', async () => {
    server.loaded.add('small');
    await app.status();
    await app.say('Hi');
    expect(server.requests[0]!.body.keep_alive).toBeUndefined();
    expect(await app.call('models:unload', undefined)).toBeNull();
    await app.close();
    expect([...server.loaded]).toEqual(['small']);
  });
});

describe('cooling', () => {
  test('Cool down now ends the answer, and nothing warms the model until the next question', async () => {
    const { reply, finish } = await answering();
    expect(await app.call('models:unload', undefined)).toBe('small');
    await expect(reply).rejects.toMatchObject({ code: 'stopped' });
    await warm();
    expect(server.loaded.size).toBe(0);
    finish();
    await app.say('Again');
    expect(await app.status()).toMatchObject({ loaded: { name: 'small' }, reason: null });
  });

  test('sleep lets the answer finish, then unloads and says why', async () => {
    const { reply, finish } = await answering();
    app.power({ kind: 'suspend' });
    finish();
    expect((await reply).text).toBe('Hello there');
    await expect.poll(() => server.loaded.size).toBe(0);
    expect((await app.status()).reason).toContain('sleep');
  });

  test('critical heat ends the answer, and refuses the next', async () => {
    const { reply } = await answering();
    app.power({ kind: 'thermal', state: 'critical' });
    await expect(reply).rejects.toMatchObject({ code: 'too-hot' });
    await expect(app.say('Again')).rejects.toMatchObject({ code: 'too-hot' });
    await warm();
    expect(server.loaded.size).toBe(0);
  });

  test('lasting heat unloads between questions', async () => {
    await app.say('Hi');
    app.power({ kind: 'thermal', state: 'serious' });
    const later = vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 31_000);
    await app.models.watch.tick().finally(() => later.mockRestore());
    expect(await app.status()).toMatchObject({ loaded: null, preset: 'cool', reason: expect.stringContaining('hot') });
    await warm();
    expect(server.loaded.size).toBe(0);
    expect((await app.say('Again')).text).toBe('Hello there');
  });

  test('battery steps the preset down but keeps its context, unless that is switched off', async () => {
    await app.call('models:set-cooling', { preset: 'fast' });
    app.power({ kind: 'battery', onBattery: true });
    await app.say('Hi');
    expect(await app.status()).toMatchObject({ preset: 'balanced', reason: expect.stringContaining('battery') });
    expect(server.requests[0]!.body).toMatchObject({ keep_alive: 600, options: { num_ctx: 16_384 } });
    await app.call('models:set-cooling', { preset: 'fast', automatic: false });
    expect(await app.status()).toMatchObject({ preset: 'fast', reason: null });
  });
});
