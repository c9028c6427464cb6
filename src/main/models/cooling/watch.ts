import { ShoptalkError } from '../../../shared/errors.ts';
import type { PowerEvent } from '../../../shared/host.ts';
import type { Scheduler } from '../scheduler.ts';
import type { Servers } from '../servers.ts';
import type { Thermostat } from './thermostat.ts';

const TICK_MS = 5000;
/** With no model in memory and nothing to recover from, most ticks are skipped. */
const QUIET_TICKS = 6;
/** An answer can take a second request, which should not have to load the model again. */
const BETWEEN_REQUESTS_MS = 3000;
const ASLEEP = 'The model is unloaded while this computer sleeps.';

/** Carries out the thermostat's verdicts, and keeps the status current. */
export function createWatch(thermostat: Thermostat, scheduler: Scheduler, servers: Servers, onChange: () => void) {
  const { slot, queue } = scheduler;
  let timer: NodeJS.Timeout | undefined;
  let ticks = 0;
  let stopped = false;

  async function enforce(): Promise<void> {
    const { occupant } = slot;
    if (!occupant) return;
    const { unload, reason, allowsWarmUp } = thermostat.verdict(occupant.server.onThisMachine);
    const idleMs = queue.idle ? performance.now() - scheduler.lastUsed : 0;
    const overdue = !occupant.expires && idleMs > thermostat.inForce().idleMinutes * 60_000;
    if (!allowsWarmUp) scheduler.cancelWarmUp();
    if (unload === 'now')
      await scheduler.unload(null, new ShoptalkError('too-hot', `${reason} Ask again in a minute.`));
    else if (occupant.ours && (overdue || (unload && idleMs > BETWEEN_REQUESTS_MS))) await scheduler.unload(null);
  }

  async function refresh(): Promise<void> {
    const { lastUsed } = scheduler;
    const wasIdle = queue.idle;
    await slot.refresh(servers.current(), () => wasIdle && queue.idle && scheduler.lastUsed === lastUsed);
    onChange();
  }

  async function tick(): Promise<void> {
    await thermostat.sense();
    if (stopped) return;
    await enforce();
    await refresh();
  }

  async function tickIfDue(): Promise<void> {
    if (++ticks % QUIET_TICKS === 0 || slot.occupant || thermostat.verdict().reason) await tick();
  }

  return {
    refresh,
    tick,
    start(): void {
      // A tick that fails, on a bad address or a busy store, is simply followed by the next.
      if (!stopped) timer ??= setInterval(() => void tickIfDue().catch(() => {}), TICK_MS).unref();
    },
    stop(): void {
      stopped = true;
      clearInterval(timer);
    },
    async hear(event: PowerEvent): Promise<void> {
      thermostat.hear(event);
      if (stopped) return;
      if (event.kind === 'suspend' && slot.occupant) {
        await scheduler.unload(ASLEEP);
      }
      if (event.kind === 'resume' && scheduler.resting === ASLEEP) scheduler.resting = null;
      await enforce();
      onChange();
    },
  };
}
