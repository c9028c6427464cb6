import { expect, test } from 'vitest';
import { describeDownload } from '../../../shared/describe-download.ts';
import { isThisMachine, serverUrl } from '../providers/address.ts';
import { automaticChoice, listModels } from './listing.ts';
import { modelName, nameFromFile } from './names.ts';

const machine = (gibibytes: number) => ({ bytes: gibibytes * 2 ** 30, processors: 12, contextTokens: 8192 });

test.each([
  [3.8, undefined],
  [5.8, 'qwen3:1.7b'],
  [7.4, 'qwen3:4b-instruct'],
  [12, 'qwen3:4b-instruct'],
  [15.3, 'qwen3.5:9b'],
  [23.4, 'gemma4:12b-it-qat'],
  [128, 'gemma4:12b-it-qat'],
])('a machine that reports %d GiB is recommended %s', (gibibytes, name) => {
  expect(listModels([], machine(gibibytes)).find((model) => model.recommended)?.name).toBe(name);
});

test('a slow processor is recommended a quick model, however much memory it has', () => {
  const recommended = (processors: number) =>
    listModels([], { ...machine(32), processors }).find((model) => model.recommended)?.name;
  expect([2, 8].map(recommended)).toEqual(['qwen3:4b-instruct', 'qwen3.5:9b']);
});

test('the context and the prompt cache count against a model whose file alone would fit', () => {
  const installed = [{ name: 'wide', bytes: 4e9, bytesPerToken: 200_000 }];
  const [model] = listModels(installed, machine(8));
  expect(model).toMatchObject({ fits: false, memoryBytes: 4e9 + 200_000 * 8192 + 2 ** 29 + 3e8 });
  expect(automaticChoice(listModels(installed, machine(8)))).toBeNull();
  expect(automaticChoice(listModels(installed, { ...machine(8), contextTokens: 2048 }))).toBe('wide');
});

test.each([
  [' llama3.2:latest ', 'llama3.2'],
  ['ollama run qwen3:4b', 'qwen3:4b'],
  ['https://ollama.com/library/qwen3:4b', 'qwen3:4b'],
  ['https://ollama.com/owner/model/', 'owner/model'],
  ['owner/Model-7B-GGUF:Q4_K_M', 'hf.co/owner/Model-7B-GGUF:Q4_K_M'],
  ['https://huggingface.co/owner/Model-GGUF/tree/main', 'hf.co/owner/Model-GGUF'],
  ['https://huggingface.co/owner/repo/resolve/main/model-Q8_0.gguf?download=true', 'hf.co/owner/repo:model-Q8_0.gguf'],
])('%j names %s', (typed, name) => expect(modelName(typed)).toBe(name));

test.each(['the best one', '../../weights', 'a:b:c', 'C:\\models\\x.gguf'])('%j is no name', (typed) => {
  expect(() => modelName(typed)).toThrow('is not a model’s name');
});

test('any file name gives a valid model name', () => {
  const names = ['/a/Mon modèle (1).GGUF', '模型.gguf', '.Qwen3-4B.Q4_K_M.gguf'].map((path) =>
    modelName(nameFromFile(path)),
  );
  expect(names).toEqual(['mon-modele-1', 'imported', 'qwen3-4b.q4_k_m']);
});

test('addresses are tidied, and only loopback counts as this machine', () => {
  const typed = ['localhost:11434/', 'http://[::1]:8080/v1/chat/completions', 'https://example.test/openai/v1/'];
  expect(typed.map(serverUrl)).toEqual([
    'http://localhost:11434',
    'http://[::1]:8080/v1',
    'https://example.test/openai/v1',
  ]);
  expect(typed.map(serverUrl).map(isThisMachine)).toEqual([true, true, false]);
  expect(['http://localhost.example.test', 'http://127.0.0.1.example.test'].some(isThisMachine)).toBe(false);
  expect(() => serverUrl('http://me:secret@example.test')).toThrow(/^Leave the name and password out/);
});

test('progress gives the amount, the speed and the time left', () => {
  const download = {
    name: 'm',
    state: 'running',
    doneBytes: 7e8,
    totalBytes: 2.5e9,
    bytesPerSecond: 6e6,
    error: null,
  } as const;
  expect(describeDownload(download)).toBe('700 MB of 2.5 GB · 6 MB/s · 5 min left');
});
