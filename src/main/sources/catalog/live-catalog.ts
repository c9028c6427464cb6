import type { Catalog, Table } from '../../../shared/catalog.ts';
import type { Host } from '../../../shared/host.ts';
import type { Visibility } from '../../sql/guard/guard.ts';
import type { Schema, Target } from '../engines/engine.ts';
import { databaseStamp } from '../file-state.ts';
import type { ColumnValues } from '../source.ts';
import { digest, type KeptProfile, type ProfileCache } from './profile-cache.ts';
import { profileSource, type Profile } from './profile-source.ts';

/** Raise it when profiles are made differently, so that kept ones are made again. */
const PROFILE_FORMAT = 3;
/** A server does not say when it changes, and a busy file never stops. Neither is looked at more often than this. */
const POLL_MS = 30_000;
/** A source of up to this many cells is profiled again, and that is waited for, whenever its data has changed. */
const SMALL_CELLS = 500_000;
/** Otherwise profiling rests this many times as long as it took. */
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

const isSmall = ({ final, tables }: KeptProfile) =>
  final && tables.reduce((cells, { rows, columns }) => cells + (rows ?? Infinity) * columns.length, 0) <= SMALL_CELLS;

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
    if (this.#profiling && waitMs > 0 && (!kept || isSmall(kept))) {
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
    if (known?.stamp === stamp && (stamp || Date.now() - known.readAt < POLL_MS)) return known.value;
    const value = this.#parts.readSchema().then((schema) => ({
      ...schema,
      digest: digest([schema.joins, schema.tables.map((table) => ({ ...table, rows: null }))]),
    }));
    value.catch(() => this.doubtSchema());
    this.#schema = { stamp, readAt: Date.now(), value };
    return value;
  }

  #isDue(kept: KeptProfile, asked: boolean): boolean {
    const { final, stamp, finishedAt, tookMs } = kept;
    const age = Date.now() - finishedAt;
    if (!final) return true;
    if (!stamp) return age > Math.max(POLL_MS, tookMs * REST.server);
    return stamp !== this.#schema?.stamp && ((asked && isSmall(kept)) || age > Math.max(POLL_MS, tookMs * REST.file));
  }

  #stopProfiling(): void {
    this.#profiling?.stop.abort();
    this.#profiling = undefined;
  }

  #startProfiling(schema: Schema, shape: string): void {
    this.#stopProfiling();
    if (this.#closed) return;
    const stop = new AbortController();
    const usable = Promise.withResolvers<void>();
    const begun = Promise.withResolvers<void>();
    setTimeout(begun.resolve, UNASKED_DELAY_MS).unref();
    this.#profiling = { shape, stop, usable: usable.promise, begin: begun.resolve };

    const make = async () => {
      const [stamp, startedAt] = [this.#stamp(), Date.now()];
      const publish = (profile: Profile, final = false) => {
        const finishedAt = Date.now();
        if (!stop.signal.aborted)
          this.#keep({ ...profile, shape, stamp, final, finishedAt, tookMs: finishedAt - startedAt });
        usable.resolve();
      };
      publish(await profileSource(this.#parts.host, this.#parts.target, schema, stop.signal, publish), true);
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

  #keep(profile: KeptProfile): void {
    const old = this.#profile?.shape === profile.shape ? this.#profile : undefined;
    // A sample is no better than the whole of slightly older data.
    if (old?.final && !profile.final) return;
    const content = ({ tables, joins, values }: Profile) => digest([tables, joins, values]);
    const same = old && content(old) === content(profile);
    this.#profile = same ? Object.assign(old, profile) : profile;
    this.#parts.cache.write(profile);
    if (!same) this.#parts.onChange();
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
