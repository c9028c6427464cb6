import { Snowflake } from 'lucide-react';
import { formatBytes } from '../../shared/format-bytes.ts';
import type { ModelStatus, PresetName } from '../../shared/models.ts';
import { useAction } from '../bridge/calls.ts';
import { Button, Notice } from '../kit/index.ts';

export const PRESET_LABELS: Record<PresetName, string> = { cool: 'Cool', balanced: 'Balanced', fast: 'Fast' };

const UNTOLD = 'This system does not tell';

export function Readings({ status }: { status: ModelStatus }) {
  const { loaded, celsius, throttled, preset, reason, activity } = status;
  const unload = useAction('models:unload');
  const rows = [
    [
      'In memory',
      loaded ? [loaded.name, loaded.bytes && formatBytes(loaded.bytes)].filter(Boolean).join(', ') : 'No model',
    ],
    ['Running as', PRESET_LABELS[preset]],
    ['Temperature', celsius === null ? UNTOLD : `${celsius} °C`],
    ['Throttling', throttled === null ? UNTOLD : throttled ? 'The processor is being slowed' : 'None'],
  ];
  return (
    <>
      {reason && <Notice>{reason}</Notice>}
      <dl className="models-readings">
        {rows.map(([label, value]) => (
          <div key={label}>
            <dt className="muted">{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {loaded && !loaded.canUnload && (
        <p className="muted small">Another program loaded this model, so Shoptalk leaves it there.</p>
      )}
      <div>
        <Button
          icon={Snowflake}
          busy={unload.isPending}
          disabled={!loaded?.canUnload && activity === 'idle'}
          onClick={() => unload.mutate(undefined)}
        >
          Cool down now
        </Button>
      </div>
    </>
  );
}
