import { Pause, Play, X } from 'lucide-react';
import { describeDownload } from '../../shared/describe-download.ts';
import type { Download } from '../../shared/models.ts';
import { useAction } from '../bridge/calls.ts';
import { Button, IconButton, Progress } from '../kit/index.ts';
import { useCopies, type Copy } from './copying.ts';
import { useModelStatus } from './use-models.ts';
import './models.css';

export const isUnderWay = ({ state }: Download): boolean => state !== 'paused' && state !== 'failed';

export const shareDone = ({ doneBytes, totalBytes }: Download): number => (totalBytes ? doneBytes / totalBytes : 0);

/** Downloads, and model files that are being copied. */
export function Transfers() {
  const downloads = useModelStatus()?.downloads ?? [];
  const copies = useCopies();
  return (
    <>
      {downloads.map((download) => (
        <DownloadRow key={download.name} download={download} />
      ))}
      {copies.map((copy) => (
        <CopyRow key={copy.requestId} copy={copy} />
      ))}
    </>
  );
}

function DownloadRow({ download }: { download: Download }) {
  const { name, state } = download;
  const resume = useAction('models:download');
  const pause = useAction('models:pause-download');
  const discard = useAction('models:discard-download');
  const isMeasured = state !== 'starting' && state !== 'verifying';
  return (
    <div className="models-transfer row" role="group" aria-label={`Download of ${name}`}>
      <div className="grow models-lines">
        <strong className="truncate">{name}</strong>
        <Progress label={`Downloading ${name}`} value={isMeasured ? shareDone(download) : null} />
        <span className={state === 'failed' ? 'models-problem small' : 'muted small'}>
          {describeDownload(download)}
        </span>
      </div>
      {isUnderWay(download) ? (
        <Button size="small" icon={Pause} onClick={() => pause.mutate({ name })}>
          Pause
        </Button>
      ) : (
        <Button size="small" icon={Play} onClick={() => resume.mutate({ name })}>
          Resume
        </Button>
      )}
      <IconButton size="small" icon={X} label="Cancel the download" onClick={() => discard.mutate({ name })} />
    </div>
  );
}

function CopyRow({ copy: { requestId, label, done } }: { copy: Copy }) {
  const stop = useAction('answers:stop');
  return (
    <div className="models-transfer row">
      <div className="grow models-lines">
        <strong className="truncate">{label}</strong>
        <Progress label={label} value={done} />
      </div>
      <IconButton size="small" icon={X} label="Cancel the copy" onClick={() => stop.mutate({ requestId })} />
    </div>
  );
}
