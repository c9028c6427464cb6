import { join } from 'node:path';
import { app, powerMonitor, utilityProcess } from 'electron';
import { WORKER_FLAG, type Host, type PowerEvent, type WorkerName, type WorkerProcess } from '../../shared/host.ts';
import { keychainSecrets } from './secrets.ts';

function spawnWorker(name: WorkerName): WorkerProcess {
  const child = utilityProcess.fork(join(import.meta.dirname, `${name}.js`), [], {
    serviceName: `Shoptalk ${name}`,
    // A utility process ignores V8's flags unless they come as Chromium's.
    execArgv: [`--js-flags=${WORKER_FLAG}`],
  });
  // Its own `kill` sends SIGTERM, which a process inside a native call may not act on.
  const kill = () => {
    try {
      if (child.pid) process.kill(child.pid, 'SIGKILL');
    } catch {
      // It has just ended by itself.
    }
  };
  return {
    send: (message) => child.postMessage(message),
    onMessage: (listener) => void child.on('message', listener),
    onExit: (listener) => void child.on('exit', listener),
    kill: () => (child.pid ? kill() : void child.once('spawn', kill)),
  };
}

function onPower(listener: (event: PowerEvent) => void): void {
  powerMonitor.on('suspend', () => listener({ kind: 'suspend' }));
  powerMonitor.on('resume', () => listener({ kind: 'resume' }));
  powerMonitor.on('on-battery', () => listener({ kind: 'battery', onBattery: true }));
  powerMonitor.on('on-ac', () => listener({ kind: 'battery', onBattery: false }));
  powerMonitor.on('speed-limit-change', ({ limit }) => listener({ kind: 'speed-limit', percent: limit }));
  powerMonitor.on('thermal-state-change', ({ state }) => state !== 'unknown' && listener({ kind: 'thermal', state }));
  // No event tells of a laptop that was already unplugged.
  queueMicrotask(() => listener({ kind: 'battery', onBattery: powerMonitor.isOnBatteryPower() }));
}

/** Only after `ready`. */
export function desktopHost(home: string): Host {
  return {
    home,
    resources: app.isPackaged && !process.defaultApp ? process.resourcesPath : null,
    env: process.env,
    spawnWorker,
    secrets: keychainSecrets(join(home, 'secrets')),
    onPower,
  };
}
