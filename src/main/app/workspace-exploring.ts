import { findSeed } from '../../../seeds/index.ts';
import type { HandlersOf } from '../../shared/call.ts';
import { ShoptalkError } from '../../shared/errors.ts';
import { PREVIEW_ROWS, type exploringCalls } from '../../shared/workspace.ts';
import { complete } from '../agent/suggest/completion.ts';
import { suggestQuestions } from '../agent/suggest/questions.ts';
import { quotePath } from '../sql/quote.ts';
import { readKnowledge } from '../store/knowledge.ts';
import type { Parts } from './parts.ts';

const PROFILE_WAIT_MS = 1500;

/** Loaded late, since it brings the SQL parser with it. */
const loadDrill = () => import('../sql/drill.ts');

export function exploringHandlers({ sources, store, call, stoppable }: Parts): HandlersOf<typeof exploringCalls> {
  const allowsFreeSql = (sourceId: string) => !readKnowledge(store, sourceId).savedQuestionsOnly;
  return {
    async 'tables:rows'({ sourceId, table }) {
      const { dialect, tables } = await (await sources.get(sourceId)).catalog();
      const path = tables.find(({ name }) => name === table)?.path;
      if (!path) throw new ShoptalkError('not-found', `The table ${table} is hidden, or is no longer there.`);
      const rows = `* FROM ${quotePath(path, dialect)}`;
      const sql = dialect === 'tsql' ? `SELECT TOP ${PREVIEW_ROWS} ${rows}` : `SELECT ${rows} LIMIT ${PREVIEW_ROWS}`;
      return call('answers:sql', { sourceId, sql });
    },

    async 'suggest:questions'({ sourceId }) {
      if (!allowsFreeSql(sourceId)) return [];
      const source = await sources.get(sourceId);
      return findSeed(sourceId)?.suggestions ?? suggestQuestions(await source.catalog(PROFILE_WAIT_MS));
    },

    async 'suggest:complete'({ sourceId, text }) {
      if (!allowsFreeSql(sourceId)) return [];
      const source = await sources.get(sourceId);
      const catalog = await source.catalog();
      const terms = [...readKnowledge(store, sourceId).glossary, ...catalog.definitions];
      return complete(text, catalog, await source.values(), terms);
    },

    async 'drill:offered'({ sourceId, sql }) {
      const source = await sources.get(sourceId);
      return allowsFreeSql(sourceId) && (await loadDrill()).hasRowsBehind(sql, await source.catalog());
    },

    async 'drill:rows'({ sql, row, ...request }) {
      if (!allowsFreeSql(request.sourceId))
        throw new ShoptalkError('refused', 'This source answers saved questions only.');
      const source = await sources.get(request.sourceId);
      const [{ queryBehind }, catalog] = await Promise.all([loadDrill(), source.catalog()]);
      const behind = await stoppable(request.requestId, (signal) =>
        queryBehind(sql, row, catalog, (query) => source.probe(query, { signal })),
      );
      return call('answers:sql', { ...request, sql: behind });
    },
  };
}
