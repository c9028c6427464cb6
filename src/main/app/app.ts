import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { HandlersOf } from '../../shared/call.ts';
import { calls, type AppEvent, type Caller, type CallName, type Emit } from '../../shared/contract.ts';
import { ShoptalkError } from '../../shared/errors.ts';
import type { Host } from '../../shared/host.ts';
import { createModels } from '../models/models.ts';
import { Sources } from '../sources/sources.ts';
import { openStore } from '../store/store.ts';
import { answerHandlers } from './answer-handlers.ts';
import { fileHandlers } from './file-handlers.ts';
import { knowledgeHandlers } from './knowledge-handlers.ts';
import { modelHandlers } from './model-handlers.ts';
import type { Parts } from './parts.ts';
import { sourceHandlers } from './source-handlers.ts';
import { systemHandlers } from './system-handlers.ts';
import { toolHandlers } from './tool-handlers.ts';
import { workspaceHandlers } from './workspace-handlers.ts';

/** The whole product behind one validated handler map. Every front end is a thin transport over this. */
export interface App {
  parts: Parts;
  call: Caller;
  /** For transports, whose name and input are not yet known to be valid. */
  dispatch(name: string, input: unknown): Promise<unknown>;
  subscribe(listener: (event: AppEvent) => void): () => void;
  close(): Promise<void>;
}

export function createApp(host: Host): App {
  const listeners = new Set<(event: AppEvent) => void>();
  const running = new Map<string, AbortController>();
  const cleanUps: (() => void | Promise<void>)[] = [];
  const emit: Emit = (name, payload) => listeners.forEach((listener) => listener({ name, payload } as AppEvent));
  const store = openStore(host.home);

  async function dispatch(name: string, input: unknown): Promise<unknown> {
    if (!Object.hasOwn(calls, name)) throw new ShoptalkError('bad-call', `There is no call named ${name}.`);
    const parsed = calls[name as CallName].input.safeParse(input);
    if (!parsed.success) throw new ShoptalkError('bad-call', z.prettifyError(parsed.error));
    return (handlers[name as CallName] as (input: unknown) => unknown)(parsed.data);
  }

  const parts: Parts = {
    host,
    store,
    emit,
    sources: new Sources(host, store, emit),
    models: createModels(host, store, emit),
    call: dispatch as Caller,
    async stoppable(requestId, work) {
      const id = requestId ?? randomUUID();
      const controller = new AbortController();
      running.set(id, controller);
      try {
        return await work(controller.signal);
      } finally {
        running.delete(id);
      }
    },
    stop: (requestId) => running.get(requestId)?.abort(),
    onClose: (cleanUp) => void cleanUps.push(cleanUp),
  };

  const handlers: HandlersOf<typeof calls> = {
    ...answerHandlers(parts),
    ...fileHandlers(parts),
    ...knowledgeHandlers(parts),
    ...modelHandlers(parts),
    ...sourceHandlers(parts),
    ...systemHandlers(parts),
    ...toolHandlers(parts),
    ...workspaceHandlers(parts),
  };

  return {
    parts,
    call: parts.call,
    dispatch,
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    async close() {
      running.forEach((controller) => controller.abort());
      await Promise.all(cleanUps.map(async (cleanUp) => cleanUp()));
      await Promise.all([parts.sources.close(), parts.models.close()]);
      store.close();
    },
  };
}
