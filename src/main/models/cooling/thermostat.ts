import type { PowerEvent } from '../../../shared/host.ts';
import type { Tuning } from '../../../shared/models.ts';
import type { ModelSettings } from '../settings.ts';
import { nextState, verdictOf, type CoolingState, type Reading, type Verdict } from './policy.ts';
import { presetTuning, steppedDown } from './presets.ts';
import { countCores, type Sensors } from './sensors.ts';

const THROTTLED_BELOW_PERCENT = 80;

/** Feeds the policy from the sensors, and says which settings are in force. */
export class Thermostat {
  reading: Reading = { seconds: 0, celsius: null, thermal: null, throttled: null, onBattery: false, freeBytes: null };
  readonly #settings: ModelSettings;
  readonly #sensors: Sensors;
  #state: CoolingState = {};
  #cores: Promise<number> | undefined;

  constructor(settings: ModelSettings, sensors: Sensors) {
    this.#settings = settings;
    this.#sensors = sensors;
  }

  async sense(): Promise<void> {
    const sensed = await this.#sensors().catch(() => null);
    this.#take({ ...sensed, throttled: sensed?.throttled ?? this.reading.throttled });
  }

  hear(event: PowerEvent): void {
    if (event.kind === 'battery') this.#take({ onBattery: event.onBattery });
    if (event.kind === 'thermal') this.#take({ thermal: event.state });
    if (event.kind === 'speed-limit') this.#take({ throttled: event.percent < THROTTLED_BELOW_PERCENT });
  }

  /** This machine's heat is no reason to slow a model that runs on another. */
  verdict(onThisMachine = true): Verdict {
    const { preset, automatic } = this.#settings.read().cooling;
    return verdictOf(automatic && onThisMachine ? this.#state : {}, preset ?? 'balanced');
  }

  /** What the user chose. Only the threads depend on `cores`. */
  chosen(cores = 1): Tuning {
    const { preset, overrides } = this.#settings.read().cooling;
    return { ...presetTuning(preset ?? 'balanced', cores), ...overrides };
  }

  /** The same after any step down. */
  inForce(cores = 1, onThisMachine = true): Tuning {
    const { preset } = this.verdict(onThisMachine);
    const stepped = preset !== (this.#settings.read().cooling.preset ?? 'balanced');
    return stepped ? steppedDown(this.chosen(cores), presetTuning(preset, cores)) : this.chosen(cores);
  }

  cores(): Promise<number> {
    return (this.#cores ??= countCores());
  }

  #take(news: Partial<Reading>): void {
    this.reading = { ...this.reading, ...news, seconds: performance.now() / 1000 };
    this.#state = nextState(this.#state, this.reading);
  }
}
