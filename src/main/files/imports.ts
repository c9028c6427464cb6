import { randomUUID } from 'node:crypto';
import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, parse, resolve } from 'node:path';
import type { CallOutput, Emit } from '../../shared/contract.ts';
import { ShoptalkError } from '../../shared/errors.ts';
import type { ImportChoices, ImportPreview, ImportQuestion } from '../../shared/files.ts';
import type { Host } from '../../shared/host.ts';
import type { SourceInfo } from '../../shared/sources.ts';
import { createScratch, removeScratch } from '../sources/results/scratch.ts';
import { WorkerClient } from '../sources/rpc/worker-client.ts';
import type { Sources } from '../sources/sources.ts';
import { readKnowledge, writeKnowledge } from '../store/knowledge.ts';
import type { Store } from '../store/store.ts';
import { explainFullDisk } from './disk-errors.ts';
import type { ImportCalls } from './import-worker.ts';
import { manifestPath, readManifest, type Manifest } from './manifest.ts';
import { freeName } from './unique-names.ts';
import { moveVersion, previousVersion, pruneVersions, removeVersion } from './versions.ts';

interface ImportRequest {
  importId: string;
  paths: string[];
  into?: string;
  choices: ImportChoices;
  mirrors?: Manifest['mirrors'];
}

/** An import that has not been committed: a worker, and a scratch folder that nothing else reads. */
interface Draft {
  worker: WorkerClient<ImportCalls>;
  folder: string;
  /** Previews run one after another, and one that is overtaken while it waits is dropped. */
  latest: Promise<unknown>;
  asked: number;
  built?: { version: string; base: string | null; preview: ImportPreview };
}

function flagsFor({ about, columns }: ImportQuestion): string {
  if (about === 'dateOrder') return '--date-order day-first or --date-order month-first';
  if (about === 'decimalMark') return '--decimal point (1,234.50) or --decimal comma (1.234,50)';
  if (about === 'split') return '--split to count it once, or --no-split to count it on every row';
  return `--key "${columns.join(',')}" to replace them, --keep-both to add them, or --replace to start the source again`;
}

/** Imports from preview to commit. A commit is one change in the store, so a source has its old rows or its new ones. */
export class Imports {
  readonly #parts: { host: Host; store: Store; sources: Sources; emit: Emit };
  readonly #drafts = new Map<string, Draft>();

  constructor(parts: { host: Host; store: Store; sources: Sources; emit: Emit }) {
    this.#parts = parts;
  }

  async preview({ importId, paths, into, choices, mirrors }: ImportRequest): Promise<ImportPreview> {
    const { sources, emit } = this.#parts;
    const name = into ?? this.#newName(paths[0] ?? '');
    const existing = sources.findImport(name);
    if (!existing && sources.saved.named(name)) {
      throw new ShoptalkError(
        'name-taken',
        `A sample or a database is already named ${name}. Choose a different name.`,
      );
    }
    const draft = this.#draft(importId);
    const turn = ++draft.asked;
    const build = async () => {
      if (turn < draft.asked) throw new ShoptalkError('stopped', 'Stopped.');
      if (draft.built) removeVersion(draft.built.version);
      draft.built = undefined;
      const { folder, worker } = draft;
      const [version, base] = [join(folder, `${randomUUID()}.duckdb`), existing?.path ?? null];
      const request = {
        folder,
        version,
        base,
        choices,
        mirrors,
        source: existing?.info.name ?? name,
        paths: paths.map((path) => resolve(path)),
      };
      const preview = await worker.call('preview', request, {
        onProgress: (progress) => emit('files:progress', { importId, ...progress }),
      });
      draft.built = { version, base, preview };
      return preview;
    };
    return (draft.latest = draft.latest.then(build, build));
  }

