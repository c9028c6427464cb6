import { randomUUID } from 'node:crypto';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import manifest from '../../../../package.json' with { type: 'json' };
import { Question, SqlRequest, type Answer } from '../../../shared/answer.ts';
import { errorInfo, ShoptalkError } from '../../../shared/errors.ts';
import type { SourceInfo } from '../../../shared/sources.ts';
import { consentedSearch } from '../../agent/tools/books/book-tools.ts';
import type { App } from '../../app/app.ts';
import { storedAnswer } from '../../store/stored-answer.ts';
import { refuseSensitive } from './sensitive.ts';

/** A client's context is small and may be paid for. */
const MOST_ROWS = 200;
const PROFILE_WAIT_MS = 2000;

const source = z.string().optional().describe('A name from list_sources. Not needed where only one source is open.');

const asResult = (value: Record<string, unknown>, isError = false): CallToolResult => ({
  content: [{ type: 'text', text: JSON.stringify(value) }],
  structuredContent: value,
  isError,
});

/** The client may be a cloud model, so it gets no sensitive column, and no prompt with its sample values. */
function answerResult(answer: Answer): CallToolResult {
  const { kind, text, sql, columns, rows, rowCount, truncated, confidence, notes, insights, currency, modelCalls, ms } =
    storedAnswer(answer);
  const hasSensitive = answer.columnInfo.some(({ sensitive }) => sensitive);
  const sentence = hasSensitive ? 'Sensitive columns are left out.' : text;
  const shown = { rows: rows.slice(0, MOST_ROWS), truncated: truncated || rows.length > MOST_ROWS };
  return asResult(
    { kind, text: sentence, sql, columns, ...shown, rowCount, currency, confidence, notes, insights, modelCalls, ms },
    kind === 'refused' || kind === 'error',
  );
}

/** `grantedIds` are the sources named on the command line, which are open for this run alone. */
export function createMcpServer(app: App, grantedIds: string[]): McpServer {
  const server = new McpServer({ name: manifest.name, version: manifest.version });

  const catalogOf = async (sourceId: string) => (await app.parts.sources.get(sourceId)).catalog(PROFILE_WAIT_MS);

  /** Read at every call, so that closing a source in the window takes effect at once. */
  async function openSources(): Promise<SourceInfo[]> {
    const ids = [...grantedIds, ...(await app.call('mcp:sources', undefined))];
    return (await app.call('sources:list', undefined)).filter(({ id }) => ids.includes(id));
  }

  /** A name is only ever compared with those of the open sources: it is never opened as a path or a URL. */
  async function sourceNamed(name: string | undefined): Promise<string> {
    const open = await openSources();
    const meant = open.filter(
      (one) => name === undefined || one.id === name || one.name.toLowerCase() === name.toLowerCase(),
    );
    if (meant.length === 1) return meant[0]!.id;
    throw new ShoptalkError(
      'not-open',
      open.length === 0
        ? 'No source is open to MCP. The user can open one with “shoptalk mcp allow SOURCE”.'
        : `Name one of the sources that are open to MCP: ${open.map((one) => (meant.length > 1 && name ? one.id : one.name)).join(', ')}.`,
    );
  }

  function offer<Shape extends z.ZodRawShape>(
    name: string,
    description: string,
    shape: Shape,
    run: (
      input: z.output<z.ZodObject<Shape>>,
      request: { sourceId: string; requestId: string },
    ) => Promise<CallToolResult>,
  ): void {
    const inputSchema: z.ZodObject = z.object({ ...shape, source });
    server.registerTool(
      name,
      { description, inputSchema, annotations: { readOnlyHint: true } },
      async (input, { signal }) => {
        const requestId = randomUUID();
        signal.addEventListener('abort', () => app.parts.stop(requestId));
        try {
          const sourceId = await sourceNamed(input.source as string | undefined);
          return await run(input as z.output<z.ZodObject<Shape>>, { sourceId, requestId });
        } catch (error) {
          return asResult({ ...errorInfo(error) }, true);
        }
      },
    );
  }

  server.registerTool(
    'list_sources',
    { description: 'Lists the databases that the user has opened to MCP.', annotations: { readOnlyHint: true } },
    async () => asResult({ sources: (await openSources()).map(({ name, dialect }) => ({ name, dialect })) }),
  );

  offer(
    'get_schema',
    'Gives a source’s tables, columns and joins, and the user’s glossary.',
    {},
    async (_, { sourceId }) => {
      const catalog = await catalogOf(sourceId);
      const { glossary, descriptions, currency, savedQuestionsOnly } = await app.call('knowledge:get', { sourceId });
      const tables = catalog.tables.map((table) => ({
        name: table.name,
        rows: table.rows,
        primaryKey: table.primaryKey,
        description: descriptions[table.name] ?? table.comment,
        columns: table.columns.map(({ name, type, comment }) => ({
          name,
          type,
          description: descriptions[`${table.name}.${name}`] ?? comment,
        })),
      }));
      return asResult({
        dialect: catalog.dialect,
        currency,
        savedQuestionsOnly,
        tables,
        joins: catalog.joins,
        glossary: [...catalog.definitions, ...glossary],
      });
    },
  );

  offer(
    'run_sql',
    `Runs one query that only reads, and gives its first ${MOST_ROWS} rows.`,
    { sql: SqlRequest.shape.sql },
    async ({ sql }, request) => {
      refuseSensitive(sql, await catalogOf(request.sourceId));
      return answerResult(await app.call('answers:sql', { ...request, sql }));
    },
  );

  offer(
    'ask',
    'Answers a question in plain words, from a saved question or with the local model.',
    { question: Question },
    async ({ question }, request) => {
      if (consentedSearch(question) !== undefined) {
        throw new ShoptalkError('refused', 'Only the user can agree to a search of Open Library, in Shoptalk itself.');
      }
      const answer = await app.call('answers:ask', { ...request, question });
      if (answer.sql !== null && answer.confidence !== 'saved')
        refuseSensitive(answer.sql, await catalogOf(request.sourceId));
      return answerResult(answer);
    },
  );

  offer('list_saved_questions', 'Lists a source’s saved questions and their parameters.', {}, async (_, { sourceId }) =>
    asResult({
      questions: (await app.call('saved:list', { sourceId })).map(({ name, wordings, parameters }) => ({
        name,
        question: wordings[0],
        parameters: parameters.map(({ name, type, example }) => ({ name, type, example })),
      })),
    }),
  );

  offer(
    'run_saved_question',
    'Runs a saved question, with no model. A period is given in words, such as "last month".',
    { name: z.string(), values: z.record(z.string(), z.union([z.string(), z.number()])).default({}) },
    async ({ name, values }, request) => {
      const typed = Object.fromEntries(Object.entries(values).map(([key, value]) => [key, String(value)]));
      return answerResult(await app.call('saved:run', { ...request, id: name, values: typed }));
    },
  );

  return server;
}
