import { randomUUID } from 'node:crypto';
import { realpathSync, rmSync } from 'node:fs';
import { dirname, parse, relative, resolve, sep } from 'node:path';
import type { Catalog } from '../../shared/catalog.ts';
import type { Emit } from '../../shared/contract.ts';
import { ShoptalkError } from '../../shared/errors.ts';
import type { Host } from '../../shared/host.ts';
import type { ConnectRequest, SourceInfo } from '../../shared/sources.ts';
import { applyImported } from '../files/manifest.ts';
import { readKnowledge } from '../store/knowledge.ts';
import type { Store } from '../store/store.ts';
import { digest, ProfileCache } from './catalog/profile-cache.ts';
import type { FileTarget, Schema, ServerTarget, Target } from './engines/engine.ts';
import { databaseDialect } from './file-header.ts';
import { databaseStamp } from './file-state.ts';
import { OpenSource, readSchema } from './open-source.ts';
import { Results } from './results/results.ts';
import { createScratch, removeScratch } from './results/scratch.ts';
import { stopped } from './rpc/worker-client.ts';
import { ensureSample } from './samples.ts';
import { SavedSources, type Entry } from './saved-sources.ts';
import { addressOf } from './servers/address.ts';
import { parseConnectionString } from './servers/connection-string.ts';
import { Passwords } from './servers/passwords.ts';
import type { Source } from './source.ts';
import { WorkerPool } from './worker-pool.ts';

/** Every source, and the workers that read them. */
export class Sources {
  readonly saved: SavedSources;
  readonly passwords: Passwords;
  readonly #host: Host;
  readonly #store: Store;
  readonly #emit: Emit;
  readonly #open = new Map<string, OpenSource>();
  #running?: { pool: WorkerPool; results: Results; scratch: string };
  #closed = false;

  constructor(host: Host, store: Store, emit: Emit) {
    this.saved = new SavedSources(host.home, store);
    this.passwords = new Passwords(host.secrets);
    this.#host = host;
    this.#store = store;
    this.#emit = emit;
  }

  get results(): Results {
    return this.#start().results;
  }

  get(sourceId: string): Promise<Source> {
    return this.#opened(sourceId);
  }

