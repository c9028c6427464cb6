import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createApp } from '../../src/main/app/app.ts';
import { nodeHost } from '../../src/main/cli/node-host.ts';
import { startScriptedModel } from '../support/scripted-model.ts';

/** The whole app in a home of its own, with a scripted model. */
export async function startApp({ nativeTools = false, env = {} } = {}) {
  const model = await startScriptedModel('', { nativeTools });
  const home = mkdtempSync(join(tmpdir(), 'shoptalk-tools-'));
  const environment = { SHOPTALK_HOME: home, LLM_API_URL: model.url, ...env };
  const app = createApp(nodeHost(environment));
  return {
    app,
    model,
    home,
    environment,
    ask: (question: string, sourceId = 'shop') => app.call('answers:ask', { sourceId, question }),
    async setSavedOnly(savedQuestionsOnly: boolean, sourceId = 'shop') {
      const knowledge = await app.call('knowledge:get', { sourceId });
      await app.call('knowledge:set', { sourceId, knowledge: { ...knowledge, savedQuestionsOnly } });
    },
    async close() {
      await app.close();
      await model.close();
      rmSync(home, { recursive: true, force: true });
    },
  };
}

/** A tool call as a model without native ones writes it. */
export const structured = (tool: string, args?: object) => JSON.stringify({ tool, arguments: args });
