import { CloudUpload, Download, Thermometer } from 'lucide-react';
import { formatBytes } from '../../shared/format-bytes.ts';
import type { ModelStatus as Status } from '../../shared/models.ts';
import { Badge, Popover } from '../kit/index.ts';
import { showPage } from '../state/view.ts';
import { useCopies } from './copying.ts';
import { PRESET_LABELS, Readings } from './readings.tsx';
import { isUnderWay, shareDone } from './transfers.tsx';
import { useModelList, useModelStatus } from './use-models.ts';

const ACTIVITIES = { idle: null, loading: 'loading', preparing: 'reading your tables', answering: 'answering' };

function summary({ loaded, activity, waiting }: Status, chosen: string | null): string {
  const name = loaded?.name ?? chosen;
  const state = ACTIVITIES[activity] ?? (name && !loaded && 'not loaded');
  return [name ?? 'No model', state, waiting > 0 && `${waiting} waiting`, loaded?.bytes && formatBytes(loaded.bytes)]
    .filter(Boolean)
    .join(' · ');
}

/** The status bar's share. */
export function ModelStatus() {
  const status = useModelStatus();
  const { data: list } = useModelList();
  const [copy] = useCopies();
  if (!status || !list) return null;
  const { celsius, throttled, preset, reason, loaded, activity } = status;
  const download = status.downloads.find(isUnderWay);
  const transfer = download ? { label: download.name, done: shareDone(download) } : copy;
  const heat = [celsius === null ? 'no sensor' : `${celsius} °C`, throttled && 'throttled'];

  const trigger = (
    <button type="button" className="models-status row">
      <span className="visually-hidden">Model: </span>
      <span className="models-dot" data-state={activity === 'idle' ? (loaded ? 'loaded' : 'off') : 'busy'} />
      <span className="truncate">{summary(status, list.chosen)}</span>
      <Thermometer aria-hidden />
      <span className="truncate">{[PRESET_LABELS[preset], ...heat].filter(Boolean).join(' · ')}</span>
    </button>
  );
  return (
    <>
      {reason && (
        <span className="models-reason truncate" role="status" title={reason}>
          {reason}
        </span>
      )}
      {transfer && (
        <button type="button" className="models-status row" onClick={() => showPage('models')}>
          <Download aria-hidden />
          <span className="truncate">{transfer.label}</span>
          {Math.floor((transfer.done ?? 0) * 100)}%
        </button>
      )}
      {list.remote && (
        <button type="button" onClick={() => showPage('models')}>
          <Badge tone="warning" icon={CloudUpload}>
            {list.remote.allowed ? 'Sends data to' : 'Needs your consent:'} {list.remote.destination}
          </Badge>
        </button>
      )}
      <Popover label="Model and cooling" trigger={trigger}>
        <Readings status={status} />
      </Popover>
    </>
  );
}
