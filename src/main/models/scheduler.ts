import { ShoptalkError } from '../../shared/errors.ts';
import type { ModelStatus } from '../../shared/models.ts';
import type { Thermostat } from './cooling/thermostat.ts';
import { exchange } from './exchange.ts';
import type { ChatRequest, Message, Reply } from './model.ts';
import type { ModelFacts, RunOptions } from './providers/provider.ts';
import { Queue } from './queue.ts';
import type { Server } from './servers.ts';
import type { ModelSettings } from './settings.ts';
import { Slot } from './slot.ts';

/** A model on a server, cleared for use. */
export interface Target {
  server: Server;
  facts: ModelFacts;
  contextTokens: number;
}

interface SchedulerParts {
  settings: ModelSettings;
  thermostat: Thermostat;
  timeoutSeconds?: number;
  /** Restarting the runner would break a download. */
  mayRestart(): boolean;
  onChange(): void;
}

/** Open-ended, so that a conversation that goes on from another starts with the other's key. */
const keyOf = (messages: Message[]) =>
  JSON.stringify(messages.map(({ role, content }) => [role, content])).slice(0, -3);

/** Gives the one model slot to one request at a time. */
export class Scheduler {
  readonly slot: Slot;
  readonly queue: Queue;
  activity: ModelStatus['activity'] = 'idle';
  lastUsed = 0;
  /** Why the model was sent to rest. Until the next question, nothing warms it up again. */
  resting: string | null = null;
  readonly #parts: SchedulerParts;
  #requests = new AbortController();
  #warmUp: { opening: string; done: Promise<void>; key: string; cancel: AbortController } | null = null;

  constructor(parts: SchedulerParts) {
    this.#parts = parts;
    this.slot = new Slot(parts.settings);
    this.queue = new Queue(parts.onChange);
  }

  chat(target: Target, request: ChatRequest): Promise<Reply> {
    // A warm-up of the same prefix is work that this request would have to do anyway.
    if (this.#warmUp?.opening !== openingOf(target, request.messages)) this.cancelWarmUp();
    this.resting = null;
    const reply = this.#run(target, request.signal, (options, signal) =>
      this.#send(target, request, options, signal, 'answering'),
    );
    // To the user, the warm-up that a question was waiting for is part of what they stopped.
    return reply.finally(() => request.signal?.aborted && this.cancelWarmUp());
  }

  async warm(target: Target, messages: Message[]): Promise<void> {
    const { server, facts } = target;
    const key = keyOf(messages);
    const opening = openingOf(target, messages);
    const needless = () =>
      this.resting !== null ||
      !this.#parts.thermostat.verdict(server.onThisMachine).allowsWarmUp ||
      (this.slot.holds(server, facts.name) && this.slot.occupant!.prompt.startsWith(key));
    if (this.#warmUp?.key === key && this.#warmUp.opening === opening) return this.#warmUp.done;
    if (needless()) return;

    this.cancelWarmUp();
    const cancel = new AbortController();
    const reading = this.#run(target, cancel.signal, async (options, signal) => {
      if (!needless()) await this.#send(target, { messages, maxTokens: 1 }, options, signal, 'preparing');
    });
    const done = reading
      .catch((error) => (cancel.signal.aborted ? undefined : Promise.reject(error)))
      .finally(() => this.#warmUp?.cancel === cancel && (this.#warmUp = null));
    this.#warmUp = { opening, key, cancel, done };
    return done;
  }

  load(target: Target): Promise<void> {
    const { server, facts } = target;
    this.resting = null;
    return this.#run(target, undefined, async (options, signal) => {
      await server.use(async ({ memory }) => memory?.automatic && memory.load(facts.name, options, signal), facts.name);
      await this.slot.refresh(server, () => true);
    });
  }

  /** Waits for the answer in progress, unless `interruption` says why it must end. Gives the model that was unloaded. */
  async unload(reason: string | null, interruption?: Error): Promise<string | null> {
    const held = this.slot.occupant;
    this.resting = reason;
    this.cancelWarmUp();
    if (interruption) this.abortAll(interruption);
    const unloaded = await this.queue.run(() => this.slot.empty());
    return unloaded ?? (held?.ours ? held.name : null);
  }

  cancelWarmUp(): void {
    this.#warmUp?.cancel.abort();
  }

  abortAll(reason?: Error): void {
    this.#requests.abort(reason);
    this.#requests = new AbortController();
  }

  #run<Value>(
    target: Target,
    stop: AbortSignal | undefined,
    work: (options: RunOptions, signal: AbortSignal) => Promise<Value>,
  ): Promise<Value> {
    const { server, facts } = target;
    const signal = AbortSignal.any([this.#requests.signal, ...(stop ? [stop] : [])]);
    return this.queue.run(async () => {
      const { unload, reason } = this.#parts.thermostat.verdict(server.onThisMachine);
      if (unload === 'now') throw new ShoptalkError('too-hot', `${reason} Ask again in a minute.`);
      try {
        if (this.#parts.mayRestart()) await server.runner?.applyPriority();
        const options = await this.#options(target);
        if (!this.slot.holds(server, facts.name)) this.#show('loading');
        const { ours } = await this.slot.claim(server, facts.name, options, signal);
        // A model that somebody else loaded keeps their idle time.
        return await work(ours ? options : { ...options, idleSeconds: undefined }, signal);
      } finally {
        this.lastUsed = performance.now();
        this.activity = 'idle';
      }
    }, signal);
  }

  async #options({ server, contextTokens }: Target): Promise<RunOptions> {
    const { settings, thermostat } = this.#parts;
    const { preset, overrides } = settings.read().cooling;
    const setsThreads = server.runner || (server.onThisMachine && (preset || overrides.threads));
    const tuning = thermostat.inForce(setsThreads ? await thermostat.cores() : 1, server.onThisMachine);
    return { contextTokens, threads: setsThreads ? tuning.threads : undefined, idleSeconds: tuning.idleMinutes * 60 };
  }

  async #send(
    target: Target,
    request: ChatRequest,
    options: RunOptions,
    signal: AbortSignal,
    activity: 'answering' | 'preparing',
  ): Promise<Reply> {
    const { server, facts } = target;
    const occupant = this.slot.occupant!;
    occupant.prompt = '';
    this.#show(activity);
    return server.use(
      (provider) =>
        exchange({
          request,
          signal,
          timeoutSeconds: this.#parts.timeoutSeconds,
          stream: (connection) => provider.stream(facts, request, options, connection),
          onWriting: () => (occupant.prompt = keyOf(request.messages)),
          interrupt: server.runner ? () => this.slot.empty() : undefined,
        }),
      facts.name,
    );
  }

  #show(activity: ModelStatus['activity']): void {
    this.activity = activity;
    this.#parts.onChange();
  }
}

function openingOf({ facts }: Target, messages: Message[]): string {
  return `${facts.name}\n${messages[0]?.content}`;
}
