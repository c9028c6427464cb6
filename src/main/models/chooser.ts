import { availableParallelism } from 'node:os';
import { errorInfo, ShoptalkError } from '../../shared/errors.ts';
import { formatBytes } from '../../shared/format-bytes.ts';
import type { Host } from '../../shared/host.ts';
import type { ListedModel, ModelList } from '../../shared/models.ts';
import type { Thermostat } from './cooling/thermostat.ts';
import { machineMemory } from './library/fit.ts';
import type { Library } from './library/library.ts';
import { automaticChoice, listModels, type Installed } from './library/listing.ts';
import { modelMissing } from './providers/failure.ts';
import { shortName } from './providers/ollama.ts';
import type { Target } from './scheduler.ts';
import type { Server, Servers } from './servers.ts';
import type { ModelSettings } from './settings.ts';

interface ChooserParts {
  env: Host['env'];
  settings: ModelSettings;
  servers: Servers;
  library: Library;
  thermostat: Thermostat;
}

/** Which model answers, and whether it may: it must fit this machine, and data leaves only with consent. */
export function createChooser({ env, settings, servers, library, thermostat }: ChooserParts) {
  /** A choice made in the running app overrides the environment. */
  let fromEnvironment = env.LLM_MODEL || env.OLLAMA_MODEL;

  function listFor(server: Server, installed: Installed[]): ListedModel[] {
    const bytes = server.onThisMachine ? machineMemory() : Infinity;
    return listModels(installed, {
      bytes,
      processors: availableParallelism(),
      contextTokens: thermostat.chosen().contextTokens,
    });
  }

  async function described(server: Server, model: Installed): Promise<Installed> {
    const { bytesPerToken, contextLimit } = await library.facts(server, model.name);
    return { ...model, bytesPerToken, contextLimit };
  }

  /** Only Ollama says what a model's context costs. */
  async function detailed(server: Server, installed: Installed[]): Promise<Installed[]> {
    if (installed.length === 0 || (await server.use(async ({ kind }) => kind)) !== 'ollama') return installed;
    return Promise.all(
      installed.map((model) =>
        model.cloud ? model : described(server, model).catch(() => ({ ...model, unreadable: true })),
      ),
    );
  }

  async function chosenName(server: Server): Promise<string | null> {
    if (fromEnvironment) return fromEnvironment;
    const installed = await library.installed(server);
    const picked = settings.read().chosen[server.id];
    if (picked && (await find(server, picked))) return picked;
    const readable = (await detailed(server, installed)).filter((model) => !model.unreadable);
    return automaticChoice(listFor(server, readable));
  }

  /** Another program may have installed it since we last looked. */
  async function find(server: Server, name: string): Promise<Installed | undefined> {
    const among = (models: Installed[]) =>
      models.find((model) => model.name === name) ??
      models.find((model) => model.name.toLowerCase() === shortName(name).toLowerCase());
    return among(await library.installed(server)) ?? among(await library.installed(server, { fresh: true }));
  }

  async function installedModel(server: Server, asked?: string): Promise<Installed> {
    const name = asked || (await chosenName(server));
    if (!name) {
      const unusable = (await library.installed(server)).length > 0;
      const problem = unusable
        ? 'No installed model runs on this computer and fits its memory.'
        : 'No model is installed yet.';
      throw new ShoptalkError('no-model', `${problem} Get one on the Models page, or run: shoptalk models pull`);
    }
    const model = await find(server, name);
    if (!model) throw modelMissing(name);
    return model;
  }

  async function destinationOf(server: Server, name: string | null): Promise<string | null> {
    const onward = name && (await library.facts(server, name)).remoteHost;
    const stops = [server.onThisMachine ? null : server.url, onward].flatMap((url) =>
      url ? URL.parse(url)?.host || url : [],
    );
    return stops.join(' and ') || null;
  }

  async function requireFit(server: Server, model: Installed, anyway: boolean): Promise<void> {
    const { name, fits, memoryBytes } = listFor(server, [await described(server, model)])[0]!;
    if (fits || settings.read().oversized.includes(name)) return;
    if (anyway) return settings.change(({ oversized }) => ({ oversized: [...oversized, name] }));
    throw new ShoptalkError(
      'model-too-large',
      `${name} needs about ${formatBytes(memoryBytes!)} of memory, and this computer has ${formatBytes(machineMemory())} in all, so it could freeze. Choose a smaller model, or confirm this one on the Models page or with: shoptalk models load ${name} --anyway`,
    );
  }

  return {
    async target(asked?: string, anyway = false): Promise<Target> {
      const server = servers.current();
      const model = await installedModel(server, asked);
      await requireFit(server, model, anyway);
      const facts = await library.facts(server, model.name);
      const contextTokens = Math.min(thermostat.chosen().contextTokens, facts.contextLimit ?? Infinity);
      return { server, facts, contextTokens };
    },

    async requireConsent({ server, facts }: Target): Promise<void> {
      const destination = await destinationOf(server, facts.name);
      if (!destination || settings.read().allowed.includes(destination)) return;
      throw new ShoptalkError(
        'model-consent',
        `${facts.name} runs at ${destination}, not on this computer. It would be sent your questions, the names of your tables and columns, and some of their values. Nothing was sent. Allow it on the Models page, or run: shoptalk models allow ${facts.name}`,
      );
    },

    async allow(asked: string | undefined, allowed: boolean): Promise<string | null> {
      const server = servers.current();
      const destination = await destinationOf(server, (await installedModel(server, asked)).name);
      if (!destination) return null;
      settings.change((now) => ({
        allowed: [...now.allowed.filter((other) => other !== destination), ...(allowed ? [destination] : [])],
      }));
      return destination;
    },

    choose({ server, facts }: Target): void {
      settings.change(({ chosen }) => ({ chosen: { ...chosen, [server.id]: facts.name } }));
      fromEnvironment = undefined;
    },

    /** A server that fails is part of the answer, so that the page can offer another. */
    async list(): Promise<ModelList> {
      const unknown = { kind: null, url: env.LLM_API_URL || settings.read().server, fixed: servers.fixed };
      const empty = {
        server: unknown,
        problem: null,
        chosen: null,
        remote: null,
        machineBytes: machineMemory(),
        models: [],
      };
      try {
        const server = servers.current();
        const models = listFor(server, await detailed(server, await library.installed(server, { fresh: true })));
        const kind = server.runner ? 'own' : await server.use(async (provider) => provider.kind);
        const name = await chosenName(server);
        const chosen = (name && (await find(server, name))?.name) || null;
        const destination = await destinationOf(server, chosen).catch(() => destinationOf(server, null));
        return {
          ...empty,
          server: { ...unknown, kind },
          problem: name && !chosen ? modelMissing(name).message : null,
          chosen,
          remote: destination ? { destination, allowed: settings.read().allowed.includes(destination) } : null,
          models: kind === 'own' || kind === 'ollama' ? models : models.filter((model) => model.installed),
        };
      } catch (error) {
        return { ...empty, problem: errorInfo(error).message };
      }
    },
  };
}
