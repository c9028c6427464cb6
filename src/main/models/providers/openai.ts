import { EventSourceParserStream } from 'eventsource-parser/stream';
import type { ChatRequest, Message, ToolCall } from '../model.ts';
import { modelMissing, promptTooLong } from './failure.ts';
import { probe, rootOf, sendJson, type Endpoint } from './http.ts';
import type { Piece, Provider, RunOptions } from './provider.ts';

/** Schemas and figures take more tokens than prose does. */
const CHARACTERS_PER_TOKEN = 3;

interface Chunk {
  error?: string | { message: string };
  usage?: { prompt_tokens: number; completion_tokens: number } | null;
  choices?: {
    finish_reason?: string | null;
    logprobs?: { content?: { token: string; logprob: number }[] | null } | null;
    delta?: {
      content?: string | null;
      tool_calls?: { index?: number; id?: string; function?: { name?: string; arguments?: string } }[] | null;
    };
  }[];
}

/** What llama-server tells about itself. */
interface Props {
  default_generation_settings: { n_ctx: number };
  chat_template_caps: { supports_tools: boolean };
}

export async function openAiProvider(given: Endpoint): Promise<Provider> {
  const endpoint = new URL(given.url).pathname === '/' ? { ...given, url: `${given.url}/v1` } : given;
  const props = await probe<Props>(rootOf(endpoint), '/props');
  const contextLimit = props?.default_generation_settings?.n_ctx || null;

  async function list() {
    const { data = [] } = (await (await sendJson(endpoint, '/models')).json()) as { data?: { id: string }[] };
    return data.filter(({ id }) => !/embed/i.test(id)).map(({ id }) => ({ name: id, bytes: null }));
  }

  return {
    kind: 'openai',
    list,
    async describe(name) {
      // Some servers answer any name with whichever model they hold.
      if (!(await list()).some((model) => model.name === name)) throw modelMissing(name);
      const nativeTools = props?.chat_template_caps?.supports_tools ?? false;
      return { name, contextLimit, nativeTools, remoteHost: null, bytesPerToken: null, stop: [] };
    },
    stream: chatCompletions(endpoint, { refusesLongPrompts: contextLimit !== null }),
  };
}

export function chatCompletions(endpoint: Endpoint, { refusesLongPrompts = false } = {}): Provider['stream'] {
  let takesExtensions = true;

  async function post(body: object, extensions: object, signal: AbortSignal): Promise<Response> {
    const plainly = () => sendJson(endpoint, '/chat/completions', body, signal);
    if (!takesExtensions) return plainly();
    try {
      return await sendJson(endpoint, '/chat/completions', { ...body, ...extensions }, signal);
    } catch (error) {
      // Strict servers refuse fields that they do not know.
      if (![400, 422].includes((error as { status: number }).status)) throw error;
      const response = await plainly();
      takesExtensions = false;
      return response;
    }
  }

  return async function* (model, request, options, signal) {
    if (!refusesLongPrompts) refuseLongPrompt(request, options);
    const extensions = {
      repeat_penalty: 1,
      chat_template_kwargs: { enable_thinking: false },
      stream_options: { include_usage: true },
      // llama-server cannot stream both.
      logprobs: request.tools ? undefined : true,
    };
    yield* piecesOf(await post(bodyOf(model.name, request), extensions, signal));
  };
}

/** For servers that may drop the middle of a long prompt without a word. */
function refuseLongPrompt({ messages, tools, maxTokens }: ChatRequest, { contextTokens }: RunOptions): void {
  const characters = messages.reduce((sum, { content }) => sum + content.length, JSON.stringify(tools ?? []).length);
  if (characters / CHARACTERS_PER_TOKEN + maxTokens > contextTokens) throw promptTooLong();
}

function bodyOf(model: string, request: ChatRequest): object {
  return {
    model,
    stream: true,
    messages: request.messages.map(openAiMessage),
    max_tokens: request.maxTokens,
    stop: request.stop,
    temperature: request.temperature ?? 0,
    seed: request.seed,
    tools: request.tools?.map((tool) => ({ type: 'function', function: tool })),
    response_format: request.format && { type: 'json_schema', json_schema: { name: 'reply', schema: request.format } },
  };
}

function openAiMessage({ role, content, toolCalls, answers }: Message): object {
  const idOf = (call: ToolCall) => call.id ?? call.name;
  const calls = toolCalls?.map((call) => ({
    id: idOf(call),
    type: 'function',
    function: { name: call.name, arguments: JSON.stringify(call.arguments) },
  }));
  return { role, content, tool_calls: calls?.length ? calls : undefined, tool_call_id: answers && idOf(answers) };
}

async function* piecesOf(response: Response): AsyncGenerator<Piece> {
  const calls: { id?: string; name: string; json: string }[] = [];
  let finish: string | null | undefined;
  let usage: Chunk['usage'];
  const events = response.body!.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
  for await (const { data } of events) {
    if (data === '[DONE]') break;
    const chunk = JSON.parse(data) as Chunk;
    if (chunk.error) throw new Error(typeof chunk.error === 'string' ? chunk.error : chunk.error.message);
    usage = chunk.usage ?? usage;
    const choice = chunk.choices?.[0];
    finish ??= choice?.finish_reason;
    for (const part of choice?.delta?.tool_calls ?? []) {
      const call = (calls[part.index ?? calls.length] ??= { id: part.id, name: '', json: '' });
      call.name += part.function?.name ?? '';
      call.json += part.function?.arguments ?? '';
    }
    const tokens = (choice?.logprobs?.content ?? []).map(({ token, logprob }) => ({ text: token, logprob }));
    yield { text: choice?.delta?.content ?? '', tokens, toolCalls: [] };
  }
  if (!finish) return;
  yield {
    text: '',
    tokens: [],
    toolCalls: calls.flatMap(({ json, ...call }) => ({ ...call, arguments: argumentsOf(json) })),
    end: {
      finish: finish === 'length' ? 'length' : 'stop',
      tokensRead: usage?.prompt_tokens ?? 0,
      tokensWritten: usage?.completion_tokens ?? 0,
    },
  };
}

/** Broken JSON stays text, so that the tool's validation can tell the model what was wrong. */
function argumentsOf(json: string): unknown {
  try {
    return JSON.parse(json || '{}');
  } catch {
    return json;
  }
}
