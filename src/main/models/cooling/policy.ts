import type { PresetName } from '../../../shared/models.ts';
import { COOLER } from './presets.ts';

/** Null where the system does not tell. */
export interface Reading {
  seconds: number;
  celsius: number | null;
  /** The system's own verdict on the heat. */
  thermal: 'nominal' | 'fair' | 'serious' | 'critical' | null;
  throttled: boolean | null;
  onBattery: boolean;
  freeBytes: number | null;
}

interface Rule {
  reason: string;
  /** Each must hold for its seconds without a break. The gap between the two is the hysteresis. */
  begins: [test: (reading: Reading) => boolean, seconds: number];
  ends: [test: (reading: Reading) => boolean, seconds: number];
  stepsDown: number;
  unload?: 'after-answer' | 'now';
  allowsWarmUp?: true;
}

const reaches = (reading: Reading, celsius: number) => (reading.celsius ?? 0) >= celsius;
const free = (reading: Reading) => reading.freeBytes ?? Infinity;

/** The gravest first. Laptops touch 90 °C in ordinary bursts, so only heat that lasts counts. */
const RULES = {
  critical: {
    reason: 'This computer is too hot, so the model is stopped until it cools.',
    begins: [(now) => now.thermal === 'critical' || reaches(now, 103), 0],
    ends: [(now) => now.thermal !== 'critical' && !reaches(now, 90), 20],
    stepsDown: 2,
    unload: 'now',
  },
  hot: {
    reason: 'This computer is hot, so the model runs gently and is unloaded between questions.',
    begins: [(now) => now.thermal === 'serious' || reaches(now, 95), 30],
    ends: [(now) => now.thermal !== 'serious' && !reaches(now, 80), 60],
    stepsDown: 2,
    unload: 'after-answer',
  },
  memory: {
    reason: 'Memory is running low, so the model is unloaded between questions.',
    begins: [(now) => free(now) < 3e8, 10],
    ends: [(now) => free(now) > 1e9, 60],
    stepsDown: 0,
    unload: 'after-answer',
  },
  warm: {
    reason: 'This computer is warm, so the model runs more gently.',
    begins: [(now) => reaches(now, 85), 30],
    ends: [(now) => !reaches(now, 75), 60],
    stepsDown: 1,
  },
  throttled: {
    reason: 'The system is slowing the processor, so the model runs more gently.',
    begins: [(now) => now.throttled === true, 20],
    ends: [(now) => !now.throttled, 60],
    stepsDown: 1,
  },
  battery: {
    reason: 'This computer is on battery, so the model runs more gently.',
    begins: [(now) => now.onBattery, 0],
    ends: [(now) => !now.onBattery, 10],
    stepsDown: 1,
    allowsWarmUp: true,
  },
} satisfies Record<string, Rule>;

type Cause = keyof typeof RULES;
const CAUSES = Object.keys(RULES) as Cause[];

/** For each cause: whether it is in force, and since when the readings have spoken for a change. */
export type CoolingState = Partial<Record<Cause, { active: boolean; changingSince: number | null }>>;

export function nextState(state: CoolingState, reading: Reading): CoolingState {
  const next: CoolingState = {};
  for (const cause of CAUSES) {
    const { active = false, changingSince = null } = state[cause] ?? {};
    const [test, seconds] = active ? RULES[cause].ends : RULES[cause].begins;
    const since = test(reading) ? (changingSince ?? reading.seconds) : null;
    const changes = since !== null && reading.seconds - since >= seconds;
    next[cause] = changes ? { active: !active, changingSince: null } : { active, changingSince: since };
  }
  return next;
}

export interface Verdict {
  preset: PresetName;
  unload: Rule['unload'];
  allowsWarmUp: boolean;
  reason: string | null;
}

export function verdictOf(state: CoolingState, chosen: PresetName): Verdict {
  const rules: Rule[] = CAUSES.filter((cause) => state[cause]?.active).map((cause) => RULES[cause]);
  const steps = Math.max(0, ...rules.map((rule) => rule.stepsDown));
  return {
    preset: steps === 0 ? chosen : steps === 1 ? COOLER[chosen] : 'cool',
    unload: rules.find((rule) => rule.unload)?.unload,
    allowsWarmUp: rules.every((rule) => rule.allowsWarmUp),
    reason: rules[0]?.reason ?? null,
  };
}
