import type { Emit } from '../../shared/contract.ts';
import { ShoptalkError } from '../../shared/errors.ts';
import type { Host } from '../../shared/host.ts';
import type { Store } from '../store/store.ts';
import type { ChatRequest, Model } from './model.ts';
import { explainFailure } from './providers/failure.ts';
import { ollamaProvider } from './providers/ollama.ts';
import { readReply } from './read-reply.ts';

export interface Models {
  /** The named model, or the chosen one. Nothing is started before this is first called. */
  get(name?: string): Promise<Model>;
  close(): Promise<void>;
}

export function createModels(host: Host, _store: Store, _emit: Emit): Models {
  const url = host.env.LLM_API_URL?.replace(/(\/v1)?\/*$/, '');
  const opened = new Map<string | undefined, Model>();
  const closing = new AbortController();
  let queue: Promise<unknown> = Promise.resolve();
  let lastRead = '';

  async function open(asked?: string): Promise<Model> {
    if (!url) throw new ShoptalkError('no-model', 'Set LLM_API_URL to the address of an Ollama server.');
    const provider = ollamaProvider({ url });
    const name = asked || host.env.LLM_MODEL || host.env.OLLAMA_MODEL || (await provider.list())[0]?.name;
    if (!name) throw new ShoptalkError('no-model', 'No model is installed. Download one on the Models page.');
    const facts = await provider.describe(name);
    const contextTokens = Math.min(8192, facts.contextLimit ?? Infinity);
    const keyOf = (messages: object[]) => name + JSON.stringify(messages).slice(0, -1);

    function chat(request: ChatRequest) {
      const reply = queue.then(async () => {
        const finished = new AbortController();
        const signal = AbortSignal.any([finished.signal, closing.signal, ...(request.signal ? [request.signal] : [])]);
        try {
          lastRead = keyOf(request.messages);
          return await readReply(provider.stream(facts, request, { contextTokens }, signal), request, () => {});
        } catch (error) {
          signal.throwIfAborted();
          throw explainFailure(error, url!, name);
        } finally {
          finished.abort();
        }
      });
      queue = reply.catch(() => {});
      return reply;
    }

    async function warm(messages: ChatRequest['messages']) {
      if (!lastRead.startsWith(keyOf(messages))) await chat({ messages, maxTokens: 1 });
    }
    return { name, contextTokens, nativeTools: facts.nativeTools, chat, warm };
  }

  return {
    async get(name) {
      try {
        if (!opened.has(name)) opened.set(name, await open(name));
        return opened.get(name)!;
      } catch (error) {
        throw explainFailure(error, url!, name);
      }
    },
    close: async () => closing.abort(),
  };
}
