import type { SourceInfo } from '../../shared/sources.ts';
import { useAction } from '../bridge/calls.ts';
import { ConfirmDialog, onDemand } from '../kit/index.ts';
import { closeDialog, useDialog } from '../state/dialogs.ts';
import { SearchDialog } from './search-dialog.tsx';
import { ShortcutsDialog } from './shortcuts-dialog.tsx';

const ConnectionDialog = onDemand(async () => (await import('../connections/connection-dialog.tsx')).ConnectionDialog);
const ImportDialog = onDemand(async () => (await import('../import/import-dialog.tsx')).ImportDialog);
const ReceiptDialog = onDemand(async () => (await import('../import/receipt-dialog.tsx')).ReceiptDialog);
const RestoreDialog = onDemand(async () => (await import('../settings/backup.tsx')).RestoreDialog);

function RemoveSourceDialog({ source }: { source: SourceInfo }) {
  const remove = useAction('sources:remove', {
    refresh: ['sources:list', 'conversations:list'],
    onSuccess: closeDialog,
  });
  return (
    <ConfirmDialog
      danger
      title={`Remove ${source.name}?`}
      confirmLabel="Remove"
      busy={remove.isPending}
      onConfirm={() => remove.mutate({ sourceId: source.id })}
      onClose={closeDialog}
    >
      Its conversations, board, glossary and saved questions are deleted for good. Your own{' '}
      {source.kind === 'import' ? 'spreadsheets are' : 'database is'} not touched.
    </ConfirmDialog>
  );
}

export function WindowDialogs({ sources }: { sources: SourceInfo[] }) {
  const { dialog } = useDialog();
  switch (dialog?.name) {
    case 'search':
      return <SearchDialog sources={sources} onClose={closeDialog} />;
    case 'shortcuts':
      return <ShortcutsDialog onClose={closeDialog} />;
    case 'restore':
      return <RestoreDialog onClose={closeDialog} />;
    case 'connect':
      return <ConnectionDialog sourceId={dialog.sourceId} onClose={closeDialog} />;
    case 'import':
      return <ImportDialog key={dialog.paths.join()} paths={dialog.paths} into={dialog.into} onClose={closeDialog} />;
    case 'receipt':
      return <ReceiptDialog sourceId={dialog.source.id} onClose={closeDialog} />;
    case 'remove-source':
      return <RemoveSourceDialog source={dialog.source} />;
    default:
      return null;
  }
}
