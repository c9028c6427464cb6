import { create } from 'zustand';
import { bridge } from '../bridge/bridge.ts';
import { call } from '../bridge/calls.ts';
import { toast, toastError } from '../kit/index.ts';

export interface Copy {
  requestId: string;
  label: string;
  done: number | null;
}

/** Model files on their way in or out. They go on while the user looks elsewhere. */
export const useCopies = create<Copy[]>(() => []);

async function track<Value>(label: string, work: (requestId: string) => Promise<Value>): Promise<Value> {
  const requestId = crypto.randomUUID();
  useCopies.setState((all) => [...all, { requestId, label, done: null }], true);
  try {
    return await work(requestId);
  } finally {
    useCopies.setState((all) => all.filter((copy) => copy.requestId !== requestId), true);
  }
}

export async function importModelFile(path: string): Promise<void> {
  try {
    const label = `Adding ${path.split(/[\\/]/).at(-1)}`;
    const { name } = await track(label, (requestId) => call('models:import', { path, requestId }));
    toast(`${name} is installed.`, {
      label: 'Use it',
      run: () => void call('models:choose', { name }).catch(toastError),
    });
  } catch (error) {
    toastError(error);
  }
}

export async function chooseModelFile(): Promise<void> {
  const paths = await bridge.pickFiles({ title: 'Choose a model file', extensions: ['gguf'] }).catch(toastError);
  if (paths?.[0]) await importModelFile(paths[0]);
}

export async function copyModelOut(name: string): Promise<void> {
  const write = (path: string) =>
    track(`Copying ${name}`, (requestId) => call('models:export', { name, path, requestId }));
  const saved = await bridge.saveFile(`${name.replace(/[^\w.]+/g, '-')}.gguf`, write).catch(toastError);
  if (saved) toast('Copied. On the other computer, drop the file on Shoptalk’s window.');
}

bridge.subscribe('models:copying', ({ requestId, done }) => {
  useCopies.setState((all) => all.map((copy) => (copy.requestId === requestId ? { ...copy, done } : copy)), true);
});
