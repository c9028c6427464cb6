import { execFileSync, spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { closeSync, constants, openSync, rmSync, writeSync } from 'node:fs';
import { setPriority } from 'node:os';
import { join } from 'node:path';

/** This process's hold on a running Ollama. The system lets go of it when the process ends, however it ends. */
export interface Hold {
  pid: number;
  alive(): boolean;
  release(): void;
  /** Ends Ollama and its model processes at once, whoever else holds it. */
  kill(): void;
}

export interface Launch {
  program: string;
  folder: string;
  env: NodeJS.ProcessEnv;
  /** A file descriptor. */
  log: number;
  niceness: number;
}

/** Ties Ollama's life to its users'. Ollama itself never notices that its parent has gone. */
interface Tether {
  start(launch: Launch): { hold: Hold; child: ChildProcess };
  /** Null when that Ollama has ended. */
  join(folder: string, pid: number): Hold | null;
}

/**
 * Every user keeps a named pipe open, so `cat` ends when the last has gone. Then, or when Ollama ends, the whole
 * process group is killed. The pause lets a download that has just lost its client note how far it got.
 */
const WATCHDOG = `exec 3<&0 </dev/null
{ cat <&3 >/dev/null; exec 3<&-; sleep 0.3; kill -s KILL 0; } &
exec 3<&-
nice -n "$1" "$0" serve
kill -s KILL 0`;

const pipeIn = (folder: string) => join(folder, 'users');
const openForWriting = (folder: string) => openSync(pipeIn(folder), constants.O_WRONLY | constants.O_NONBLOCK);

function succeeds(action: () => unknown): boolean {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}

function pipeHold(pipe: number, pid: number): Hold {
  // Writing fails once the watchdog has gone, so a process id that was used again is never killed.
  const alive = () => succeeds(() => writeSync(pipe, '.'));
  return {
    pid,
    alive,
    release: () => closeSync(pipe),
    kill: () => void (alive() && succeeds(() => process.kill(-pid, 'SIGKILL'))),
  };
}

const posix: Tether = {
  start({ program, folder, env, log, niceness }) {
    rmSync(pipeIn(folder), { force: true });
    execFileSync('mkfifo', ['-m', '600', pipeIn(folder)]);
    const reading = openSync(pipeIn(folder), constants.O_RDONLY | constants.O_NONBLOCK);
    const writing = openForWriting(folder);
    const options: SpawnOptions = { cwd: folder, env, detached: true, stdio: [reading, log, log] };
    const child = spawn('/bin/sh', ['-c', WATCHDOG, program, String(niceness)], options);
    closeSync(reading);
    return { child, hold: pipeHold(writing, child.pid!) };
  },
  join(folder, pid) {
    try {
      return pipeHold(openForWriting(folder), pid);
    } catch {
      return null;
    }
  },
};

function processHold(pid: number): Hold {
  return {
    pid,
    alive: () => succeeds(() => process.kill(pid, 0)),
    release() {},
    kill: () => void succeeds(() => execFileSync('taskkill', ['/T', '/F', '/PID', String(pid)], { windowsHide: true })),
  };
}

/**
 * Node's job object ends Ollama with the process that started it; other users then start their own. Grandchildren are
 * outside that job. So are Ollama's model processes, and so is the watchdog that ends them, behind its shell.
 */
const windows: Tether = {
  start({ program, folder, env, log, niceness }) {
    const child = spawn(program, ['serve'], { cwd: folder, env, windowsHide: true, stdio: ['ignore', log, log] });
    const pid = child.pid!;
    succeeds(() => setPriority(pid, niceness));
    const children = `Get-CimInstance Win32_Process -Filter 'ParentProcessId=${pid}' | Where-Object Name -Match 'llama'`;
    const watchdog = `Wait-Process -Id ${pid}; ${children} | ForEach-Object { Stop-Process -Force -Id $_.ProcessId }`;
    const options: SpawnOptions = { shell: true, windowsHide: true, stdio: 'ignore' };
    spawn(`powershell.exe -NoProfile -NonInteractive -Command "${watchdog}"`, options).unref();
    const hold = processHold(pid);
    return { child, hold: { ...hold, release: () => void (child.exitCode === null && hold.kill()) } };
  },
  join: (_folder, pid) => (processHold(pid).alive() ? processHold(pid) : null),
};

export const tether = process.platform === 'win32' ? windows : posix;
