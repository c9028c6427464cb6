import type { ListedModel } from '../../../shared/models.ts';
import type { SizedModel } from '../providers/provider.ts';
import { CURATED } from './curated.ts';
import { fitsIn, memoryNeeded } from './fit.ts';

export interface Installed extends SizedModel {
  cloud?: boolean;
  /** The server lists it, but fails when asked about it. */
  unreadable?: boolean;
  bytesPerToken?: number | null;
  contextLimit?: number | null;
}

interface Machine {
  /** Infinity for a server elsewhere, whose memory is not ours to judge. */
  bytes: number;
  processors: number;
  contextTokens: number;
}

/** A machine sold with 16 GB reports less, after what graphics and firmware take. */
const REPORTED_SHARE = 0.85;

/** The installed models, then the curated ones that are not. */
export function listModels(installed: Installed[], machine: Machine): ListedModel[] {
  const missing = CURATED.filter(({ name }) => !installed.some((model) => model.name === name));
  const models = [
    ...installed.map((model) => listed(model, true, machine)),
    ...missing.map((model) => listed(model, false, machine)),
  ];
  const recommended = CURATED.findLast(
    ({ name, fromGigabytes = Infinity, fromProcessors = 1 }) =>
      machine.processors >= fromProcessors &&
      machine.bytes >= fromGigabytes * 2 ** 30 * REPORTED_SHARE &&
      models.find((model) => model.name === name)!.fits,
  );
  const judged = Number.isFinite(machine.bytes);
  return models.map((model) => ({ ...model, recommended: judged && model.name === recommended?.name }));
}

/** Never one that is too large, or that would send data away. */
export function automaticChoice(models: ListedModel[]): string | null {
  const usable = models.filter((model) => model.installed && model.fits && !model.cloud);
  const choice = usable.find((model) => model.recommended) ?? usable.find((model) => model.licence) ?? usable[0];
  return choice?.name ?? null;
}

function listed(model: Installed, installed: boolean, machine: Machine): ListedModel {
  const { name, bytes, cloud = false } = model;
  const curated = CURATED.find((one) => one.name === name);
  const contextTokens = Math.min(machine.contextTokens, model.contextLimit ?? Infinity);
  const bytesPerToken = model.bytesPerToken ?? curated?.bytesPerToken ?? null;
  const memoryBytes = bytes === null || cloud ? null : memoryNeeded(bytes, bytesPerToken, contextTokens);
  return {
    name,
    about: curated?.about ?? null,
    licence: curated?.licence ?? null,
    bytes,
    memoryBytes,
    fits: memoryBytes === null || fitsIn(machine.bytes, memoryBytes),
    installed,
    recommended: false,
    cloud,
  };
}
