import type { HandlersOf } from '../../shared/call.ts';
import { ShoptalkError } from '../../shared/errors.ts';
import { ModelScore, type modelCalls } from '../../shared/models.ts';
import type { Copying } from '../models/library/model-file.ts';
import { modelName } from '../models/library/names.ts';
import { shortName } from '../models/providers/ollama.ts';
import type { Parts } from './parts.ts';

export function modelHandlers(parts: Parts): HandlersOf<typeof modelCalls> {
  const { models, store, emit } = parts;
  const { chooser, downloads, library, scheduler, servers, settings, thermostat, watch } = models;
  const scores = store.collection('model-scores', ModelScore);
  const changed = () => emit('models:changed', {});

  async function cooling() {
    return { settings: settings.read().cooling, tuning: thermostat.chosen(await thermostat.cores()) };
  }

  function copy<Value>(requestId: string | undefined, work: (copying: Copying) => Promise<Value>): Promise<Value> {
    let percent = -1;
    function onProgress(done: number): void {
      if (requestId && percent !== Math.floor(done * 100)) emit('models:copying', { requestId, done });
      percent = Math.floor(done * 100);
    }
    return parts.stoppable(requestId, (signal) => work({ signal, onProgress }));
  }

  return {
    'models:status': () => models.status(),
    'models:list': () => chooser.list(),

    async 'models:choose'({ name, anyway }) {
      chooser.choose(await chooser.target(name, anyway));
      changed();
    },
    async 'models:load'({ name, anyway }) {
      const target = await chooser.target(name, anyway);
      await scheduler.load(target);
      if (name) chooser.choose(target);
      changed();
      return { name: target.facts.name };
    },
    async 'models:unload'() {
      const server = servers.current();
      // A command has to join the app's runner to see what that holds.
      if (!scheduler.slot.occupant) await library.installed(server).then(watch.refresh);
      const stopped = new ShoptalkError('stopped', 'Stopped, to cool down.');
      return scheduler.unload('The model is resting. Your next question loads it again.', stopped);
    },
    async 'models:remove'({ name }) {
      const server = servers.current();
      if (scheduler.slot.holds(server, shortName(name))) await scheduler.unload(null);
      await library.remove(server, name);
    },

    async 'models:download'({ name: typed, wait }) {
      const name = modelName(typed);
      const server = servers.current();
      const finished = downloads.start(server, name).then(() => library.changed(server));
      // A failure stays in the status, unless the caller is told and there is nothing to resume.
      const settled = finished.catch(async (error) => {
        if (!wait) return;
        if (downloads.list().find((one) => one.name === name)?.doneBytes === 0) await downloads.discard(name);
        throw error;
      });
      if (wait) await settled;
      return { name };
    },
    'models:pause-download': ({ name }) => downloads.pause(name),
    'models:discard-download': ({ name }) => downloads.discard(name),
    'models:import': async ({ path, name, requestId }) => ({
      name: await copy(requestId, (copying) => library.add(servers.current(), path, copying, name)),
    }),
    'models:export': ({ name, path, requestId }) =>
      copy(requestId, (copying) => library.copyOut(servers.current(), shortName(name), path, copying)),

    'models:cooling': cooling,
    async 'models:set-cooling'(next) {
      settings.change(() => ({ cooling: next }));
      // New settings load the model again, with nothing cached.
      if (scheduler.slot.occupant) scheduler.slot.occupant.prompt = '';
      changed();
      await watch.refresh();
      return cooling();
    },

    'models:nearby': async () => (await import('../models/library/nearby.ts')).findNearby(),
    async 'models:connect'({ url, apiKey }) {
      if (servers.fixed)
        throw new ShoptalkError('bad-server', 'LLM_API_URL names the server. Unset it to choose one here.');
      await servers.connect(url, apiKey);
      await scheduler.unload(null);
      changed();
    },
    async 'models:allow'({ name, allowed }) {
      const destination = await chooser.allow(name, allowed);
      changed();
      return destination;
    },

    async 'models:test'({ name, sourceId, requestId }) {
      // A model that may not run should say why, not score nothing.
      const { name: model } = await models.get(name);
      const report = await parts.call('answers:evaluate', { sourceId, model, requestId });
      await watch.refresh();
      const loaded = scheduler.slot.status;
      const score = { model, report, memoryBytes: loaded?.name === model ? loaded.bytes : null };
      scores.put(`${sourceId} ${model}`, score, sourceId);
      return score;
    },
    'models:scores': ({ sourceId }) => scores.list(sourceId),
  };
}