  /** With hidden tables. */
  async catalog(sourceId: string, waitMs?: number): Promise<Catalog> {
    return (await (await this.#opened(sourceId)).live.view(waitMs)).all;
  }

  async refresh(sourceId: string): Promise<void> {
    (await this.#opened(sourceId)).live.refresh();
    this.#emit('sources:changed', { sourceId });
  }

  /** Adds a SQLite or DuckDB file, or with `sourceId` tells a source its file's new place. */
  async putFile(file: string, sourceId?: string): Promise<SourceInfo> {
    databaseStamp(resolve(file));
    const path = realpathSync(file);
    const dialect = databaseDialect(path);
    if (!dialect) {
      throw new ShoptalkError(
        'bad-file',
        `${path} is not a SQLite or DuckDB database. It may be empty, encrypted or damaged.`,
      );
    }
    const known = sourceId
      ? this.saved.get(sourceId)
      : this.saved.list().find((entry) => this.saved.info(entry).location === path);
    if (known && known.kind !== 'file') {
      if (sourceId) throw new ShoptalkError('bad-call', `${known.name} is not a database file.`);
      return this.saved.info(known);
    }
    if (known?.path === path && known.dialect === dialect) return this.saved.info(known);
    await readSchema(this.#start().pool, { dialect, path, scratch: this.#start().scratch });
    return this.#put({
      kind: 'file',
      id: known?.id ?? randomUUID(),
      name: known?.name ?? parse(path).name,
      dialect,
      path,
    });
  }

  findImport(name: string): { info: SourceInfo; path: string } | undefined {
    const entry = this.saved.named(name);
    const info = entry?.kind === 'import' ? this.saved.info(entry) : undefined;
    return info && { info, path: info.location };
  }

  /** Creates the imported source of that name, or points it at another version. */
  async putImport(name: string, version: string): Promise<SourceInfo> {
    const known = this.saved.named(name);
    if (known && known.kind !== 'import') {
      throw new ShoptalkError('name-taken', `Another source is already named ${known.name}. Choose a different name.`);
    }
    const path = relative(this.#host.home, version).replaceAll(sep, '/');
    const info = this.#put({
      kind: 'import',
      id: known?.id ?? randomUUID(),
      name: known?.name ?? name,
      dialect: 'duckdb',
      path,
    });
    await this.#running?.pool.disconnect();
    return info;
  }

  async testServer(request: ConnectRequest): Promise<Schema> {
    return readSchema(this.#start().pool, await this.#requested(request));
  }

  async putServer(request: ConnectRequest): Promise<SourceInfo> {
    const { settings, sourceId } = request;
    const id = sourceId ?? digest([addressOf(settings), settings.schema]);
    const known = this.saved.find(id);
    if (known && known.kind !== 'server') throw new ShoptalkError('bad-call', `${known.name} is not a server.`);
    const target = await this.#requested({ ...request, sourceId: id });
    await readSchema(this.#start().pool, target);
    await this.passwords.set(id, target.password);
    const name = request.name || known?.name || settings.database || settings.host;
    return this.#put({ kind: 'server', id, name, settings, hasPassword: Boolean(target.password) });
  }

  /** A saved server's settings with its password. Not for a front end. */
  async connection(sourceId: string): Promise<ServerTarget> {
    const entry = this.saved.get(sourceId);
    if (entry.kind !== 'server') throw new ShoptalkError('bad-call', `${entry.name} is not a server.`);
    const password = entry.hasPassword ? await this.passwords.get(sourceId) : undefined;
    if (entry.hasPassword && !password) {
      throw new ShoptalkError(
        'password-needed',
        `Enter the password for ${addressOf(entry.settings)}. It is not stored on this computer.`,
      );
    }
    return { ...entry.settings, password };
  }

  /** Forgets the source and all that came from it. A database of the user's own is left as it is. */
  async remove(sourceId: string): Promise<void> {
    const entry = this.saved.get(sourceId);
    this.#closeSource(sourceId);
    this.#running?.results.discard(sourceId);
    await this.#running?.pool.disconnect();
    await this.passwords.set(sourceId, undefined);
    new ProfileCache(this.#host.home, sourceId).remove();
    this.#store.forgetSource(sourceId);
    if (entry.kind === 'import') {
      const folder = dirname(this.saved.info(entry).location);
      // The path may have come from a backup, so it is not trusted to stay inside the app's folder.
      if (dirname(folder) === resolve(this.#host.home, 'imports'))
        rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    }
    this.#emit('sources:changed', { sourceId });
  }

  /** Sources that `work` adds are known to this process alone, and are removed after it. */
  async temporarily<Value>(work: () => Promise<Value>): Promise<Value> {
    const passing = (this.saved.passing = new Map());
    try {
      return await work();
    } finally {
      for (const sourceId of passing.keys()) if (this.saved.isPassing(sourceId)) await this.remove(sourceId);
      this.saved.passing = undefined;
    }
  }

  /** For good: a call that is still under way is refused, and starts no worker. */
  close(): Promise<void> {
    this.#closed = true;
    return this.release();
  }

  /** Lets go of every worker, file and result. Whatever is used again opens again. */
  async release(): Promise<void> {
    const running = this.#running;
    this.#running = undefined;
    for (const sourceId of this.#open.keys()) this.#closeSource(sourceId);
    if (!running) return;
    running.results.discard();
    await running.pool.close();
    removeScratch(running.scratch);
  }

  #start() {
    if (this.#closed) throw stopped();
    if (this.#running) return this.#running;
    const scratch = createScratch(this.#host.home);
    const pool = new WorkerPool(this.#host);
    pool.warm();
    this.#running = { pool, scratch, results: new Results(pool, scratch) };
    return this.#running;
  }

  #put(saved: Exclude<Entry, { kind: 'sample' }>): SourceInfo {
    const info = this.saved.put(saved);
    this.#closeSource(saved.id);
    this.#emit('sources:changed', { sourceId: saved.id });
    return info;
  }

  #closeSource(sourceId: string): void {
    this.#open.get(sourceId)?.close();
    this.#open.delete(sourceId);
  }

  async #requested({ settings, password, pasted, sourceId }: ConnectRequest): Promise<ServerTarget> {
    const known = sourceId === undefined ? undefined : this.saved.find(sourceId);
    const sameLogin =
      known?.kind === 'server' && addressOf({ ...known.settings, database: settings.database }) === addressOf(settings);
    const given = password || (pasted && parseConnectionString(pasted).password);
    return { ...settings, password: given || (sameLogin ? await this.passwords.get(known.id) : undefined) };
  }

  async #opened(sourceId: string): Promise<OpenSource> {
    const entry = this.saved.get(sourceId);
    const info = this.saved.info(entry);
    const server = entry.kind === 'server' ? await this.connection(sourceId) : undefined;
    const { pool, results, scratch } = this.#start();
    if (entry.kind === 'sample') ensureSample(this.#host.home, entry.seed);
    const target: Target = server ?? { dialect: info.dialect as FileTarget['dialect'], path: info.location, scratch };

    const open = this.#open.get(sourceId);
    if (open && JSON.stringify([open.info, open.target]) === JSON.stringify([info, target])) return open;
    this.#closeSource(sourceId);
    const source = new OpenSource(info, pool, results, {
      host: this.#host,
      target,
      // The scratch folder is cleared even after a kill.
      cache: new ProfileCache(this.saved.isPassing(sourceId) ? scratch : this.#host.home, sourceId),
      hiddenTables: () => readKnowledge(this.#store, sourceId).hiddenTables,
      decorate: (catalog) => (entry.kind === 'import' ? applyImported(catalog, info.location) : catalog),
      onChange: () => this.#emit('sources:changed', { sourceId }),
    });
    this.#open.set(sourceId, source);
    return source;
  }
}
