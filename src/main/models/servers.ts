import type { Host } from '../../shared/host.ts';
import { isThisMachine, serverUrl } from './providers/address.ts';
import { detectProvider } from './providers/detect.ts';
import { explainFailure, modelHung, timedOut } from './providers/failure.ts';
import { rootOf, type Endpoint } from './providers/http.ts';
import { ollamaProvider } from './providers/ollama.ts';
import type { Provider } from './providers/provider.ts';
import type { Runner } from './runner/runner.ts';
import type { ModelSettings } from './settings.ts';

export interface Server {
  /** Null for the app's own runner, whose address changes. */
  url: string | null;
  /** Its name in the settings and in messages. */
  id: string;
  onThisMachine: boolean;
  /** Set when the server is the app's own. */
  runner: Runner | null;
  /** Failures come back explained. `model` is the one that the work is about. */
  use<Value>(work: (provider: Provider, endpoint: Endpoint) => Promise<Value>, model?: string): Promise<Value>;
}

function ownServer(runner: Runner): Server {
  const id = 'the built-in runner';
  return {
    url: null,
    id,
    onThisMachine: true,
    runner,
    async use(work, model) {
      const endpoint = { url: await runner.url() };
      try {
        return await work(ollamaProvider(endpoint), endpoint);
      } catch (error) {
        await (timedOut(error) ? runner.kill() : runner.clearIfDead());
        throw timedOut(error) ? modelHung() : explainFailure(error, id, model);
      }
    },
  };
}

export function otherServer(url: string, findKey: () => Promise<string | undefined>): Server {
  let known: { provider: Provider; endpoint: Endpoint } | undefined;
  return {
    url,
    id: url,
    onThisMachine: isThisMachine(url),
    runner: null,
    async use(work, model) {
      try {
        if (!known) {
          const endpoint = { url, apiKey: await findKey() };
          known = { provider: await detectProvider(endpoint), endpoint: rootOf(endpoint) };
        }
        return await work(known.provider, known.endpoint);
      } catch (error) {
        throw explainFailure(error, url, model);
      }
    },
  };
}

/** Decides which server is in use: `LLM_API_URL`, else the one in the settings, else the app's own. */
export function createServers({ env, secrets }: Host, settings: ModelSettings, runner: Runner) {
  const own = ownServer(runner);
  const secretName = (url: string) => `model-server:${url}`;
  let other: Server | undefined;

  return {
    fixed: Boolean(env.LLM_API_URL),
    current(): Server {
      const url = env.LLM_API_URL ? serverUrl(env.LLM_API_URL) : settings.read().server;
      if (!url) return own;
      if (other?.url !== url) other = otherServer(url, async () => env.LLM_API_KEY || secrets.get(secretName(url)));
      return other;
    },
    /** The server must answer first. Without a keychain, its key lasts until the app closes. */
    async connect(typed: string | null, apiKey?: string): Promise<void> {
      const url = typed === null ? null : serverUrl(typed);
      if (url) {
        const server = otherServer(url, async () => apiKey || env.LLM_API_KEY || secrets.get(secretName(url)));
        await server.use((provider) => provider.list());
        if (apiKey && (await secrets.available())) await secrets.set(secretName(url), apiKey);
        other = server;
      }
      const previous = settings.read().server;
      if (previous && previous !== url) await secrets.delete(secretName(previous));
      settings.change(() => ({ server: url }));
    },
  };
}

export type Servers = ReturnType<typeof createServers>;
