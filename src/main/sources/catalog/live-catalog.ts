import type { Catalog, Table } from '../../../shared/catalog.ts';
import type { Host } from '../../../shared/host.ts';
import type { Visibility } from '../../sql/guard/guard.ts';
import type { Schema, Target } from '../engines/engine.ts';
import { databaseStamp } from '../file-state.ts';
import type { ColumnValues } from '../source.ts';
import { digest, type KeptProfile, type ProfileCache } from './profile-cache.ts';
import { profileSource } from './profile-source.ts';

/** Raise it when profiles are made differently, so that kept ones are made again. */
const PROFILE_FORMAT = 1;
/** A server does not say when it changes, so it is asked this often at most. */
const SERVER_POLL_MS = 30_000;
/** A profile this quick is made again, and waited for, whenever the data has changed. */
const QUICK_MS = 1500;
/** Otherwise it rests this many times as long as it took. */
const REST = { file: 10, server: 100 };
/** A command that only runs one query is over before this, and pays for no profile. */
const UNASKED_DELAY_MS = 300;

export interface CatalogParts {
  host: Host;
  target: Target;
  cache: ProfileCache;
  readSchema(): Promise<Schema>;
  hiddenTables(): string[];
  /** Adds what is known from elsewhere. */
  decorate(catalog: Catalog): Catalog;
  onChange(): void;
}

interface View {
  shape: string;
  profile?: KeptProfile;
  all: Catalog;
  visible: Catalog;
  values: ColumnValues[];
}

interface Profiling {
  shape: string;
  stop: AbortController;
  /** Settles with the first profile, or with failure. */
  usable: Promise<void>;
  begin(): void;
}

function without<Whole extends Schema>(whole: Whole, hidden: string[]): Whole {
  return {
    ...whole,
    tables: whole.tables.filter(({ name }) => !hidden.includes(name)),
    joins: whole.joins.filter(({ from, to }) => !hidden.includes(from.table) && !hidden.includes(to.table)),
  };
}

function within(ms: number, promise: Promise<void>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, Math.min(ms, 2 ** 31 - 1));
    void promise.then(resolve).finally(() => clearTimeout(timer));
  });
}

/** Keeps a source's catalog in step with the source. The schema is read at once; the profile follows behind. */
export class LiveCatalog {
  readonly #parts: CatalogParts;
  #schema?: { stamp: string; readAt: number; value: Promise<Schema & { digest: string }> };
  #profile?: KeptProfile;
  #profiling?: Profiling;
  #view?: View;
  #closed = false;

  constructor(parts: CatalogParts) {
    this.#parts = parts;
  }

