import { Download, Ellipsis, MemoryStick, Snowflake, Trash2, Usb } from 'lucide-react';
import { useState } from 'react';
import { formatBytes } from '../../shared/format-bytes.ts';
import type { ListedModel, ModelList } from '../../shared/models.ts';
import { useAction } from '../bridge/calls.ts';
import { Badge, Button, ConfirmDialog, IconButton, Menu, MenuItem } from '../kit/index.ts';
import { copyModelOut } from './copying.ts';
import { useModelStatus } from './use-models.ts';

export function ModelRow({ model, list }: { model: ListedModel; list: ModelList }) {
  const { name, bytes, memoryBytes, fits, installed } = model;
  const status = useModelStatus();
  const [asking, setAsking] = useState<{ about: 'delete' | 'size'; proceed(): void } | null>(null);
  const download = useAction('models:download');
  const choose = useAction('models:choose');
  const load = useAction('models:load');
  const unload = useAction('models:unload');
  const remove = useAction('models:remove');

  const loaded = status?.loaded?.name === name ? status.loaded : null;
  const isManaged = list.server.kind === 'own' || list.server.kind === 'ollama';
  const isDownloading = status?.downloads.some((one) => one.name === name);
  const anyway = !fits;
  const ifItFits = (proceed: () => void) => () => (fits ? proceed() : setAsking({ about: 'size', proceed }));
  const facts = [
    bytes && !model.cloud && `${formatBytes(bytes)} ${installed ? 'on disk' : 'download'}`,
    memoryBytes && `needs about ${formatBytes(memoryBytes)} of memory`,
    model.licence && `${model.licence} licence`,
  ];

  return (
    <li className="models-row row" aria-label={name}>
      <div className="grow">
        <div className="row wrap">
          <strong className="models-name">{name}</strong>
          {list.chosen === name && <Badge tone="accent">In use</Badge>}
          {loaded && <Badge>In memory</Badge>}
          {model.recommended && <Badge tone="success">Recommended</Badge>}
          {!fits && <Badge tone="warning">Too large for this computer</Badge>}
          {model.cloud && <Badge tone="warning">Runs in the cloud</Badge>}
        </div>
        {model.about && <p>{model.about}</p>}
        <p className="muted small">{facts.filter(Boolean).join(' · ')}</p>
      </div>
      {!installed && (
        <Button
          size="small"
          variant={model.recommended && !list.chosen ? 'primary' : 'secondary'}
          icon={Download}
          disabled={isDownloading}
          onClick={ifItFits(() => download.mutate({ name }))}
        >
          Download
        </Button>
      )}
      {installed && list.chosen !== name && (
        <Button size="small" busy={choose.isPending} onClick={ifItFits(() => choose.mutate({ name, anyway }))}>
          Use
        </Button>
      )}
      {installed && list.server.kind !== 'openai' && (
        <Menu trigger={<IconButton size="small" icon={Ellipsis} label={`More for ${name}`} busy={load.isPending} />}>
          {loaded ? (
            <MenuItem icon={Snowflake} disabled={!loaded.canUnload} onSelect={() => unload.mutate(undefined)}>
              Unload
            </MenuItem>
          ) : (
            <MenuItem icon={MemoryStick} onSelect={ifItFits(() => load.mutate({ name, anyway }))}>
              Load and use
            </MenuItem>
          )}
          {isManaged && (
            <>
              <MenuItem icon={Usb} disabled={model.cloud} onSelect={() => void copyModelOut(name)}>
                Copy to USB stick…
              </MenuItem>
              <MenuItem
                icon={Trash2}
                danger
                onSelect={() => setAsking({ about: 'delete', proceed: () => remove.mutate({ name }) })}
              >
                Delete…
              </MenuItem>
            </>
          )}
        </Menu>
      )}
      {asking && (
        <ConfirmDialog
          danger
          title={asking.about === 'delete' ? `Delete ${name}?` : `${name} is too large for this computer`}
          confirmLabel={asking.about === 'delete' ? 'Delete' : `${installed ? 'Use' : 'Download'} it anyway`}
          onConfirm={() => (setAsking(null), asking.proceed())}
          onClose={() => setAsking(null)}
        >
          {asking.about === 'delete'
            ? `To use it again you would have to download it again.${list.server.url ? ` Other programs that use ${list.server.url} lose it too.` : ''}`
            : `It needs about ${formatBytes(memoryBytes!)} of memory, and this computer has ${formatBytes(list.machineBytes)} for everything. It may be very slow, or freeze.`}
        </ConfirmDialog>
      )}
    </li>
  );
}
