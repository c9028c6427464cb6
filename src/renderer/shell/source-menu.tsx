import {
  Check,
  ChevronsUpDown,
  Database,
  FilePlus2,
  FileSpreadsheet,
  FolderOpen,
  Pencil,
  ReceiptText,
  RotateCw,
  Server,
  Store,
  Trash2,
} from 'lucide-react';
import type { SourceInfo } from '../../shared/sources.ts';
import { useAction } from '../bridge/calls.ts';
import { shortcutLabel } from '../bridge/shortcuts.ts';
import { Menu, MenuItem, MenuLabel, MenuSeparator, toast } from '../kit/index.ts';
import { showDialog } from '../state/dialogs.ts';
import { showSource } from '../state/view.ts';
import { chooseFiles } from './opening-files.ts';

export const sourceKinds = {
  sample: { icon: Store, label: 'Sample data' },
  file: { icon: Database, label: 'Database file' },
  import: { icon: FileSpreadsheet, label: 'Spreadsheet' },
  server: { icon: Server, label: 'Database server' },
};

function SourceActions({ source }: { source: SourceInfo }) {
  const reread = useAction('sources:refresh', { onSuccess: () => toast('The tables are up to date.') });
  return (
    <>
      <MenuSeparator />
      <MenuLabel>{source.name}</MenuLabel>
      {source.kind === 'import' && (
        <>
          <MenuItem icon={FilePlus2} onSelect={() => chooseFiles(source.name)}>
            Add a newer export…
          </MenuItem>
          <MenuItem icon={ReceiptText} onSelect={() => showDialog({ name: 'receipt', source })}>
            Import receipt…
          </MenuItem>
        </>
      )}
      {source.kind === 'server' && (
        <>
          <MenuItem icon={Pencil} onSelect={() => showDialog({ name: 'connect', sourceId: source.id })}>
            Edit the connection…
          </MenuItem>
          <MenuItem icon={RotateCw} onSelect={() => reread.mutate({ sourceId: source.id })}>
            Read the tables again
          </MenuItem>
        </>
      )}
      <MenuItem danger icon={Trash2} onSelect={() => showDialog({ name: 'remove-source', source })}>
        Remove from Shoptalk…
      </MenuItem>
    </>
  );
}

export function SourceMenu({ source, sources }: { source: SourceInfo; sources: SourceInfo[] }) {
  const { icon: Icon, label } = sourceKinds[source.kind];
  const own = sources.filter(({ kind }) => kind !== 'sample');
  const item = ({ id, name, kind }: SourceInfo) => (
    <MenuItem
      key={id}
      icon={sourceKinds[kind].icon}
      hint={id === source.id && <Check aria-hidden />}
      onSelect={() => id !== source.id && showSource(id)}
    >
      {name}
    </MenuItem>
  );
  const trigger = (
    <button type="button" className="source-button" title={source.location}>
      <span className="visually-hidden">Source:</span>
      <span className="source-icon">
        <Icon aria-hidden />
      </span>
      <span className="grow">
        <strong className="truncate">{source.name}</strong>
        <span className="muted small">{label}</span>
      </span>
      <ChevronsUpDown className="muted" aria-hidden />
    </button>
  );
  return (
    <Menu align="start" trigger={trigger}>
      <MenuLabel>Your data</MenuLabel>
      {own.map(item)}
      <MenuItem icon={FolderOpen} hint={shortcutLabel('open-file')} onSelect={() => chooseFiles()}>
        Open a database or spreadsheet…
      </MenuItem>
      <MenuItem icon={Server} onSelect={() => showDialog({ name: 'connect' })}>
        Connect to a database server…
      </MenuItem>
      <MenuSeparator />
      <MenuLabel>Samples</MenuLabel>
      {sources.filter(({ kind }) => kind === 'sample').map(item)}
      {source.kind !== 'sample' && <SourceActions source={source} />}
    </Menu>
  );
}
