import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { HandlersOf } from '../../shared/call.ts';
import type { CallInput } from '../../shared/contract.ts';
import { ShoptalkError } from '../../shared/errors.ts';
import type { toolCalls } from '../../shared/tools.ts';
import { askSaved } from '../agent/ask.ts';
import { answerCheck, refuseBareTotal } from '../agent/data-checks/data-checks.ts';
import { explain } from '../agent/insights/insights.ts';
import { makeTemplate } from '../agent/recall/template.ts';
import { dataChecksOf, savedQuestionsOf } from '../store/named-lists.ts';
import { answering } from './answering.ts';
import type { Parts } from './parts.ts';
import { bookSettings, configureBooks } from './tool-library.ts';

const placeholdersIn = (text: string) => String(text.match(/\{[^{}]+\}/g)?.sort() ?? []);

export function toolHandlers(parts: Parts): HandlersOf<typeof toolCalls> {
  const { store, sources, call } = parts;
  const openToMcp = store.collection('mcp-sources', z.string());

  async function templateOf({ sourceId, question, sql, at = Date.now() }: CallInput<'saved:preview'>) {
    return makeTemplate(question, sql, await (await sources.get(sourceId)).catalog(0), new Date(at));
  }

  /** Only a query that runs is kept. */
  async function tryOut(sourceId: string, sql: string) {
    const answer = await call('answers:sql', { sourceId, sql });
    if (answer.sql === null) throw new ShoptalkError(answer.notes[0]?.code ?? 'query-failed', answer.text);
    return answer;
  }

  return {
    'saved:list': ({ sourceId }) => savedQuestionsOf(store, sourceId).list(),
    'saved:preview': templateOf,
    async 'saved:add'({ name, ...answered }) {
      const { sourceId, sql } = answered;
      await tryOut(sourceId, sql);
      const template = await templateOf(answered);
      // A name such as "Total of order {order_id}" is one more way to ask.
      const wordings = placeholdersIn(name) === placeholdersIn(template.wordings[0]!) ? [name] : [];
      const saved = {
        ...template,
        id: randomUUID(),
        name,
        wordings: [...new Set([...template.wordings, ...wordings])],
      };
      savedQuestionsOf(store, sourceId).add(saved);
      return saved;
    },
    'saved:remove': ({ sourceId, id }) => savedQuestionsOf(store, sourceId).remove(id),
    'saved:run': ({ id, values, ...request }) =>
      answering(parts, request, (context) =>
        askSaved(savedQuestionsOf(store, request.sourceId).get(id), values, context),
      ),

    'insights:explain': ({ insights, ...request }) =>
      answering(parts, request, (context) => explain(request.question, insights, context)),

    'checks:list': ({ sourceId }) => dataChecksOf(store, sourceId).list(),
    async 'checks:add'({ sourceId, name, sql, replaces }) {
      const { tables } = await tryOut(sourceId, sql);
      refuseBareTotal(sql, (await sources.get(sourceId)).info.dialect);
      if (tables.length === 0) {
        throw new ShoptalkError('no-table', 'No table was found in this query, so the check would never be shown.');
      }
      const check = { id: randomUUID(), name, sql, tables };
      store.transaction(() => {
        if (replaces) dataChecksOf(store, sourceId).remove(replaces);
        dataChecksOf(store, sourceId).add(check);
      });
      return check;
    },
    'checks:run': ({ id, ...request }) =>
      answering(parts, request, (context) => answerCheck(dataChecksOf(store, request.sourceId).get(id), context)),
    'checks:remove': ({ sourceId, id }) => dataChecksOf(store, sourceId).remove(id),

    'books:settings': () => bookSettings(parts),
    'books:configure': (settings) => configureBooks(parts, settings),

    'mcp:sources': () => openToMcp.list(),
    'mcp:allow': ({ sourceId, allowed }) =>
      allowed ? openToMcp.put(sourceId, sourceId, sourceId) : openToMcp.delete(sourceId),
  };
}
