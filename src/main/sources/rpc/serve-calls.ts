import module from 'node:module';
import { Worker } from 'node:worker_threads';
import { errorInfo } from '../../../shared/errors.ts';
import type { Reply, Request, WorkerCalls } from './messages.ts';

/** What Electron gives a utility process in place of `process.send`. */
interface ParentPort {
  postMessage(message: unknown): void;
  on(event: 'message', listener: (event: { data: Request }) => void): void;
}

/**
 * It has a thread of its own because the main one may be inside native code for ever. An orphan is given a moment
 * to cancel its work on a server.
 */
const WATCHDOG = `
  const { parent, memoryBytes } = require('node:worker_threads').workerData;
  const orphaned = () => {
    try {
      return process.ppid !== parent || !process.kill(parent, 0);
    } catch (error) {
      return error.code === 'ESRCH';
    }
  };
  let orphanedTicks = 0;
  setInterval(() => {
    if ((orphaned() && ++orphanedTicks > 3) || process.memoryUsage.rss() > memoryBytes) process.kill(process.pid, 'SIGKILL');
  }, 200);
`;

/** Makes this process a worker. It ends when its parent does, or when it holds more than `memoryBytes`. */
export function serveCalls(calls: WorkerCalls, memoryBytes = Infinity): void {
  const { parentPort } = process as { parentPort?: ParentPort };
  const called = new Set<string>();
  const running = new Map<number, AbortController>();

  const send = async (reply: Reply): Promise<void> =>
    parentPort ? parentPort.postMessage(reply) : new Promise((sent) => process.send?.(reply, () => sent()));

  async function receive(request: Request): Promise<void> {
    const { id } = request;
    if ('cancel' in request) return running.get(id)?.abort();
    const controller = new AbortController();
    running.set(id, controller);
    try {
      const context = { signal: controller.signal, progress: (progress: unknown) => send({ id, progress }) };
      await send({ id, output: await calls[request.name]?.(request.input as never, context) });
    } catch (error) {
      await send({ id, error: errorInfo(error) });
    } finally {
      running.delete(id);
      // Node would write it at exit, but a worker is killed.
      if (!parentPort && !called.has(request.name)) module.flushCompileCache();
      called.add(request.name);
    }
  }

  if (parentPort) parentPort.on('message', ({ data }) => void receive(data));
  else process.on('message', (request: Request) => void receive(request));
  process.on('disconnect', () => running.forEach((controller) => controller.abort()));
  // Ctrl+C reaches the whole process group, and what it means is for the parent to decide.
  process.on('SIGINT', () => {});
  new Worker(WATCHDOG, { eval: true, execArgv: [], workerData: { parent: process.ppid, memoryBytes } }).unref();
}
