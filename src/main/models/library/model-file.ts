import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { appendFile, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { finished, pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { ShoptalkError } from '../../../shared/errors.ts';
import { writeWhole } from '../../files/write-whole.ts';
import { send, sendJson, succeeded, type Endpoint } from '../providers/http.ts';
import { ollamaClient } from '../providers/ollama.ts';
import { requireSpace } from './disk.ts';
import { modelName, nameFromFile } from './names.ts';

/**
 * A model file is GGUF. One that we write ends with a label (JSON, its length, this mark), which other programs
 * ignore. The label holds the checksum, and the chat template that Ollama keeps outside the weights.
 */
const MARK = Buffer.from('SHOPTALK');
const FOOTER_BYTES = 4 + MARK.length;

const Label = z.object({
  name: z.string(),
  sha256: z.string().regex(/^[0-9a-f]{64}$/),
  recipe: z.object({
    template: z.string().optional(),
    system: z.string().optional(),
    license: z.string().optional(),
    renderer: z.string().optional(),
    parser: z.string().optional(),
    parameters: z.object({ stop: z.array(z.string()) }).optional(),
  }),
});
type Label = z.infer<typeof Label>;

export interface Copying {
  signal: AbortSignal;
  /** From 0 to 1. */
  onProgress(done: number): void;
}

export interface ModelFile {
  path: string;
  /** The name that it was saved under, or one made from the file's. */
  name: string;
  weightBytes: number;
  label: Label | null;
}

function badFile(path: string, problem: string): ShoptalkError {
  return new ShoptalkError('bad-model-file', `${basename(path)} ${problem}`);
}

const DAMAGED = 'is damaged or incomplete. Copy or download it again.';

export async function openModelFile(path: string): Promise<ModelFile> {
  const stats = await stat(path).catch(() => null);
  if (!stats?.isFile()) throw badFile(path, stats ? 'is a folder. Choose the .gguf file in it.' : 'was not found.');
  if (/-\d{5}-of-\d{5}\.gguf$/i.test(path))
    throw badFile(path, 'is one part of a split model. Get a version that is a single file.');
  const read = (start: number, length: number) => buffer(createReadStream(path, { start, end: start + length - 1 }));
  if (stats.size < 24 || String(await read(0, 4)) !== 'GGUF')
    throw badFile(path, 'is not a model file. Model files are GGUF, and end in .gguf.');

  const footer = await read(stats.size - FOOTER_BYTES, FOOTER_BYTES);
  if (!footer.subarray(4).equals(MARK)) return { path, name: nameFromFile(path), weightBytes: stats.size, label: null };
  try {
    const labelBytes = z.number().max(1e6).parse(footer.readUInt32LE());
    const weightBytes = stats.size - FOOTER_BYTES - labelBytes;
    const label = Label.parse(JSON.parse(String(await read(weightBytes, labelBytes))));
    return { path, name: modelName(label.name), weightBytes, label };
  } catch {
    throw badFile(path, DAMAGED);
  }
}

async function* weightsOf(path: string, bytes: number, { signal, onProgress }: Copying): AsyncGenerator<Buffer> {
  let done = 0;
  for await (const chunk of createReadStream(path, { end: bytes - 1, signal, highWaterMark: 2 ** 20 })) {
    yield chunk;
    onProgress((done += chunk.length) / bytes);
  }
}

/** `blobFolder` is the server's own store, if we may clear a refused file from it. Ollama has no call for that. */
export async function importModel(
  endpoint: Endpoint,
  file: ModelFile,
  copying: Copying,
  blobFolder: string | null,
): Promise<void> {
  const { path, name, weightBytes, label } = file;
  const { signal } = copying;
  let sha256 = label?.sha256;

  /** Fails before the upload ends, because Ollama would keep a damaged one. */
  async function* checked(onProgress: Copying['onProgress']): AsyncGenerator<Buffer> {
    const hash = createHash('sha256');
    for await (const chunk of weightsOf(path, weightBytes, { signal, onProgress })) {
      hash.update(chunk);
      yield chunk;
    }
    const found = hash.digest('hex');
    if ((sha256 ??= found) !== found) throw badFile(path, DAMAGED);
  }

  // An upload is addressed by its checksum, so a file without a label is read twice.
  const head = label ? 0 : 0.5;
  if (!label) await finished(Readable.from(checked((done) => copying.onProgress(done * head))).resume());
  const digest = `sha256:${sha256}`;
  const blob = `${endpoint.url}/api/blobs/${digest}`;
  const isNew = !(await send(blob, { method: 'HEAD', signal }, endpoint.apiKey)).ok;
  try {
    if (isNew) {
      const body = Readable.from(checked((done) => copying.onProgress(head + done * (1 - head))));
      await succeeded(await send(blob, { method: 'POST', body, signal }, endpoint.apiKey));
    }
    const model = { model: name, files: { 'model.gguf': digest }, ...label?.recipe, stream: false };
    // Once it has begun, the model may be made whether or not we wait.
    await (await sendJson(endpoint, '/api/create', model, new AbortController().signal)).text();
  } catch (error) {
    if (isNew && blobFolder) await rm(join(blobFolder, `sha256-${sha256}`), { force: true });
    const unreadable = /EOF|exceeds file size|invalid|unsupported/i.test(String(error));
    throw unreadable ? badFile(path, DAMAGED) : error;
  }
}

/** The file appears under its name only when it is whole and on the stick. */
export async function exportModel(
  endpoint: Endpoint,
  name: string,
  stop: string[],
  path: string,
  copying: Copying,
): Promise<void> {
  const shown = await ollamaClient(endpoint).show({ model: name });
  const line = (word: string) => new RegExp(`^${word} (.+)$`, 'm').exec(shown.modelfile ?? '')?.[1];
  const weights = line('FROM') ?? '';
  const sha256 = /sha256-([0-9a-f]{64})$/.exec(weights)?.[1];
  const source = sha256 && (await openModelFile(weights).catch(() => null));
  if (!source)
    throw new ShoptalkError(
      'not-copyable',
      `${name} is not kept as a single file that Shoptalk can read, so it cannot be copied.`,
    );

  const { template, system, license } = shown;
  // A Jinja template comes from the weights, and Ollama would refuse it as one of its own.
  const recipe = {
    template: template?.includes('{%') ? undefined : template,
    system,
    license,
    renderer: line('RENDERER'),
    parser: line('PARSER'),
    parameters: { stop },
  };
  const label = Buffer.from(JSON.stringify({ name, sha256, recipe } satisfies Label));
  const length = Buffer.alloc(4);
  length.writeUInt32LE(label.length);
  await writeWhole(path, async (partial) => {
    await requireSpace(dirname(path), source.weightBytes + label.length, FOOTER_BYTES);
    await pipeline(weightsOf(weights, source.weightBytes, copying), createWriteStream(partial)).catch((error) => {
      const problem =
        'is over 4 GB, which is more than this drive’s format holds in one file. Format the stick as exFAT.';
      throw error.code === 'EFBIG' ? badFile(path, problem) : error;
    });
    await appendFile(partial, Buffer.concat([label, length, MARK]), { flush: true });
  });
}
