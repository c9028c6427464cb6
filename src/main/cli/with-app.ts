import type { App } from '../app/app.ts';
import { nodeHost } from './node-host.ts';

/** Builds the app for one command and closes it after. It is loaded late so that `--help` stays quick. */
export async function withApp(work: (app: App) => Promise<void>): Promise<void> {
  const { createApp } = await import('../app/app.ts');
  const app = createApp(nodeHost());
  try {
    await work(app);
  } finally {
    await app.close();
  }
}
