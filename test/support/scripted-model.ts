import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

export interface ScriptedReply {
  text?: string;
  toolCalls?: { name: string; arguments: object }[];
  /** Each token's log probability. */
  logprob?: number;
  /** The wait before each token. */
  delayMs?: number;
  /** In place of a proper end: silence, an end without `done`, a dropped connection, or an error line. */
  fault?: 'hang' | 'cut' | 'drop' | 'error';
}

export interface ScriptedRequest {
  /** The last message from the user. */
  question: string;
  messages: { role: string; content: string }[];
  /** The whole request, as Ollama would get it. */
  body: ChatBody;
}

interface ChatBody {
  model: string;
  messages?: ScriptedRequest['messages'];
  stream?: boolean;
  keep_alive?: number;
  tools?: object[];
  options?: { num_ctx?: number; num_predict?: number; num_thread?: number; stop?: string[] };
}

type Reply = string | ScriptedReply;

/** One reply for everything; replies in turn, the last repeating; or a function of the request. */
export type Script = Reply | Reply[] | ((request: ScriptedRequest) => Reply | Promise<Reply>);

export interface ScriptedOptions {
  /** Names, or names with their size in bytes. */
  models?: string[] | Record<string, number>;
  contextTokens?: number;
  nativeTools?: boolean;
}

/** An Ollama stand-in on loopback. Give `url` to the app as `LLM_API_URL`. Prefills, stops and limits work as they really do. */
export async function startScriptedModel(firstScript: Script = '', options: ScriptedOptions = {}) {
  const { models = ['scripted'], contextTokens = 8192, nativeTools = false } = options;
  const installed = new Map(Array.isArray(models) ? models.map((name) => [name, 1e8]) : Object.entries(models));
  const loaded = new Set<string>();
  const requests: ScriptedRequest[] = [];
  const warmUps: ScriptedRequest[] = [];
  let script = firstScript;
  let turn = 0;

  async function nextReply(request: ScriptedRequest): Promise<ScriptedReply> {
    const reply =
      typeof script === 'function'
        ? await script(request)
        : Array.isArray(script)
          ? script[Math.min(turn++, script.length - 1)]!
          : script;
    return typeof reply === 'string' ? { text: reply } : reply;
  }

  async function chat(body: ChatBody, response: ServerResponse) {
    const { messages = [], options: limits = {} } = body;
    if (body.keep_alive === 0) loaded.delete(body.model);
    else loaded.add(body.model);
    if (messages.length === 0) return finish(response, { done: true });

    const tokensRead = Math.ceil(messages.reduce((sum, message) => sum + message.content.length, 0) / 4);
    if (tokensRead > (limits.num_ctx ?? contextTokens)) {
      return finish(response, { error: 'the input length exceeds the context length' }, 400);
    }
    const request = { question: messages.findLast(({ role }) => role === 'user')?.content ?? '', messages, body };
    const isWarmUp = limits.num_predict === 1;
    (isWarmUp ? warmUps : requests).push(request);
    const reply = isWarmUp ? {} : await nextReply(request);

    const wanted = continuation(reply.text ?? '', request).match(/\s*(\w+|\S)|\s+/g) ?? [];
    const tokens = wanted.slice(0, limits.num_predict);
    for (const token of tokens) {
      if (reply.delayMs) await sleep(reply.delayMs);
      if (response.destroyed) return;
      const logprobs = [{ token, logprob: reply.logprob ?? -0.001 }];
      await writeLine(response, { message: { role: 'assistant', content: token }, logprobs, done: false });
    }
    if (reply.fault === 'hang') return;
    if (reply.fault === 'cut') return void response.end();
    if (reply.fault === 'drop') return void response.destroy();
    if (reply.fault === 'error') return finish(response, { error: 'the scripted model failed' });
    finish(response, {
      message: { role: 'assistant', content: '', tool_calls: reply.toolCalls?.map((call) => ({ function: call })) },
      done: true,
      done_reason: tokens.length < wanted.length ? 'length' : 'stop',
      prompt_eval_count: tokensRead,
      eval_count: tokens.length,
    });
  }

  async function pull(name: string, response: ServerResponse) {
    const total = 2e8;
    for (let completed = 0; completed <= total; completed += total / 20) {
      if (response.destroyed) return;
      await writeLine(response, { status: 'pulling', digest: 'sha256:0', total, completed });
      await sleep(100);
    }
    installed.set(name, total);
    finish(response, { status: 'success' });
  }

  const listing = (names: Iterable<string>) => ({
    models: [...names].map((name) => ({ name, size: installed.get(name), details: { family: 'llama' } })),
  });

  const server = createServer(async (request, response) => {
    const body = JSON.parse((await readText(request)) || '{}');
    const name = body.model ?? body.name;
    if (request.url === '/api/version') return finish(response, { version: '0.24.0' });
    if (request.url === '/api/tags') return finish(response, listing(installed.keys()));
    if (request.url === '/api/ps') return finish(response, listing(loaded));
    if (request.url === '/api/pull') return pull(name, response);
    if (!installed.has(name)) return finish(response, { error: `model '${name}' not found` }, 404);
    if (request.url === '/api/chat') return chat(body, response);
    if (request.url === '/api/delete') return finish(response, { deleted: installed.delete(name) });
    finish(response, {
      capabilities: nativeTools ? ['completion', 'tools'] : ['completion'],
      model_info: { 'general.architecture': 'llama', 'llama.context_length': contextTokens },
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** Every chat request but the warm-ups, which use up no reply. */
    requests,
    warmUps,
    loaded,
    /** Replaces the script, and forgets the requests so far. */
    reply(next: Script) {
      script = next;
      turn = 0;
      requests.length = 0;
    },
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

export type ScriptedModel = Awaited<ReturnType<typeof startScriptedModel>>;

function continuation(text: string, { messages, body }: ScriptedRequest): string {
  const last = messages.at(-1)!;
  const prefill = last.role === 'assistant' ? last.content : '';
  const rest = text.toLowerCase().startsWith(prefill.toLowerCase()) ? text.slice(prefill.length) : text;
  return (body.options?.stop ?? []).reduce((kept, stop) => kept.split(stop)[0]!, rest);
}

function writeLine(response: ServerResponse, line: object): Promise<unknown> {
  return new Promise((resolve) => response.write(`${JSON.stringify(line)}\n`, resolve));
}

function finish(response: ServerResponse, line: object, status = 200): void {
  response.statusCode = status;
  response.end(`${JSON.stringify(line)}\n`);
}
