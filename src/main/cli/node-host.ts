import { fork } from 'node:child_process';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Host } from '../../shared/host.ts';

const WORKER_SOURCES = { 'query-worker': '../sources/query-worker.ts', 'import-worker': '../files/import-worker.ts' };

export function nodeHost(env: Host['env'] = process.env): Host {
  return {
    home: env.SHOPTALK_HOME || join(homedir(), '.shoptalk'),
    resources: null,
    env,
    spawnWorker(name) {
      const child = fork(join(import.meta.dirname, WORKER_SOURCES[name]), { serialization: 'advanced', execArgv: [] });
      return {
        send: (message) => void child.send(message as object, () => {}),
        onMessage: (listener) => void child.on('message', listener),
        onExit: (listener) => void child.on('exit', listener),
        kill: () => void child.kill('SIGKILL'),
      };
    },
    secrets: { available: async () => false, get: async () => undefined, set: async () => {}, delete: async () => {} },
    onPower() {},
  };
}
