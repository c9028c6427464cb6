import { execFile, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import Database from 'better-sqlite3';
import { expect, onTestFinished } from 'vitest';
import { BIN, serveApp } from '../support/served-app.ts';

export const onLinux = process.platform === 'linux';

/** The words that run a command in a namespace of its own, or undefined where `trial` cannot run in one. */
export function inNamespace(kind: 'net' | 'mount', ...trial: string[]): string[] | undefined {
  const options = [`--${kind}`, ...(process.getuid?.() === 0 ? [] : ['--map-root-user'])];
  return spawnSync('unshare', [...options, ...trial]).status === 0 ? ['unshare', ...options] : undefined;
}

function environmentOf(pid: string): string {
  try {
    return readFileSync(`/proc/${pid}/environ`, 'utf8');
  } catch {
    return '';
  }
}

/** A home folder and a user's files, for the built app to be run on. Linux only, since it reads /proc. */
export function createScene(extraEnv: Record<string, string> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'shoptalk fault é '));
  const home = join(folder, 'home');
  const env = { SHOPTALK_HOME: home, LLM_API_URL: '', LLM_MODEL: '', ...extraEnv };

  /** Every process of this scene inherits its home folder, whoever its parent is by now. */
  const processes = () =>
    readdirSync('/proc')
      .filter((pid) => environmentOf(pid).includes(`SHOPTALK_HOME=${home}\0`))
      .map(Number);

  function killAll(): void {
    for (const pid of processes()) {
      try {
        process.kill(pid, 'SIGKILL');
      } catch {
        // It has ended meanwhile.
      }
    }
  }

  onTestFinished(() => {
    killAll();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });

  return {
    folder,
    home,
    env,
    killAll,
    serve: () => serveApp(env),
    cli: async (...args: string[]) =>
      (await promisify(execFile)(process.execPath, [BIN, ...args], { env: { ...process.env, ...env } })).stdout,
    expectNoProcess: () => expect.poll(processes).toEqual([]),

    expectSoundStore(): void {
      const path = join(home, 'shoptalk.db');
      expect(existsSync(path)).toBe(true);
      const store = new Database(path);
      expect(store.pragma('integrity_check', { simple: true })).toBe('ok');
      store.close();
    },

    /** Sales whose totals add up to 60. */
    writeTill(): string {
      const path = join(folder, 'till.db');
      new Database(path)
        .exec(
          'CREATE TABLE sales (id INTEGER PRIMARY KEY, total REAL); INSERT INTO sales (total) VALUES (10), (20), (30)',
        )
        .close();
      return path;
    },

    /** Rows of one item each. */
    writeCsv(name: string, rows: number): string {
      const path = join(folder, name);
      writeFileSync(path, `item,quantity\n${Array.from({ length: rows }, (_, row) => `Item ${row},1\n`).join('')}`);
      return path;
    },
  };
}

export type Scene = ReturnType<typeof createScene>;