  async commit(importId: string): Promise<CallOutput<'files:commit'>> {
    const { host, store, sources } = this.#parts;
    const draft = this.#drafts.get(importId);
    await draft?.latest;
    if (!draft?.built) throw new ShoptalkError('bad-call', 'There is no preview to import. Choose the files again.');
    const { version, base, preview } = draft.built;
    const { receipt, questions } = preview;
    if (preview.found.length === 0)
      throw new ShoptalkError('bad-call', 'Every table is left out, so there is nothing to import.');
    if (questions.length > 0) {
      const lines = questions.map((question) => `${question.message} Run shoptalk import with ${flagsFor(question)}.`);
      throw new ShoptalkError('import-question', [...lines, 'Nothing was imported.'].join('\n'));
    }
    try {
      await draft.worker.kill();
      // Under the store's lock, so that two imports into one source cannot overwrite each other.
      const { placed } = store.transaction(() => {
        if ((sources.findImport(receipt.source)?.path ?? null) !== base) {
          throw new ShoptalkError(
            'import-stale',
            `${receipt.source} was changed since the preview. Import the files again.`,
          );
        }
        const current = moveVersion(version, base ? dirname(base) : join(host.home, 'imports', randomUUID()));
        pruneVersions(current);
        return { placed: sources.putImport(receipt.source, current) };
      });
      const source = await placed;
      const knowledge = readKnowledge(store, source.id);
      if (receipt.currency && !knowledge.currency)
        writeKnowledge(store, source.id, { ...knowledge, currency: receipt.currency });
      return { source, receipt };
    } catch (error) {
      throw explainFullDisk(error);
    } finally {
      await this.cancel(importId);
    }
  }

  async cancel(importId: string): Promise<void> {
    const draft = this.#drafts.get(importId);
    if (!draft) return;
    this.#drafts.delete(importId);
    await draft.worker.kill();
    removeScratch(draft.folder);
  }

  async undo(sourceId: string): Promise<SourceInfo | null> {
    const { sources } = this.#parts;
    const { name, location } = this.#imported(sourceId);
    const previous = previousVersion(location);
    if (!previous) {
      await sources.remove(sourceId);
      return null;
    }
    if (!existsSync(previous))
      throw new ShoptalkError('cannot-undo', `The version of ${name} before this one is no longer kept.`);
    const source = await sources.putImport(name, previous);
    await Promise.try(removeVersion, location).catch(() => {});
    return source;
  }

  receipt(sourceId: string): CallOutput<'files:receipt'> {
    const { receipt, previous } = readManifest(this.#imported(sourceId).location);
    return { receipt, isFirst: previous === null };
  }

  /** The source that mirrors a file, brought up to date. */
  async open(file: string): Promise<SourceInfo> {
    const { sources } = this.#parts;
    if (!existsSync(file)) throw new ShoptalkError('no-file', `There is no file at ${file}.`);
    const path = realpathSync(file);
    const { size, mtimeMs } = statSync(path);
    const mirrors = { path, stamp: `${size} ${mtimeMs}` };
    const mirrorOf = ({ kind, location }: SourceInfo) =>
      kind === 'import' && existsSync(manifestPath(location)) ? readManifest(location).mirrors : undefined;
    const known = sources.saved
      .list()
      .map((entry) => sources.saved.info(entry))
      .find((info) => mirrorOf(info)?.path === path);
    if (known && mirrorOf(known)?.stamp === mirrors.stamp) return known;

    const importId = randomUUID();
    try {
      await this.preview({ importId, paths: [path], into: known?.name, choices: { replace: true }, mirrors });
      return (await this.commit(importId)).source;
    } catch (error) {
      // Another process opened the same file at the same moment, and finished first.
      if (error instanceof ShoptalkError && error.code === 'import-stale') return await this.open(file);
      throw error;
    } finally {
      await this.cancel(importId);
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.#drafts.keys()].map((importId) => this.cancel(importId)));
  }

  #newName(path: string): string {
    return freeName(
      parse(path).name,
      this.#parts.sources.saved.list().map(({ name }) => name),
    );
  }

  #imported(sourceId: string): SourceInfo {
    const { saved } = this.#parts.sources;
    const info = saved.info(saved.get(sourceId));
    if (info.kind !== 'import') throw new ShoptalkError('bad-call', `${info.name} was not imported from files.`);
    return info;
  }

  #draft(importId: string): Draft {
    const { host } = this.#parts;
    const known = this.#drafts.get(importId);
    if (known?.worker.alive) return known;
    try {
      const folder = known?.folder ?? createScratch(host.home);
      const draft = {
        folder,
        worker: new WorkerClient<ImportCalls>(host.spawnWorker('import-worker')),
        latest: Promise.resolve(),
        asked: 0,
      };
      this.#drafts.set(importId, draft);
      return draft;
    } catch (error) {
      throw explainFullDisk(error);
    }
  }
}
