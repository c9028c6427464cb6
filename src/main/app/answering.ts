import { readFile } from 'node:fs/promises';
import { AnswerSettings, type Answer, type AskRequest } from '../../shared/answer.ts';
import { Dialect } from '../../shared/catalog.ts';
import { errorInfo, ShoptalkError } from '../../shared/errors.ts';
import { Example, type Knowledge } from '../../shared/knowledge.ts';
import type { Context } from '../agent/context.ts';
import { Trace } from '../agent/trace.ts';
import { parseJsonLines } from '../files/json-lines.ts';
import { readKnowledge } from '../store/knowledge.ts';
import { logFailure } from './log.ts';
import type { Parts } from './parts.ts';

type Request = Pick<AskRequest, 'sourceId'> & Partial<AskRequest>;

export function answerSettings({ store }: Parts) {
  const settings = store.collection('answer-settings', AnswerSettings);
  return {
    read: () => settings.get('all') ?? AnswerSettings.parse({}),
    write: (value: ReturnType<typeof AnswerSettings.parse>) => settings.put('all', value),
  };
}

async function knowledgeFor({ store, host }: Parts, sourceId: string): Promise<Knowledge> {
  const knowledge = readKnowledge(store, sourceId);
  const path = host.env.SQL_AGENT_FEW_SHOT_PATH;
  if (!path) return knowledge;
  try {
    return {
      ...knowledge,
      examples: [...parseJsonLines(await readFile(path, 'utf8'), Example), ...knowledge.examples],
    };
  } catch (error) {
    throw new ShoptalkError('bad-file', `SQL_AGENT_FEW_SHOT_PATH (${path}): ${errorInfo(error).message}`);
  }
}

const DIALECT_ALIASES: Record<string, string> = {
  postgres: 'postgresql',
  sqlserver: 'tsql',
  mssql: 'tsql',
  mariadb: 'mysql',
};

export function dialectNamed(name: string): Dialect {
  const key = name.toLowerCase().replace(/[^a-z]/g, '');
  const dialect = Dialect.safeParse(DIALECT_ALIASES[key] ?? key).data;
  if (!dialect)
    throw new ShoptalkError('bad-call', `“${name}” is not a dialect. Use one of: ${Dialect.options.join(', ')}.`);
  return dialect;
}

export async function contextFor(parts: Parts, request: Request, signal: AbortSignal, trace: Trace): Promise<Context> {
  const source = await parts.sources.get(request.sourceId);
  const wanted = parts.host.env.SQL_DIALECT ? dialectNamed(parts.host.env.SQL_DIALECT) : undefined;
  return {
    source,
    store: parts.store,
    knowledge: await knowledgeFor(parts, request.sourceId),
    model: () => parts.models.get(request.model),
    history: request.history ?? [],
    draft: request.draft ?? (wanted === source.info.dialect ? undefined : wanted),
    keepItShort: answerSettings(parts).read().keepItShort,
    today: new Date(),
    signal,
    trace,
  };
}

export function failureAnswer(error: unknown, trace = new Trace()): Answer {
  const { code, message } = errorInfo(error);
  return trace.answer({
    kind: code === 'refused' ? 'refused' : 'error',
    text: message,
    notes: [{ code, message, level: 'info' }],
  });
}

/** Runs one stoppable piece of the agent's work. A failure comes back as an Answer too. */
export function answering(
  parts: Parts,
  request: Request,
  work: (context: Context) => Promise<Answer>,
): Promise<Answer> {
  const { requestId } = request;
  const trace = new Trace((step, text) => requestId && parts.emit('answers:progress', { requestId, step, text }));
  return parts.stoppable(requestId, async (signal) => {
    try {
      return await work(await contextFor(parts, request, signal, trace));
    } catch (error) {
      logFailure(parts.host.home, 'answering', error);
      return failureAnswer(error, trace);
    }
  });
}
