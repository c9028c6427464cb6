import { basename } from 'node:path';
import type { ImportPreview, SetAside } from '../../shared/files.ts';
import { buildImport, type BuildRequest, type StagedFile } from './build/build-import.ts';
import { explainFullDisk } from './disk-errors.ts';
import { sheetTables } from './layout/sheet-tables.ts';
import { checkFile, readFile } from './read/read-file.ts';
import { Workbench } from './workbench.ts';

export interface PreviewRequest extends BuildRequest {
  paths: string[];
}

export interface ImportProgress {
  step: string;
  fraction: number;
}

/** The share of an import's time that goes on reading the files. */
const READING = 0.45;

/** One import, from its first preview to its last. The files are read once; each preview builds a version afresh. */
export class ImportSession {
  readonly #folder: string;
  readonly #staged = new Map<string, StagedFile>();
  #bench: Workbench | undefined;

  constructor(folder: string) {
    this.#folder = folder;
  }

  async #stage(bench: Workbench, path: string, encoding: string | undefined): Promise<StagedFile> {
    const key = JSON.stringify([path, encoding]);
    const known = this.#staged.get(key);
    if (known) return known;
    const file = await readFile(bench, path, encoding);
    const setAside: SetAside[] = [];
    const staged = {
      name: file.name,
      encoding: file.encoding,
      tables: await sheetTables(bench, file, setAside),
      setAside,
    };
    this.#staged.set(key, staged);
    return staged;
  }

  async preview(
    request: PreviewRequest,
    onProgress: (progress: ImportProgress) => Promise<void>,
  ): Promise<ImportPreview> {
    const { paths, choices } = request;
    await Promise.all(paths.map(checkFile));
    const bench = (this.#bench ??= await Workbench.open(this.#folder));
    try {
      const files: StagedFile[] = [];
      for (const [at, path] of paths.entries()) {
        await onProgress({ step: `Reading ${basename(path)}`, fraction: (READING * (at + 0.2)) / paths.length });
        files.push(await this.#stage(bench, path, choices.encoding));
      }
      return await buildImport(bench, files, request, (step, part) =>
        onProgress({ step, fraction: READING + (1 - READING) * part }),
      );
    } catch (error) {
      throw explainFullDisk(error);
    } finally {
      await bench.detachAll();
    }
  }
}
