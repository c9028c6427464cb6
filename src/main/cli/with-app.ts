import type { App } from '../app/app.ts';
import { nodeHost } from './node-host.ts';

/** Builds the app for one command and closes it after. It is loaded late so that `--help` stays quick. */
export async function withApp(work: (app: App) => Promise<void>): Promise<void> {
  const host = nodeHost();
  // Nearly every command needs a query worker, and it can start while the app loads.
  const early = [host.spawnWorker('query-worker')];
  let app: App | undefined;
  try {
    const { createApp } = await import('../app/app.ts');
    app = createApp({
      ...host,
      spawnWorker: (name) => (name === 'query-worker' && early.pop()) || host.spawnWorker(name),
    });
    await work(app);
  } finally {
    early.pop()?.kill();
    await app?.close();
  }
}