  async view(waitMs = 0): Promise<View> {
    const schema = await this.#currentSchema();
    const hidden = this.#parts.hiddenTables();
    const shape = digest([PROFILE_FORMAT, schema.digest, hidden]);
    if (!this.#view) this.#profile ??= this.#parts.cache.read();
    const kept = this.#profile?.shape === shape ? this.#profile : undefined;

    if (this.#profiling?.shape !== shape && (!kept || this.#isDue(kept, waitMs > 0))) {
      this.#startProfiling(without(schema, hidden), shape);
    }
    if (this.#profiling && waitMs > 0 && (!kept || kept.tookMs < QUICK_MS)) {
      this.#profiling.begin();
      await within(waitMs, this.#profiling.usable);
    }

    const profile = this.#profile?.shape === shape ? this.#profile : undefined;
    if (this.#view?.shape === shape && this.#view.profile === profile) return this.#view;
    const reshaped = this.#view && this.#view.shape !== shape;
    this.#view = this.#compose(schema, hidden, shape, profile);
    if (reshaped) this.#parts.onChange();
    return this.#view;
  }

  async visibility(): Promise<Visibility> {
    const names = this.#parts.hiddenTables();
    const { tables } = names.length > 0 ? await this.#currentSchema() : { tables: [] };
    const lastName = ({ path }: Table) => path.at(-1)?.toLowerCase();
    const hiddenNames = new Set(tables.filter(({ name }) => names.includes(name)).map(lastName));
    return {
      hidden: names.map((name) => tables.find((table) => table.name === name)?.path ?? [name]),
      namesakes: tables
        .filter((table) => !names.includes(table.name) && hiddenNames.has(lastName(table)))
        .map(({ path }) => path),
    };
  }

  /** Has the schema read again before its next use. */
  doubtSchema(): void {
    this.#schema = undefined;
  }

  refresh(): void {
    this.doubtSchema();
    this.#stopProfiling();
    this.#profile = undefined;
    this.#parts.cache.remove();
  }

  close(): void {
    this.#closed = true;
    this.#stopProfiling();
  }

  #stamp(): string {
    const { target } = this.#parts;
    return 'path' in target ? databaseStamp(target.path) : '';
  }

  #currentSchema(): Promise<Schema & { digest: string }> {
    const stamp = this.#stamp();
    const known = this.#schema;
    if (known?.stamp === stamp && (stamp || Date.now() - known.readAt < SERVER_POLL_MS)) return known.value;
    const value = this.#parts.readSchema().then((schema) => ({
      ...schema,
      digest: digest([schema.joins, schema.tables.map((table) => ({ ...table, rows: null }))]),
    }));
    value.catch(() => this.doubtSchema());
    this.#schema = { stamp, readAt: Date.now(), value };
    return value;
  }

  #isDue({ stamp, finishedAt, tookMs }: KeptProfile, asked: boolean): boolean {
    const age = Date.now() - finishedAt;
    if (!stamp) return age > Math.max(SERVER_POLL_MS, tookMs * REST.server);
    return stamp !== this.#schema?.stamp && ((asked && tookMs < QUICK_MS) || age > tookMs * REST.file);
  }

  #stopProfiling(): void {
    this.#profiling?.stop.abort();
    this.#profiling = undefined;
  }

  #startProfiling(schema: Schema, shape: string): void {
    this.#stopProfiling();
    if (this.#closed) return;
    const { host, target, cache, onChange } = this.#parts;
    const stop = new AbortController();
    const usable = Promise.withResolvers<void>();
    const begun = Promise.withResolvers<void>();
    const timer = setTimeout(begun.resolve, UNASKED_DELAY_MS).unref();
    stop.signal.addEventListener('abort', () => (clearTimeout(timer), usable.resolve()));
    this.#profiling = { shape, stop, usable: usable.promise, begin: begun.resolve };

    const make = async () => {
      const [stamp, startedAt] = [this.#stamp(), Date.now()];
      const publish = (profile: Omit<KeptProfile, 'shape' | 'stamp' | 'finishedAt' | 'tookMs'>, final = false) => {
        // A sample is no better than the whole of slightly older data.
        if (stop.signal.aborted || (!final && this.#profile?.shape === shape)) return usable.resolve();
        const timing = { stamp, finishedAt: Date.now(), tookMs: Date.now() - startedAt };
        const old = this.#profile;
        const same =
          old?.shape === shape &&
          digest([old.tables, old.joins, old.values]) === digest([profile.tables, profile.joins, profile.values]);
        this.#profile = same ? Object.assign(old, timing) : { ...profile, ...timing, shape };
        if (final) cache.write(this.#profile);
        usable.resolve();
        if (!same) onChange();
      };
      publish(await profileSource(host, target, schema, stop.signal, publish), true);
    };
    void begun.promise
      .then(make)
      // Whatever is wrong with the source, the user's next query reports it. The profile is then tried again.
      .catch(() => {})
      .finally(() => {
        usable.resolve();
        if (this.#profiling?.stop === stop) this.#profiling = undefined;
      });
  }

  #compose(schema: Schema, hidden: string[], shape: string, profile?: KeptProfile): View {
    const profiled = new Map(profile?.tables.map((table) => [table.name, table]));
    const all = this.#parts.decorate({
      dialect: this.#parts.target.dialect,
      tables: schema.tables.map((table) => profiled.get(table.name) ?? table),
      joins: profile?.joins ?? schema.joins,
      definitions: [],
      profiled: profile !== undefined,
    });
    return { shape, profile, all, visible: without(all, hidden), values: profile?.values ?? [] };
  }
}
