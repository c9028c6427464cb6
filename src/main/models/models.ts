import type { Emit } from '../../shared/contract.ts';
import type { Host } from '../../shared/host.ts';
import type { ModelStatus } from '../../shared/models.ts';
import type { Store } from '../store/store.ts';
import { createChooser } from './chooser.ts';
import { systemSensors } from './cooling/sensors.ts';
import { Thermostat } from './cooling/thermostat.ts';
import { createWatch } from './cooling/watch.ts';
import { createDownloads } from './library/downloads.ts';
import { createLibrary } from './library/library.ts';
import type { Model } from './model.ts';
import { Runner } from './runner/runner.ts';
import { Scheduler } from './scheduler.ts';
import { createServers } from './servers.ts';
import { modelSettings } from './settings.ts';

const REPORT_AFTER_MS = 200;

export type Models = ReturnType<typeof createModels>;

/** Nothing is started before it is needed. */
export function createModels(host: Host, store: Store, emit: Emit) {
  const settings = modelSettings(store);
  const thermostat = new Thermostat(settings, systemSensors());
  const runner = new Runner(host, () => thermostat.inForce().priority);
  const servers = createServers(host, settings, runner);
  const library = createLibrary(host, () => emit('models:changed', {}));
  const downloads = createDownloads(host.home, store, report);
  const chooser = createChooser({ env: host.env, settings, servers, library, thermostat });
  const timeoutSeconds = Math.max(0, Number(host.env.SHOPTALK_MODEL_TIMEOUT)) || undefined;
  const scheduler = new Scheduler({
    settings,
    thermostat,
    timeoutSeconds,
    mayRestart: () => !downloads.busy(),
    onChange: report,
  });
  const watch = createWatch(thermostat, scheduler, servers, report);
  host.onPower((event) => void watch.hear(event));

  /** Whether a window, or a progress bar, shows the status. */
  let shown = false;
  let reporting: NodeJS.Timeout | undefined;
  let lastReport = '';

  function status(): ModelStatus {
    const { preset, reason } = thermostat.verdict(scheduler.slot.occupant?.server.onThisMachine);
    const { celsius, throttled, thermal } = thermostat.reading;
    return {
      loaded: scheduler.slot.status,
      activity: scheduler.activity,
      waiting: scheduler.queue.waiting,
      preset,
      reason: reason ?? scheduler.resting,
      celsius: celsius && Math.round(celsius),
      throttled: throttled ?? (thermal && ['serious', 'critical'].includes(thermal)),
      downloads: downloads.list(),
    };
  }

  function report(): void {
    if (!shown) return;
    reporting ??= setTimeout(() => {
      reporting = undefined;
      const now = status();
      if (JSON.stringify(now) !== lastReport) emit('models:status', now);
      lastReport = JSON.stringify(now);
    }, REPORT_AFTER_MS).unref();
  }

  /** Only a window needs the memory figure at once; the command line is spared the request. */
  function afterUse(): void {
    if (shown && scheduler.slot.occupant?.bytes === null) void watch.refresh();
  }

  return {
    settings,
    thermostat,
    servers,
    library,
    downloads,
    chooser,
    scheduler,
    watch,

    /** The named model, or the chosen one. */
    async get(name?: string): Promise<Model> {
      const target = await chooser.target(name);
      await chooser.requireConsent(target);
      watch.start();
      return {
        name: target.facts.name,
        contextTokens: target.contextTokens,
        nativeTools: target.facts.nativeTools,
        async chat(request) {
          await chooser.requireConsent(target);
          return scheduler.chat(target, request).finally(afterUse);
        },
        async warm(messages) {
          await chooser.requireConsent(target);
          return scheduler.warm(target, messages).finally(afterUse);
        },
      };
    },

    async status(): Promise<ModelStatus> {
      if (!shown) await thermostat.sense();
      shown = true;
      lastReport = '';
      watch.start();
      return status();
    },

    /** A command leaves a model on another Ollama for the next command, and that server's idle time ends it. */
    async close(): Promise<void> {
      const { occupant } = scheduler.slot;
      const elsewhere = occupant && !occupant.server.runner;
      const unloads = elsewhere && (shown || !occupant.expires);
      if (elsewhere && !unloads && scheduler.lastUsed > 0) {
        scheduler.slot.leave(thermostat.inForce().idleMinutes * 60_000 - (performance.now() - scheduler.lastUsed));
      }
      shown = false;
      clearTimeout(reporting);
      watch.stop();
      scheduler.abortAll();
      // The wait is for a stopped request to end its model's work, since a shared runner outlives us.
      await Promise.all([downloads.pauseAll(), unloads ? scheduler.unload(null) : scheduler.queue.run(async () => {})]);
      await runner.close();
    },
  };
}
