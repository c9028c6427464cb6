import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ShoptalkError } from '../../../shared/errors.ts';
import type { Host } from '../../../shared/host.ts';
import type { Endpoint } from '../providers/http.ts';
import { ollamaClient } from '../providers/ollama.ts';
import type { ModelFacts } from '../providers/provider.ts';
import { blobFolder, modelFolder } from '../runner/runner.ts';
import type { Server } from '../servers.ts';
import { requireSpace } from './disk.ts';
import type { Installed } from './listing.ts';
import type { Copying } from './model-file.ts';
import { modelName } from './names.ts';

/** The models that a server has. What it learns is kept until they change, so that a question costs no look-up. */
export function createLibrary(host: Host, onChange: () => void) {
  const known = new WeakMap<Server, { installed?: Installed[]; facts: Map<string, ModelFacts> }>();
  let unpacking: Promise<void> | undefined;

  function knownOf(server: Server) {
    if (!known.has(server)) known.set(server, { facts: new Map() });
    return known.get(server)!;
  }

  function changed(server: Server): void {
    known.delete(server);
    onChange();
  }

  function manage<Value>(server: Server, work: (endpoint: Endpoint) => Promise<Value>, model?: string): Promise<Value> {
    return server.use(async ({ kind }, endpoint) => {
      if (kind === 'ollama') return work(endpoint);
      throw new ShoptalkError('not-managed', `The models at ${server.id} are managed in the program that runs there.`);
    }, model);
  }

  async function facts(server: Server, name: string): Promise<ModelFacts> {
    const { facts: all } = knownOf(server);
    if (!all.has(name)) all.set(name, await server.use((provider) => provider.describe(name), name));
    return all.get(name)!;
  }

  async function add(server: Server, path: string, copying: Copying, typedName?: string): Promise<string> {
    const { importModel, openModelFile } = await import('./model-file.ts');
    const file = await openModelFile(path);
    const name = typedName ? modelName(typedName) : file.name;
    const present = await server.use((provider) => provider.list());
    if (present.some((model) => model.name.toLowerCase() === name.toLowerCase())) {
      throw new ShoptalkError(
        'model-exists',
        `A model named ${name} is already installed. To replace it, delete it first.`,
      );
    }
    if (server.runner) await requireSpace(host.home, file.weightBytes);
    await manage(server, (endpoint) =>
      importModel(endpoint, { ...file, name }, copying, server.runner && blobFolder(host.home)),
    );
    changed(server);
    return name;
  }

  /** An installer for a machine that is never online brings its own model. */
  async function unpackBundled(server: Server): Promise<boolean> {
    const folder = host.resources && join(host.resources, 'models');
    const files = folder && existsSync(folder) ? readdirSync(folder).filter((file) => file.endsWith('.gguf')) : [];
    const copying = { signal: new AbortController().signal, onProgress() {} };
    unpacking ??= Promise.all(files.map((file) => add(server, join(folder!, file), copying))).then(() => {});
    await unpacking.catch((error) => ((unpacking = undefined), Promise.reject(error)));
    return files.length > 0;
  }

  async function askInstalled(server: Server): Promise<Installed[]> {
    // With nothing to list, a first start need not wait for the runner.
    const unused = server.runner && !existsSync(modelFolder(host.home));
    if (unused && !(await unpackBundled(server))) return [];
    const installed = await server.use((provider) => provider.list());
    const empty = server.runner && installed.length === 0;
    return empty && (await unpackBundled(server)) ? server.use((provider) => provider.list()) : installed;
  }

  return {
    facts,
    add,
    changed,
    async installed(server: Server, { fresh = false } = {}): Promise<Installed[]> {
      const remembered = knownOf(server).installed;
      if (remembered?.length && !fresh) return remembered;
      const installed = await askInstalled(server);
      return (knownOf(server).installed = installed);
    },
    async remove(server: Server, name: string): Promise<void> {
      await manage(server, (endpoint) => ollamaClient(endpoint).delete({ model: name }), name).catch((error) => {
        throw error.code === 'model-missing'
          ? new ShoptalkError(error.code, `No model named ${name} is installed.`)
          : error;
      });
      changed(server);
    },
    async copyOut(server: Server, name: string, path: string, copying: Copying): Promise<void> {
      const { exportModel } = await import('./model-file.ts');
      const { stop } = await facts(server, name);
      await manage(server, (endpoint) => exportModel(endpoint, name, stop, path, copying), name);
    },
  };
}

export type Library = ReturnType<typeof createLibrary>;
