import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findConda, installFromConda, installOnce, isInstalled } from '../../../../scripts/setup/conda.js';
import { cacheFolder } from '../../../../scripts/setup/folders.js';
import { errorInfo, ShoptalkError } from '../../../shared/errors.ts';
import type { Host } from '../../../shared/host.ts';
import { fetchOllamaRelease, OLLAMA_VERSION } from './release.ts';

const CONDA_VERSION = '0.24.0';

/** The path of the Ollama program in a release, or in a conda environment. */
export function ollamaIn(folder: string): string {
  const places = ['ollama.exe', 'Library/bin/ollama.exe', 'bin/ollama.exe', 'bin/ollama', 'ollama'];
  const program = places.map((place) => join(folder, place)).find(existsSync);
  if (!program) throw new ShoptalkError('no-runner', `Ollama is missing from ${folder}. Install Shoptalk again.`);
  return program;
}

/** Puts Ollama in the user's cache unless it is there, and returns the program's path. */
export async function installOllama(env: Host['env'] = process.env): Promise<string> {
  const official = join(cacheFolder(env), `ollama-${OLLAMA_VERSION}`);
  const conda = join(cacheFolder(env), `ollama-conda-${CONDA_VERSION}`);
  const installed = [official, conda].find(isInstalled);
  if (installed) return ollamaIn(installed);

  try {
    await installOnce(official, () => {
      console.error(`Downloading Ollama ${OLLAMA_VERSION}…`);
      return fetchOllamaRelease({ platform: process.platform, arch: process.arch, folder: official, cuda: true });
    });
    return ollamaIn(official);
  } catch (error) {
    if (!findConda()) {
      const message = `Ollama could not be downloaded (${errorInfo(error).message}). Check the connection and try again, or set LLM_API_URL to a server that you run.`;
      throw new ShoptalkError('no-runner', message, { cause: error });
    }
    await installFromConda(conda, [`ollama=${CONDA_VERSION}=cpu*`]);
    return ollamaIn(conda);
  }
}
