/** Rows are short-lived, and V8 would let a worker grow by 200 MB before it collects them. */
export const WORKER_FLAG = '--max-semi-space-size=8';
export type WorkerName = 'query-worker' | 'import-worker';

/** A child process that exchanges structured-clone messages. */
export interface WorkerProcess {
  send(message: unknown): void;
  onMessage(listener: (message: unknown) => void): void;
  onExit(listener: () => void): void;
  /** Ends it at once, even inside native code. */
  kill(): void;
}

export interface Secrets {
  /** False where the system has no keychain: secrets are then asked for, never stored. */
  available(): Promise<boolean>;
  get(key: string): Promise<string | undefined>;
  set(key: string, value: string): Promise<void>;
  delete(key: string): Promise<void>;
}

export type PowerEvent =
  | { kind: 'suspend' | 'resume' }
  | { kind: 'battery'; onBattery: boolean }
  | { kind: 'thermal'; state: 'nominal' | 'fair' | 'serious' | 'critical' }
  | { kind: 'speed-limit'; percent: number };

/** What differs between the desktop and plain Node. */
export interface Host {
  /** The folder that holds all of the app's data. */
  home: string;
  /** An installer's `resources` folder, which holds the bundled Ollama. Null anywhere else. */
  resources: string | null;
  env: Record<string, string | undefined>;
  /** Starts `src/main/sources/query-worker.ts` or `src/main/files/import-worker.ts`. */
  spawnWorker(name: WorkerName): WorkerProcess;
  secrets: Secrets;
  onPower(listener: (event: PowerEvent) => void): void;
}
