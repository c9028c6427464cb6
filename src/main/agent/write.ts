import type { Message, Model, Reply } from '../models/model.ts';
import { extractSql, holdsWholeSql, isWrite, withoutThinking } from '../sql/extract.ts';
import type { Context } from './context.ts';
import { CANNOT, GENERAL } from './prompt/protocol.ts';

/** What the model made of a question. `surprise` is minus the summed log probability of its tokens, where known. */
export type Written =
  | { kind: 'query'; sql: string; surprise: number | undefined }
  | { kind: 'general'; text: string }
  | { kind: 'cannot' | 'change' | 'nothing' | 'lost' };

export interface WriteOptions {
  /** Whether an answer in words is welcome. If not, one is cut off at its first token. */
  general: boolean;
  prefill?: string;
  temperature?: number;
  /** A query is given up as `lost` once its tokens have surprised the model this much. */
  mostSurprise?: number;
}

const MOST_TOKENS = 400;
const MOST_LONG_ANSWER_TOKENS = 800;
const SHORT_ANSWER = /^(?:[^]*?[.!?](?=\s)){2}/;

const surpriseOf = (tokens: Reply['tokens']): number => -tokens.reduce((sum, { logprob }) => sum + logprob, 0);

/** One streamed call, ended as soon as the reply holds all that is wanted of it. */
export async function write(
  model: Model,
  messages: Message[],
  options: WriteOptions,
  context: Context,
): Promise<Written> {
  const { trace, signal, keepItShort } = context;
  const { prefill = '', general, temperature, mostSurprise = Infinity } = options;
  // A server that cannot continue a prefill starts over.
  const whole = (text: string) =>
    (prefill &&
    !text.trimStart().toLowerCase().startsWith(prefill.toLowerCase().split(' ')[0]!) &&
    !/^\s*(?:```|with\b)/i.test(text)
      ? prefill + text
      : text
    ).trimStart();
  let streamed = '';
  const reply = await trace.chat(model, {
    messages: prefill ? [...messages, { role: 'assistant', content: prefill }] : messages,
    maxTokens: general && !keepItShort ? MOST_LONG_ANSWER_TOKENS : MOST_TOKENS,
    temperature,
    seed: 1,
    signal,
    onText(piece, tokens) {
      const wasGeneral = whole(streamed).startsWith(GENERAL);
      const text = whole((streamed += piece));
      if (!text.startsWith(GENERAL))
        return text.startsWith(CANNOT) || holdsWholeSql(text) || surpriseOf(tokens) > mostSurprise
          ? 'enough'
          : undefined;
      if (!general || (keepItShort && SHORT_ANSWER.test(text))) return 'enough';
      trace.progress('write', wasGeneral ? piece : text.slice(GENERAL.length));
    },
  });
  const text = withoutThinking(whole(reply.text));
  if (surpriseOf(reply.tokens) > mostSurprise && !text.startsWith(GENERAL)) return { kind: 'lost' };
  const words = text.startsWith(GENERAL) ? text.slice(GENERAL.length).trim() : undefined;
  const sql = words !== undefined && !/^(?:```|SELECT\b)/.test(words) ? undefined : extractSql(text);
  if ((words ?? text).startsWith(CANNOT)) return { kind: 'cannot' };
  if (prefill && !reply.text.trim()) return { kind: 'nothing' };
  if (sql && isWrite(sql)) return { kind: 'change' };
  // A query cut off at the limit may still run, without its last conditions.
  if (sql && reply.finish === 'length' && !holdsWholeSql(text)) return { kind: 'nothing' };
  if (sql)
    return {
      kind: 'query',
      sql,
      surprise: reply.tokens.length ? surpriseOf(reply.tokens) : undefined,
    };
  const prose = words ?? text;
  return general && prose
    ? { kind: 'general', text: (keepItShort && SHORT_ANSWER.exec(prose)?.[0]) || prose }
    : { kind: 'nothing' };
}
