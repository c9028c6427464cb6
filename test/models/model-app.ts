import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createApp, type App } from '../../src/main/app/app.ts';
import { nodeHost } from '../../src/main/cli/node-host.ts';
import type { ChatRequest } from '../../src/main/models/model.ts';
import type { Host, PowerEvent } from '../../src/shared/host.ts';

export const NO_MODEL_ENV = { LLM_API_URL: '', LLM_MODEL: '', OLLAMA_MODEL: '' };

/** Apps on one fresh home folder, whose name is as awkward as a user's can be. */
export function modelHome() {
  const home = mkdtempSync(join(tmpdir(), "shoptalk Zoë's models "));
  const apps = new Set<App>();

  function open(env: Host['env'] = {}, changes: Partial<Host> = {}) {
    const listeners: ((event: PowerEvent) => void)[] = [];
    const host = nodeHost({ ...process.env, ...NO_MODEL_ENV, SHOPTALK_HOME: home, ...env });
    const app = createApp({ ...host, onPower: (listener) => void listeners.push(listener), ...changes });
    apps.add(app);
    return {
      ...app,
      models: app.parts.models,
      power: (event: PowerEvent) => listeners.forEach((listener) => listener(event)),
      status: () => app.call('models:status', undefined),
      async say(content: string, request: Partial<ChatRequest> = {}, model?: string) {
        return (await app.parts.models.get(model)).chat({
          messages: [{ role: 'user', content }],
          maxTokens: 50,
          ...request,
        });
      },
      close: () => (apps.delete(app), app.close()),
    };
  }

  /** The runner's living processes: its watchdog, Ollama, and any that holds a model. */
  function processes() {
    const group = JSON.parse(readFileSync(join(home, 'runner', 'runner.json'), 'utf8')).pid;
    const lines = execFileSync('ps', ['-Ao', 'pid=,pgid=,rss=,nice=,stat=,args='], { encoding: 'utf8' }).split('\n');
    return lines
      .map((line) => line.trim().split(/\s+/))
      .filter(([, pgid, , , state]) => Number(pgid) === group && !state!.startsWith('Z'))
      .map(([pid, , kilobytes, nice, , ...args]) => ({
        pid: Number(pid),
        bytes: Number(kilobytes) * 1024,
        nice: Number(nice),
        role: args.includes('--model') ? 'model' : args.length === 2 && args[1] === 'serve' ? 'server' : 'watchdog',
      }));
  }

  return {
    home,
    open,
    processes,
    processOf: (role: 'model' | 'server') => processes().find((process) => process.role === role),
    async remove() {
      await Promise.all([...apps].map((app) => app.close()));
      rmSync(home, { recursive: true, force: true });
    },
  };
}

export type ModelHome = ReturnType<typeof modelHome>;
