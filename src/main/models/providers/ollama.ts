import {
  Ollama,
  type ChatRequest as OllamaRequest,
  type Message as OllamaMessage,
  type ShowResponse,
} from 'ollama/browser';
import type { Message } from '../model.ts';
import { promptly, send, succeeded, type Endpoint } from './http.ts';
import type { ModelFacts, Provider, RunOptions } from './provider.ts';

/** One client a call, since it has no signal for a single call. It is kept from error replies, which it would print. */
export function ollamaClient({ url, apiKey }: Endpoint, signal: AbortSignal = promptly()): Ollama {
  const fetch = (address: unknown, init?: object) => send(String(address), { ...init, signal }, apiKey).then(succeeded);
  return new Ollama({ host: url, fetch });
}

export function ollamaProvider(endpoint: Endpoint): Provider {
  return {
    kind: 'ollama',
    async list() {
      const { models } = await ollamaClient(endpoint).list();
      return models
        .filter((model) => !/bert|embed/.test(`${model.details?.family} ${model.name}`))
        .map((model) => ({
          name: shortName(model.name),
          bytes: model.size,
          cloud: 'remote_host' in model || isCloudName(model.name),
        }));
    },
    describe: async (name) => factsOf(name, await ollamaClient(endpoint).show({ model: name })),
    async *stream(model, request, options, signal) {
      const base = loadRequest(model.name, options);
      const chunks = await ollamaClient(endpoint, signal).chat({
        ...base,
        stream: true,
        messages: request.messages.map(ollamaMessage),
        tools: request.tools?.map((tool) => ({ type: 'function', function: tool })),
        format: request.format,
        logprobs: true,
        options: {
          ...base.options,
          num_predict: request.maxTokens,
          stop: request.stop && [...request.stop, ...model.stop],
          temperature: request.temperature ?? 0,
          seed: request.seed,
          repeat_penalty: 1,
          presence_penalty: 0,
          frequency_penalty: 0,
        },
      });
      for await (const chunk of chunks) {
        yield {
          text: chunk.message?.content ?? '',
          tokens: (chunk.logprobs ?? []).map(({ token, logprob }) => ({ text: token, logprob })),
          toolCalls: (chunk.message?.tool_calls ?? []).map((call) => ({
            id: (call as { id?: string }).id,
            name: call.function.name,
            arguments: call.function.arguments,
          })),
          end: chunk.done
            ? {
                finish: chunk.done_reason === 'length' ? 'length' : 'stop',
                tokensRead: chunk.prompt_eval_count ?? 0,
                tokensWritten: chunk.eval_count ?? 0,
              }
            : undefined,
        };
      }
    },
    memory: {
      automatic: true,
      async loaded() {
        const { models } = await ollamaClient(endpoint).ps();
        return models.map((model) => ({ name: shortName(model.name), bytes: model.size }));
      },
      async load(name, options, signal) {
        await ollamaClient(endpoint, signal).chat({ ...loadRequest(name, options), stream: false });
      },
      async unload(name) {
        await ollamaClient(endpoint, AbortSignal.timeout(2000)).chat({ model: name, messages: [], keep_alive: 0 });
      },
    },
  };
}

/** Ollama adds `:latest` to a name that has no tag. */
export function shortName(name: string): string {
  return name.replace(/:latest$/, '');
}

function isCloudName(name: string): boolean {
  return /:(.+-)?cloud$/i.test(name);
}

/** Everything that decides how the model is loaded. Loads, warm-ups and questions share it, so none reloads. */
function loadRequest(model: string, options: RunOptions): OllamaRequest & { truncate: false; shift: false } {
  return {
    model,
    messages: [],
    think: false,
    truncate: false,
    shift: false,
    keep_alive: options.idleSeconds,
    options: { num_ctx: options.contextTokens, num_thread: options.threads },
  };
}

function ollamaMessage({ role, content, toolCalls, answers }: Message): OllamaMessage & { tool_call_id?: string } {
  return {
    role,
    content,
    tool_calls: toolCalls?.map(({ id, ...call }) => ({
      id,
      function: { ...call, arguments: call.arguments as object },
    })),
    tool_name: answers?.name,
    tool_call_id: answers?.id,
  };
}

function factsOf(name: string, shown: ShowResponse & { remote_host?: string }): ModelFacts {
  const info = (shown.model_info ?? {}) as unknown as Record<string, unknown>;
  const figure = (key: string) => Number(info[`${info['general.architecture']}.${key}`]) || null;
  const headSize =
    figure('attention.key_length') ?? Number(figure('embedding_length')) / Number(figure('attention.head_count'));
  // Sliding-window and recurrent layers hold far less than this sum says.
  const plainAttention = !figure('attention.sliding_window') && !figure('ssm.state_size');
  const keysAndValues = 2 * Number(figure('block_count')) * Number(figure('attention.head_count_kv')) * headSize;
  return {
    name,
    contextLimit: figure('context_length'),
    nativeTools: shown.capabilities?.includes('tools') ?? false,
    remoteHost: shown.remote_host || (isCloudName(name) ? 'https://ollama.com' : null),
    bytesPerToken: (plainAttention && 2 * keysAndValues) || null,
    stop: [...(shown.parameters ?? '').matchAll(/^stop\s+"(.*)"$/gm)].map((match) => match[1]!),
  };
}
