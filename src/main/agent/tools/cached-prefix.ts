import type { Message } from '../../models/model.ts';
import type { Context } from '../context.ts';
import { fits } from '../prompt/narrow.ts';
import { promptPrefix, schemaOptions } from '../prompt/prompt.ts';

/**
 * The prefix of free SQL's prompt. A server keeps one prompt cached, so a request that starts any other way makes the
 * next question read the schema again. Empty where the schema is so wide that each question has a prefix of its own.
 */
export async function cachedPrefix(context: Context): Promise<Message[]> {
  const catalog = await context.source.catalog();
  const prefix = promptPrefix(catalog, schemaOptions(catalog, context));
  return fits(prefix, (await context.model()).contextTokens) ? prefix : [];
}

/** Turns under an instruction of their own, which goes into the first of them where a prefix has the system's. */
export function goOnFrom(prefix: Message[], instruction: string, [first, ...rest]: Message[]): Message[] {
  return prefix.length > 0
    ? [...prefix, { role: 'user', content: `${instruction}\n\n${first!.content}` }, ...rest]
    : [{ role: 'system', content: instruction }, first!, ...rest];
}
