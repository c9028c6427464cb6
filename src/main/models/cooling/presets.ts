import type { PresetName, Tuning } from '../../../shared/models.ts';

export const COOLER: Record<PresetName, PresetName> = { fast: 'balanced', balanced: 'cool', cool: 'cool' };

export function presetTuning(preset: PresetName, cores: number): Tuning {
  const presets: Record<PresetName, Tuning> = {
    cool: { threads: Math.max(1, Math.floor(cores / 2)), contextTokens: 4096, priority: 'lowest', idleMinutes: 2 },
    balanced: { threads: Math.ceil(cores * 0.75), contextTokens: 8192, priority: 'low', idleMinutes: 10 },
    fast: { threads: cores, contextTokens: 16_384, priority: 'normal', idleMinutes: 30 },
  };
  return presets[preset];
}

/** A step down keeps the context, so that a question that fitted still does. */
export function steppedDown(chosen: Tuning, to: Tuning): Tuning {
  return {
    threads: Math.min(chosen.threads, to.threads),
    contextTokens: chosen.contextTokens,
    priority: chosen.priority === 'lowest' ? 'lowest' : to.priority,
    idleMinutes: Math.min(chosen.idleMinutes, to.idleMinutes),
  };
}
