import type { ModelStatus } from '../../shared/models.ts';
import type { RunOptions } from './providers/provider.ts';
import type { Server } from './servers.ts';
import type { ModelSettings } from './settings.ts';
import { waitFor } from './wait-for.ts';

const UNLOAD_MS = 2000;

interface Occupant {
  server: Server;
  name: string;
  bytes: number | null;
  /** We loaded it, so we may unload it. */
  ours: boolean;
  /** The server unloads it when idle, with or without us. */
  expires: boolean;
  /** The last prompt that it read, and so still has cached. */
  prompt: string;
}

/** The one model in memory. Loads and unloads must not overlap: call them from the queue. */
export class Slot {
  occupant: Occupant | null = null;
  readonly #settings: ModelSettings;

  constructor(settings: ModelSettings) {
    this.#settings = settings;
  }

  get status(): ModelStatus['loaded'] {
    return this.occupant && { name: this.occupant.name, bytes: this.occupant.bytes, canUnload: this.occupant.ours };
  }

  holds(server: Server, name: string): boolean {
    return this.occupant?.server === server && this.occupant.name === name && server.runner?.running !== false;
  }

  /** Makes way for a model. It costs no request while that model stays. */
  async claim(server: Server, name: string, options: RunOptions, signal: AbortSignal): Promise<Occupant> {
    if (this.holds(server, name)) return this.occupant!;
    // Our own runner holds one model and swaps by itself, after any other user has finished.
    if (!server.runner || this.occupant?.server !== server) await this.empty();
    return server.use(async ({ memory }) => {
      const found = (await memory?.loaded())?.find((model) => model.name === name);
      const ours = this.#isOurs(server, name) || (memory !== undefined && !found);
      const expires = memory?.automatic ?? false;
      const occupant = (this.occupant = { server, name, bytes: found?.bytes ?? null, ours, expires, prompt: '' });
      if (memory && !expires && !found) {
        await memory.load(name, options, signal).catch((error) => {
          // A load that we stop waiting for goes on, and is still ours to unload.
          if (!signal.aborted) this.occupant = null;
          throw error;
        });
      }
      return occupant;
    }, name);
  }

  /** Unloads the model if it is ours, waits until its memory is free, and returns its name. */
  async empty(): Promise<string | null> {
    const { occupant } = this;
    this.occupant = null;
    if (!occupant?.ours || occupant.server.runner?.running === false) return null;
    const { server, name } = occupant;
    if (!server.runner) this.#settings.change(() => ({ left: null }));
    const unloading = server.use(async ({ memory }) => {
      await memory!.unload(name);
      return waitFor(async () => !(await memory!.loaded()).some((model) => model.name === name), UNLOAD_MS);
    });
    if (!(await unloading.catch(() => false))) await server.runner?.kill();
    return name;
  }

  /** Catches up with idle unloads, crashes and what another Shoptalk has loaded. `settled` says that no load is under way. */
  async refresh(server: Server, settled: () => boolean): Promise<void> {
    const before = this.occupant;
    if (!before && !(server.runner?.running ?? this.#leftOn(server))) return;
    const asked = before?.server ?? server;
    const loaded =
      asked.runner?.running === false ? [] : await asked.use(async ({ memory }) => memory?.loaded()).catch(() => []);
    if (!loaded || this.occupant !== before) return;
    const same = loaded.find((model) => model.name === before?.name);
    if (same) before!.bytes = same.bytes;
    else if (settled()) {
      const other = loaded.find((model) => this.#isOurs(asked, model.name));
      this.occupant = other ? { server: asked, ...other, ours: true, expires: true, prompt: '' } : null;
    }
  }

  /** Lets a later command know that the model is ours, for as long as the server will keep it. */
  leave(idleMs: number): void {
    if (!this.occupant?.ours) return;
    const left = { server: this.occupant.server.id, name: this.occupant.name, until: Date.now() + idleMs };
    this.#settings.change(() => ({ left }));
  }

  #leftOn(server: Server): string | null {
    const { left } = this.#settings.read();
    return left?.server === server.id && Date.now() < left.until ? left.name : null;
  }

  #isOurs(server: Server, name: string): boolean {
    return server.runner !== null || this.#leftOn(server) === name;
  }
}
