import { PresetName, type CoolingSettings, type Tuning } from '../../shared/models.ts';
import { setOutput, useAction, useCall } from '../bridge/calls.ts';
import { Button, Card, Disclosure, Field, Section, Segmented, Select, Switch } from '../kit/index.ts';
import { PRESET_LABELS, Readings } from './readings.tsx';
import { useModelStatus } from './use-models.ts';

const PRESET_HINTS: Record<PresetName, string> = {
  cool: 'Quiet and slow, with room for small databases. The model leaves memory soon after you stop asking.',
  balanced: 'Most of the processor, but other programs go first.',
  fast: 'The whole processor, and room for large databases. Expect the fan.',
};

const DETAILS: { key: keyof Tuning; label: string; choices: (string | number)[]; unit: string }[] = [
  {
    key: 'threads',
    label: 'Threads',
    choices: Array.from({ length: navigator.hardwareConcurrency }, (_, index) => index + 1),
    unit: '',
  },
  { key: 'contextTokens', label: 'Context size', choices: [2048, 4096, 8192, 16_384, 32_768], unit: ' tokens' },
  { key: 'priority', label: 'Process priority', choices: ['lowest', 'low', 'normal'], unit: '' },
  { key: 'idleMinutes', label: 'Unload when idle for', choices: [1, 2, 5, 10, 30, 120], unit: ' min' },
];

export function CoolingPanel() {
  const status = useModelStatus();
  const { data } = useCall('models:cooling', undefined);
  const save = useAction('models:set-cooling', { onSuccess: (saved) => setOutput('models:cooling', undefined, saved) });
  if (!data || !status) return null;
  const { settings, tuning } = data;
  const preset = settings.preset ?? 'balanced';
  const isAdjusted = Object.keys(settings.overrides).length > 0;
  const change = (changes: Partial<CoolingSettings>) => save.mutate({ ...settings, ...changes });

  return (
    <>
      <Section title="How hard the model works">
        <div className="row">
          <Segmented
            label="Preset"
            value={preset}
            options={PresetName.options.map((value) => ({ value, label: PRESET_LABELS[value] }))}
            onChange={(next) => change({ preset: next, overrides: {} })}
          />
          {isAdjusted && (
            <Button variant="ghost" size="small" onClick={() => change({ overrides: {} })}>
              Undo my adjustments
            </Button>
          )}
        </div>
        <p className="muted">{PRESET_HINTS[preset]}</p>
        <Disclosure title="Adjust">
          <div className="models-details">
            {DETAILS.map(({ key, label, choices, unit }) => (
              <Field key={key} label={label}>
                <Select
                  value={tuning[key]}
                  onChange={({ target: { value } }) =>
                    change({ overrides: { ...settings.overrides, [key]: Number(value) || value } })
                  }
                >
                  {[...new Set([...choices, tuning[key]])].map((choice) => (
                    <option key={choice} value={choice}>
                      {choice.toLocaleString() + unit}
                    </option>
                  ))}
                </Select>
              </Field>
            ))}
          </div>
        </Disclosure>
        <Switch
          label="Ease off by itself"
          hint="When this computer is hot, throttled, on battery or short of memory. An answer in progress is finished first, unless the heat is critical."
          checked={settings.automatic}
          onChange={(automatic) => change({ automatic })}
        />
      </Section>
      <Section title="Right now">
        <Card className="stack">
          <Readings status={status} />
        </Card>
      </Section>
    </>
  );
}
