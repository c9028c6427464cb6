import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { installOnce } from '../../scripts/setup/conda.js';
import { cacheFolder } from '../../scripts/setup/folders.js';
import { nodeHost } from '../../src/main/cli/node-host.ts';
import { send, sendJson, succeeded } from '../../src/main/models/providers/http.ts';
import { ollamaClient } from '../../src/main/models/providers/ollama.ts';
import { blobFolder, modelFolder, Runner } from '../../src/main/models/runner/runner.ts';

/** Answers questions about one table. */
export const REAL_MODEL = 'smollm2:360m';
/** Writes little usable SQL, but loads in a moment. */
export const TINY_MODEL = 'smollm2:135m';

const REPOSITORIES = {
  [REAL_MODEL]: 'HuggingFaceTB/SmolLM2-360M-Instruct',
  [TINY_MODEL]: 'HuggingFaceTB/SmolLM2-135M-Instruct',
};
const FILES = [
  'config.json',
  'generation_config.json',
  'model.safetensors',
  'special_tokens_map.json',
  'tokenizer.json',
  'tokenizer_config.json',
];
const LAST_CONVERTING_MINOR = 32;

/** ChatML. A last turn from the assistant stays open, so that it works as a prefill. */
const TEMPLATE = [
  '{{- $open := false }}{{ range $turn, $message := .Messages }}{{ if $turn }}<|im_end|>\n{{ end }}',
  '<|im_start|>{{ .Role }}\n{{ .Content }}{{ $open = eq .Role "assistant" }}{{ end }}',
  '{{ if not $open }}<|im_end|>\n<|im_start|>assistant\n{{ end }}',
].join('');

const cachedHome = join(cacheFolder(), 'test-models');
const never = new AbortController().signal;

/** Fetches both models into the user's cache, once. */
export function prepareRealModels(): Promise<void> {
  return installOnce(cachedHome, async () => {
    const runner = new Runner(nodeHost({ ...process.env, SHOPTALK_HOME: cachedHome }), () => 'normal');
    try {
      const url = await runner.url();
      const { version } = await ollamaClient({ url }).version();
      for (const [model, repository] of Object.entries(REPOSITORIES)) {
        console.error(`Fetching ${model} for the tests…`);
        // An old Ollama is the one installed where only package mirrors can be reached. A new one cannot convert.
        if (Number(version.split('.')[1]) <= LAST_CONVERTING_MINOR) await convert(url, model, repository);
        else await ollamaClient({ url }, never).pull({ model });
      }
    } finally {
      await runner.close();
    }
  });
}

/** Gives a home folder both models, for the app's own runner. The weights are linked, not copied. */
export async function installRealModels(home: string): Promise<void> {
  await prepareRealModels();
  cpSync(modelFolder(cachedHome), modelFolder(home), {
    recursive: true,
    verbatimSymlinks: true,
    filter: (path) => basename(path) !== 'blobs',
  });
  mkdirSync(blobFolder(home));
  for (const blob of readdirSync(blobFolder(cachedHome))) {
    symlinkSync(join(blobFolder(cachedHome), blob), join(blobFolder(home), blob));
  }
}

async function convert(url: string, model: string, repository: string): Promise<void> {
  const files: Record<string, string> = {};
  for (const file of FILES) {
    const response = await succeeded(await fetch(`https://huggingface.co/${repository}/resolve/main/${file}`));
    const body = await response.bytes();
    files[file] = `sha256:${createHash('sha256').update(body).digest('hex')}`;
    await succeeded(await send(`${url}/api/blobs/${files[file]}`, { method: 'POST', body }));
  }
  const recipe = { model, files, quantize: 'q8_0', template: TEMPLATE, parameters: { stop: ['<|im_end|>'] } };
  await (await sendJson({ url }, '/api/create', { ...recipe, stream: false }, never)).text();
  removeUnusedBlobs();
}

/** Converting leaves the original weights behind, twice over. */
function removeUnusedBlobs(): void {
  const entries = readdirSync(join(modelFolder(cachedHome), 'manifests'), { recursive: true, withFileTypes: true });
  const manifests = entries
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name)))
    .join();
  for (const blob of readdirSync(blobFolder(cachedHome))) {
    if (!manifests.includes(blob.replace('-', ':'))) rmSync(join(blobFolder(cachedHome), blob));
  }
}
