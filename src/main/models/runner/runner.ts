import { closeSync, mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { ShoptalkError } from '../../../shared/errors.ts';
import type { Host } from '../../../shared/host.ts';
import type { Tuning } from '../../../shared/models.ts';
import { PROMPT_CACHE_MIB } from '../library/fit.ts';
import { ollamaClient } from '../providers/ollama.ts';
import { waitFor } from '../wait-for.ts';
import { freePort } from './free-port.ts';
import { tether, type Hold } from './tether.ts';

const NICENESS = { lowest: 19, low: 10, normal: 0 };
const START_MS = 60_000;

type Priority = Tuning['priority'];

interface Running {
  url: string;
  priority: Priority;
  hold: Hold;
}

export const modelFolder = (home: string): string => join(home, 'models');
export const blobFolder = (home: string): string => join(modelFolder(home), 'blobs');

/** The app's own Ollama. All processes on one home folder share it, and it ends with the last of them. */
export class Runner {
  readonly #host: Host;
  readonly #folder: string;
  readonly #priority: () => Priority;
  #running: Running | null = null;
  #starting: Promise<Running> | null = null;
  #closed = false;

  constructor(host: Host, priority: () => Priority) {
    this.#host = host;
    this.#folder = join(host.home, 'runner');
    this.#priority = priority;
  }

  get running(): boolean {
    return this.#running?.hold.alive() ?? false;
  }

  /** Joins or starts it, also after a crash. */
  async url(): Promise<string> {
    if (this.#closed) throw AbortSignal.abort().reason;
    if (this.running) return this.#running!.url;
    this.#release();
    this.#starting ??= this.#joinOrStart().finally(() => (this.#starting = null));
    this.#running = await this.#starting;
    return this.#running.url;
  }

  /** A process cannot raise its own priority again, so a change needs a new one. Other users keep the old one going. */
  async applyPriority(): Promise<void> {
    if (this.#running && this.#running.priority !== this.#priority()) await this.#leave();
  }

  async kill(): Promise<void> {
    const hold = this.#running?.hold;
    hold?.kill();
    await waitFor(() => !hold?.alive(), 1000);
  }

  /** A crashed server's watchdog takes a moment to follow it, in which the next question would find it still held. */
  async clearIfDead(): Promise<void> {
    if (this.#running && !(await answers(this.#running.url))) await this.kill();
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#starting?.catch(() => {});
    await this.#leave();
  }

  #release(): void {
    this.#running?.hold.release();
    this.#running = null;
  }

  /** If we were its last user, this also waits for its end. */
  async #leave(): Promise<void> {
    const running = this.#running;
    if (!running) return;
    this.#release();
    await sleep(30);
    const shared = tether.join(this.#folder, running.hold.pid);
    if (shared) shared.release();
    else await waitFor(async () => !(await answers(running.url)), 2000);
  }

  async #joinOrStart(): Promise<Running> {
    mkdirSync(this.#folder, { recursive: true });
    // SQLite's file lock works on every system, and goes with a process that is killed.
    const lock = new Database(join(this.#folder, 'start.lock'), { timeout: 0 });
    try {
      const { installOllama, ollamaIn } = await import('./install.ts');
      const { resources, env } = this.#host;
      const program = resources ? ollamaIn(join(resources, 'ollama')) : await installOllama(env);
      if (!(await waitFor(() => take(lock), START_MS))) throw this.#failure('is held up by another Shoptalk');
      return (await this.#join()) ?? (await this.#start(program));
    } finally {
      lock.close();
    }
  }

  async #join(): Promise<Running | null> {
    const noted = readNote(join(this.#folder, 'runner.json'));
    const hold = noted && tether.join(this.#folder, noted.pid);
    if (!hold) return null;
    if (await answers(noted.url)) return { url: noted.url, priority: this.#priority(), hold };
    hold.release();
    return null;
  }

  async #start(program: string): Promise<Running> {
    const address = `127.0.0.1:${await freePort()}`;
    const url = `http://${address}`;
    const priority = this.#priority();
    const log = openSync(join(this.#folder, 'ollama.log'), 'w');
    const env = this.#environment(address);
    const { child, hold } = tether.start({ program, folder: this.#folder, env, log, niceness: NICENESS[priority] });
    closeSync(log);
    let ended = false;
    const end = () => (ended = true);
    child.on('exit', end).on('error', end).unref();
    try {
      const settled = await waitFor(async () => ended || (await answers(url)), START_MS);
      if (ended || !settled) throw this.#failure('did not start');
      writeFileSync(join(this.#folder, 'runner.json'), JSON.stringify({ url, pid: hold.pid }));
      return { url, priority, hold };
    } catch (error) {
      hold.release();
      throw error;
    }
  }

  #environment(address: string): NodeJS.ProcessEnv {
    // Settings meant for the user's own Ollama could log prompts, or open ours to the network.
    const inherited = Object.entries({ ...process.env, ...this.#host.env }).filter(([key]) => !/^O?LLAMA_/i.test(key));
    return {
      ...Object.fromEntries(inherited),
      // Ollama writes a key pair in the home folder, whatever else it is told.
      HOME: this.#folder,
      USERPROFILE: this.#folder,
      OLLAMA_HOST: address,
      OLLAMA_MODELS: modelFolder(this.#host.home),
      OLLAMA_NO_CLOUD: '1',
      OLLAMA_MAX_LOADED_MODELS: '1',
      OLLAMA_NUM_PARALLEL: '1',
      // Otherwise each start deletes paused downloads.
      OLLAMA_NOPRUNE: '1',
      LLAMA_ARG_CACHE_RAM: String(PROMPT_CACHE_MIB),
    };
  }

  #failure(what: string): ShoptalkError {
    const log = join(this.#folder, 'ollama.log');
    return new ShoptalkError('no-runner', `The model runner ${what}. Try again; its log is ${log}.`);
  }
}

function take(lock: Database.Database): boolean {
  try {
    lock.exec('BEGIN EXCLUSIVE');
    return true;
  } catch (error) {
    if ((error as { code?: string }).code === 'SQLITE_BUSY') return false;
    throw error;
  }
}

function readNote(file: string): { url: string; pid: number } | null {
  try {
    return JSON.parse(readFileSync(file, 'utf8'));
  } catch {
    return null;
  }
}

function answers(url: string): Promise<boolean> {
  return ollamaClient({ url })
    .version()
    .then(Boolean, () => false);
}
