import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, statfsSync } from 'node:fs';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { blobFolder } from '../../src/main/models/runner/runner.ts';
import { serveApp } from '../support/served-app.ts';
import { modelHome, NO_MODEL_ENV, type ModelHome } from './model-app.ts';
import { startRegistry } from './registry.ts';

const weights = randomBytes(8e6);
const patiently = { timeout: 20_000 };
let place: ModelHome;
let registry: Awaited<ReturnType<typeof startRegistry>>;

beforeEach(async () => {
  place = modelHome();
  registry = await startRegistry(weights);
});
afterEach(async () => {
  await place.remove();
  registry.close();
});

const installed = async (app) =>
  (await app.call('models:list', undefined)).models.filter((model) => model.installed).map((model) => model.name);

async function downloadHalf(app) {
  registry.cut = { share: 0.5, how: 'stall' };
  await app.call('models:download', { name: registry.model });
  await vi.waitFor(async () => {
    const { downloads } = await app.call('models:status', undefined);
    expect(downloads).toMatchObject([{ state: 'running', doneBytes: 4e6, totalBytes: 8e6 }]);
  }, patiently);
  registry.cut = null;
}

test('a first start recommends one model, says what to do, and starts no runner', async () => {
  const app = place.open();
  const list = await app.call('models:list', undefined);
  expect(list).toMatchObject({ chosen: null, problem: null, server: { kind: 'own' } });
  expect(list.models.filter((model) => model.recommended)).toMatchObject([{ fits: true, installed: false }]);
  await expect(app.say('Hello')).rejects.toMatchObject({ code: 'no-model' });
  expect(existsSync(`${place.home}/runner`)).toBe(false);
});

test('a download whose connection drops halfway goes on from there', async () => {
  const app = place.open();
  registry.cut = { share: 0.5, how: 'drop' };
  await app.call('models:download', { name: registry.model, wait: true });
  expect(await installed(app)).toEqual([registry.model]);
  expect(registry.served).toBe(weights.length);
  expect((await app.status()).downloads).toEqual([]);
});

test('a paused download resumes after a restart', async () => {
  const first = place.open();
  await downloadHalf(first);
  await first.call('models:pause-download', { name: registry.model });
  await first.close();

  const second = place.open();
  expect((await second.status()).downloads).toMatchObject([{ name: registry.model, state: 'paused', doneBytes: 4e6 }]);
  expect(await installed(second)).toEqual([]);
  await second.call('models:download', { name: registry.model, wait: true });
  expect(await installed(second)).toEqual([registry.model]);
  expect(registry.served).toBe(weights.length);
});

test('a download survives the app being killed, and no process does', async () => {
  const killed = await serveApp({ ...NO_MODEL_ENV, SHOPTALK_HOME: place.home });
  await downloadHalf(killed).finally(() => killed.end('SIGKILL'));
  await vi.waitFor(() => expect(place.processes()).toEqual([]), patiently);

  const app = place.open();
  expect((await app.status()).downloads).toMatchObject([{ name: registry.model, state: 'paused' }]);
  await app.call('models:download', { name: registry.model, wait: true });
  expect(await installed(app)).toEqual([registry.model]);
  expect(registry.served).toBe(weights.length);
});

test('cancelling a download gives its disk space back', async () => {
  const app = place.open();
  await downloadHalf(app);
  await app.call('models:discard-download', { name: registry.model });
  expect((await app.status()).downloads).toEqual([]);
  await app.close();
  expect(readdirSync(blobFolder(place.home))).toEqual([]);
});

test('a damaged download is refused, and the next try is whole', async () => {
  const app = place.open();
  registry.corrupt = true;
  await expect(app.call('models:download', { name: registry.model, wait: true })).rejects.toThrow('arrived damaged');
  expect(await installed(app)).toEqual([]);
  registry.corrupt = false;
  await app.call('models:download', { name: registry.model, wait: true });
  expect(await installed(app)).toEqual([registry.model]);
});

test('a misspelt name is explained, and leaves nothing to resume', async () => {
  const app = place.open();
  const name = `${registry.host}/library/tinny:v1`;
  await expect(app.call('models:download', { name, wait: true })).rejects.toThrow('no public model has that name');
  expect((await app.status()).downloads).toEqual([]);
});

test('a model larger than the free disk is refused with both figures', async () => {
  const app = place.open();
  const { bavail, bsize } = statfsSync(place.home);
  Object.assign(registry, { claimedBytes: bavail * bsize + 5e9, cut: { share: 0, how: 'stall' } });
  await expect(app.call('models:download', { name: registry.model, wait: true })).rejects.toThrow(
    /needs [\d.]+ GB of disk space, and .* is free/,
  );
});
