import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { errorInfo, ShoptalkError } from '../../../shared/errors.ts';
import { Download } from '../../../shared/models.ts';
import type { Store } from '../../store/store.ts';
import { isThisMachine } from '../providers/address.ts';
import type { Endpoint } from '../providers/http.ts';
import { ollamaClient } from '../providers/ollama.ts';
import { blobFolder } from '../runner/runner.ts';
import type { Server } from '../servers.ts';
import { CURATED } from './curated.ts';
import { requireSpace } from './disk.ts';

const SAVE_EVERY_MS = 1000;
const SPEED_OVER_MS = 8000;

/** A model comes as layers, each named by its checksum. */
const Saved = Download.extend({ layers: z.record(z.string(), z.object({ done: z.number(), total: z.number() })) });
type Saved = z.infer<typeof Saved>;

interface Active {
  download: Saved;
  pause: AbortController;
  finished: Promise<void>;
}

/** Ollama fetches, resumes and checks the bytes. This keeps track of them, across restarts too. */
export function createDownloads(home: string, store: Store, onChange: () => void) {
  const saved = store.collection('model-downloads', Saved);
  const active = new Map<string, Active>();

  /** Saved as it would be found after a kill. */
  function save(download: Saved): void {
    const state = download.state === 'failed' ? 'failed' : 'paused';
    saved.put(download.name, { ...download, state, bytesPerSecond: null });
  }

  async function pull(endpoint: Endpoint, download: Saved, checksSpace: boolean, signal: AbortSignal): Promise<void> {
    const { name, layers } = download;
    // Ollama asks for this before it will use plain HTTP.
    const insecure = name.includes('/') && isThisMachine(`http://${name}`);
    const model = insecure ? `http://${name}` : name;
    const samples: { at: number; bytes: number }[] = [];
    const seen = new Set<string>();
    let savedAt = 0;
    for await (const line of await ollamaClient(endpoint, signal).pull({ model, insecure, stream: true })) {
      const at = performance.now();
      if (line.digest && line.total) {
        if (!seen.has(line.digest) && checksSpace) {
          await requireSpace(home, line.total - Math.max(line.completed ?? 0, layers[line.digest]?.done ?? 0));
        }
        // What a resumed download starts with is not speed.
        if (!seen.has(line.digest) || samples.at(-1)?.bytes === 0) samples.length = 0;
        seen.add(line.digest);
        layers[line.digest] = { done: line.completed ?? 0, total: line.total };
        const sum = (part: 'done' | 'total') => Object.values(layers).reduce((all, layer) => all + layer[part], 0);
        samples.push({ at, bytes: sum('done') });
        while (at - samples[0]!.at > SPEED_OVER_MS) samples.shift();
        const seconds = (at - samples[0]!.at) / 1000;
        const bytesPerSecond = seconds > 0.5 ? Math.max(0, sum('done') - samples[0]!.bytes) / seconds : null;
        Object.assign(download, { state: 'running', doneBytes: sum('done'), totalBytes: sum('total'), bytesPerSecond });
      } else if (line.status.startsWith('verifying')) download.state = 'verifying';
      if (at - savedAt > SAVE_EVERY_MS) {
        savedAt = at;
        save(download);
      }
      onChange();
    }
  }

  async function run(server: Server, download: Saved, signal: AbortSignal): Promise<void> {
    try {
      if (server.runner) await requireSpace(home, (download.totalBytes ?? 0) - download.doneBytes);
      await server.use(async ({ kind }, endpoint) => {
        if (kind !== 'ollama')
          throw new ShoptalkError('not-managed', `Download models in the program that runs at ${server.id}.`);
        await pull(endpoint, download, server.runner !== null, signal).catch((error) => {
          throw explainPull(error, download.name);
        });
      });
      saved.delete(download.name);
    } catch (error) {
      save(signal.aborted ? download : { ...download, state: 'failed', error: errorInfo(error).message });
      throw signal.aborted ? signal.reason : error;
    } finally {
      active.delete(download.name);
      onChange();
    }
  }

  async function pause(name: string): Promise<void> {
    const running = active.get(name);
    running?.pause.abort();
    await running?.finished.catch(() => {});
  }

  return {
    busy: () => active.size > 0,
    list(): Download[] {
      const all = new Map(saved.list().map((download) => [download.name, download]));
      for (const { download } of active.values()) all.set(download.name, download);
      return [...all.values()].map((download) => Download.parse(download));
    },
    /** Starts or resumes, and settles when the model is installed, paused or has failed. */
    start(server: Server, name: string): Promise<void> {
      if (active.has(name)) return active.get(name)!.finished;
      const totalBytes = CURATED.find((model) => model.name === name)?.bytes ?? null;
      const before = saved.get(name) ?? { name, doneBytes: 0, totalBytes, layers: {} };
      const download: Saved = { ...before, state: 'starting', bytesPerSecond: null, error: null };
      save(download);
      const pausing = new AbortController();
      const finished = run(server, download, pausing.signal);
      active.set(name, { download, pause: pausing, finished });
      onChange();
      return finished;
    },
    pause,
    pauseAll: () => Promise.all([...active.keys()].map(pause)),
    /** Gives up on a download, and frees the disk space that it took. */
    async discard(name: string): Promise<void> {
      await pause(name);
      const blobs = blobFolder(home);
      const layers = Object.keys(saved.get(name)?.layers ?? {}).map((digest) => digest.replace(':', '-'));
      for (const file of await readdir(blobs).catch(() => [])) {
        const unfinished = layers.some((layer) => file.startsWith(`${layer}-partial`));
        if (unfinished) await rm(join(blobs, file), { force: true, maxRetries: 5 });
      }
      saved.delete(name);
      onChange();
    },
  };
}

const PULL_FAILURES: [sign: RegExp, message: string][] = [
  [/no space left|not enough space/i, 'the disk is full. Free some space, then resume.'],
  [/digest mismatch/i, 'it arrived damaged and was thrown away. Download it again.'],
  [/newer version|: 412\b/i, 'it needs a newer runner. Update Shoptalk, or choose another model.'],
  [/sharded/i, 'it is split into several files. Choose a version that is a single file.'],
  [/not gguf|not compatible/i, 'it is not in GGUF form. Look for a repository whose name ends in GGUF.'],
  [/does not exist|not found|: 40[014]\b/i, 'no public model has that name. Check its spelling.'],
  [
    /dial tcp|no such host|timeout|max retries|connection re|\bEOF\b|ECONNRESET|aborted|hang up|did not receive/i,
    'the connection failed. Check it, then resume: what has arrived is kept.',
  ],
];

function explainPull(error: Error, name: string): Error {
  if (error instanceof ShoptalkError || (error as { code?: string }).code === 'ECONNREFUSED') return error;
  const cause = PULL_FAILURES.find(([sign]) => sign.test(error.message))?.[1] ?? error.message;
  return new ShoptalkError('download-failed', `${name} could not be downloaded: ${cause}`, { cause: error });
}
