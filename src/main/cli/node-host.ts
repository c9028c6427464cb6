import { fork } from 'node:child_process';
import { join } from 'node:path';
import { WORKER_FLAG, type Host } from '../../shared/host.ts';
import { runsFromSource } from '../app/built-folder.ts';
import { homeFolder } from '../app/home.ts';

const WORKER_SOURCES = { 'query-worker': '../sources/query-worker.ts', 'import-worker': '../files/import-worker.ts' };

export function nodeHost(env: Host['env'] = process.env): Host {
  return {
    home: homeFolder(env),
    resources: null,
    env,
    spawnWorker(name) {
      const entry = join(import.meta.dirname, runsFromSource ? WORKER_SOURCES[name] : `${name}.js`);
      const child = fork(entry, { serialization: 'advanced', execArgv: [WORKER_FLAG] });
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
