import { modelMissing } from './failure.ts';
import { sendJson, type Endpoint } from './http.ts';
import { chatCompletions } from './openai.ts';
import type { Provider } from './provider.ts';

interface StudioModel {
  key: string;
  type: string;
  size_bytes?: number;
  max_context_length?: number;
  capabilities?: { trained_for_tool_use?: boolean };
  loaded_instances: { id: string; config?: { context_length?: number } }[];
}

/** Chats in OpenAI's form, which cannot set a context size, and so loads through LM Studio's own calls. */
export function lmStudioProvider(endpoint: Endpoint): Provider {
  const chat = chatCompletions({ ...endpoint, url: `${endpoint.url}/v1` });
  /** Each loaded model's real context size, which is not ours if somebody else loaded it. */
  const contexts = new Map<string, number | undefined>();

  async function all(): Promise<StudioModel[]> {
    const { models } = (await (await sendJson(endpoint, '/api/v1/models')).json()) as { models: StudioModel[] };
    for (const model of models) contexts.set(model.key, model.loaded_instances[0]?.config?.context_length);
    return models.filter(({ type }) => type === 'llm');
  }

  async function find(name: string): Promise<StudioModel> {
    const model = (await all()).find(({ key }) => key === name);
    if (!model) throw modelMissing(name);
    return model;
  }

  const sized = (model: StudioModel) => ({ name: model.key, bytes: model.size_bytes ?? null });

  return {
    kind: 'lm-studio',
    list: async () => (await all()).map(sized),
    async describe(name) {
      const model = await find(name);
      const nativeTools = model.capabilities?.trained_for_tool_use ?? false;
      const contextLimit = model.max_context_length ?? null;
      return { name, contextLimit, nativeTools, remoteHost: null, bytesPerToken: null, stop: [] };
    },
    stream(model, request, options, signal) {
      return chat(model, request, { contextTokens: contexts.get(model.name) ?? options.contextTokens }, signal);
    },
    memory: {
      automatic: false,
      loaded: async () => (await all()).filter((model) => model.loaded_instances.length > 0).map(sized),
      async load(name, { contextTokens }, signal) {
        const body = { model: name, context_length: contextTokens };
        await (await sendJson(endpoint, '/api/v1/models/load', body, signal)).text();
        contexts.set(name, contextTokens);
      },
      async unload(name) {
        // Ours is the first instance, since we load only where there is none.
        const [instance] = (await find(name)).loaded_instances;
        if (instance) await (await sendJson(endpoint, '/api/v1/models/unload', { instance_id: instance.id })).text();
      },
    },
  };
}
