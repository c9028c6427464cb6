import { totalmem } from 'node:os';

/** The runner keeps displaced prompts in memory that it does not report: up to 8 GiB, unless capped. */
export const PROMPT_CACHE_MIB = 512;

const WORKING_BYTES = 3e8;
/** Stands in where a model's own figure is unknown. Most models of laptop size need less. */
const USUAL_BYTES_PER_TOKEN = 131_072;

export function memoryNeeded(fileBytes: number, bytesPerToken: number | null, contextTokens: number): number {
  const context = (bytesPerToken ?? USUAL_BYTES_PER_TOKEN) * contextTokens;
  return fileBytes + context + PROMPT_CACHE_MIB * 2 ** 20 + WORKING_BYTES;
}

/** Leaves room for the system, this app and a browser. */
export function fitsIn(machineBytes: number, neededBytes: number): boolean {
  return neededBytes <= Math.min(machineBytes - 2.5e9, machineBytes * 0.8);
}

export function machineMemory(): number {
  return Math.min(totalmem(), process.constrainedMemory() || Infinity);
}
